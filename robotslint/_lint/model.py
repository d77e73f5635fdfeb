"""What a rule is, what it is given and what it yields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from robotslint._core.diagnostics import Fix, Severity
from robotslint._core.messages import Message
from robotslint._core.source import Source, Span
from robotslint._inputs.document import Document
from robotslint._inputs.templates import is_comment_line
from robotslint._lint.settings import Settings
from robotslint._matching.budget import Budget
from robotslint._matching.policy import Policy
from robotslint._matching.repeats import Repeat, repeats
from robotslint._syntax.ignores import Ignores
from robotslint._syntax.tree import Kind, Line

if TYPE_CHECKING:
    from robotslint._inputs.site import Site
    from robotslint._lint.outcomes import Outcomes


class Stage(IntEnum):
    """What a rule looks at. Rules run in stage order, and within a stage by their `order`.

    Once a rule reports some text, later rules skip it, so one mistake gives one finding.
    """

    CONTENT = auto()
    FILE = auto()
    LINE = auto()
    KEY = auto()
    VALUE = auto()
    GROUPS = auto()
    SITE = auto()
    VERDICTS = auto()
    REDUNDANCY = auto()
    ASSERTIONS = auto()
    COMMENTS = auto()


class Scope(Enum):
    """In a template, where a finding must hold to be reported."""

    # Whenever some branch that it touches is taken.
    ANY_BRANCH = auto()
    # Whenever its own line is printed, as advice to delete that line must.
    OWN_BRANCH = auto()
    EVERYWHERE = auto()


class Related(NamedTuple):
    span: Span
    label: Message
    source: Source | None = None


class Finding(NamedTuple):
    """The message says what crawlers will do, and the help what to write.

    Neither gives a line number, which a template would make wrong: `related` does that.
    """

    span: Span
    message: Message
    help: Message
    severity: Severity | None = None
    label: Message | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    # Later rules report nothing that starts in these spans. By default, the finding's own.
    suppresses: tuple[Span, ...] | None = None
    # Findings about groups and verdicts in these spans follow from this mistake, and are dropped.
    consequences: tuple[Span, ...] = ()
    # The text that makes the finding true, if that is not the span.
    evidence: Span | None = None
    # True but intended: not shown, though an ignore comment for it is not unused.
    intentional: bool = False
    # Rules that reported this mistake before this one did. Their ignore comments still apply.
    formerly: tuple[str, ...] = ()
    # The expect file, for a finding that is placed there.
    source: Source | None = None


class File:
    """What a rule is given. For a template, `policy` is one of its variants."""

    def __init__(
        self,
        document: Document,
        settings: Settings,
        is_reported: Callable[[Span], bool],
        site: "Site | None" = None,
        policy: Policy | None = None,
    ) -> None:
        self.document = document
        self.settings = settings
        self.is_reported = is_reported
        self.site = site
        self.policy = policy or document.policy
        self.tree = self.policy.tree
        self.budget = Budget()
        self.outcomes: Outcomes | None = None
        self.rules_run: set[str] = set()

    def reading(self, policy: Policy, original: Callable[[Span], Span]) -> "File":
        """The same file, with other text whose spans map back to it."""

        def is_reported(span: Span) -> bool:
            return self.is_reported(original(span))

        variant = File(self.document, self.settings, is_reported, self.site, policy)
        variant.budget, variant.outcomes = self.budget, self.outcomes
        return variant

    @cached_property
    def ignores(self) -> Ignores:
        return Ignores(self.tree, is_comment_line)

    @cached_property
    def paths(self) -> list[Line]:
        """The Allow and Disallow lines that are not empty."""
        return [line for line in self.tree.lines if line.is_rule and line.value]

    @cached_property
    def unusual(self) -> list[Line]:
        """The lines that are not one of Google's four directives, spelled right."""
        return [
            line
            for line in self.tree.lines
            if line.kind is not Kind.BLANK
            and not (line.has_colon and line.key.lower() in _GOOGLES_KEYS)
        ]

    @cached_property
    def repeats(self) -> list[Repeat]:
        return repeats(self.policy)


_GOOGLES_KEYS = {"user-agent", "allow", "disallow", "sitemap"}

Check = Callable[[File], Iterable[Finding]]
# The text of a robots.txt, or several files by name.
Example = str | Mapping[str, str]


class LintRule(NamedTuple):
    name: str
    severity: Severity
    stage: Stage
    order: int
    summary: Message
    explanation: Message
    bad: Example
    good: Example
    silent: Sequence[Example]
    check: Check
    scope: Scope


REGISTRY: list[LintRule] = []


def rule(
    name: str,
    severity: Severity,
    stage: Stage,
    *,
    order: int,
    summary: Message,
    why: Message,
    bad: Example,
    good: Example,
    silent: Sequence[Example],
    scope: Scope = Scope.ANY_BRANCH,
) -> Callable[[Check], Check]:
    """Register a lint rule. Its texts and examples feed the tests, the docs and the SARIF help.

    `order` is its place within the stage, lowest first; no two rules may share one. `bad` must get
    this finding and no other, and `good` none at all. `silent` lists files that come close to the
    mistake, and must get no finding either.
    """

    def register(check: Check) -> Check:
        REGISTRY.append(
            LintRule(name, severity, stage, order, summary, why, bad, good, silent, check, scope)
        )
        return check

    return register
