"""What a rule is, what it is given and what it yields."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from robotslint._diagnostics import Fix, Severity
from robotslint._document import Document
from robotslint._ignores import Ignores
from robotslint._matching.budget import Budget
from robotslint._matching.policy import Policy
from robotslint._matching.repeats import Repeat, repeats
from robotslint._settings import Settings
from robotslint._source import Source, Span
from robotslint._syntax import Kind, Line

if TYPE_CHECKING:
    from robotslint._expect.outcomes import Outcomes
    from robotslint._site.facts import Site


class Stage(IntEnum):
    """What a rule looks at. An earlier stage is more specific, and speaks first."""

    CONTENT = auto()
    FILE = auto()
    LINE = auto()
    KEY = auto()
    VALUE = auto()
    GROUPS = auto()
    SITE = auto()
    VERDICTS = auto()
    LEFTOVERS = auto()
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
    label: str
    source: Source | None = None


class Finding(NamedTuple):
    """The message says what crawlers will do, and the help what to write.

    Neither gives a line number, which a template would make wrong: `related` does that.
    """

    span: Span
    message: str
    help: str
    severity: Severity | None = None
    label: str = ""
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    # Later rules say nothing that starts in these. By default, the span.
    claims: tuple[Span, ...] | None = None
    # Findings about meaning that start in these only follow from this mistake.
    explains: tuple[Span, ...] = ()
    # The text that makes the finding true, if that is not the span.
    evidence: Span | None = None
    # True but intended: not shown, though an ignore comment for it is not unused.
    is_meant: bool = False
    # The expect file, for a finding that is placed there.
    source: Source | None = None


class File:
    """What a rule is given. For a template, `policy` is one of its variants."""

    def __init__(
        self,
        document: Document,
        settings: Settings,
        is_claimed: Callable[[Span], bool],
        site: "Site | None" = None,
        policy: Policy | None = None,
    ) -> None:
        self.document = document
        self.settings = settings
        self.is_claimed = is_claimed
        self.site = site
        self.policy = policy or document.policy
        self.tree = self.policy.tree
        self.budget = Budget()
        self.outcomes: Outcomes | None = None
        self.rules_run: set[str] = set()

    def reading(self, policy: Policy, original: Callable[[Span], Span]) -> "File":
        """The same file, with other text whose spans map back to it."""

        def is_claimed(span: Span) -> bool:
            return self.is_claimed(original(span))

        variant = File(self.document, self.settings, is_claimed, self.site, policy)
        variant.budget, variant.outcomes = self.budget, self.outcomes
        return variant

    @cached_property
    def ignores(self) -> Ignores:
        return Ignores(self.tree)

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
    summary: str
    explanation: str
    bad: Example
    good: Example
    check: Check
    scope: Scope


REGISTRY: list[LintRule] = []


def rule(
    name: str,
    severity: Severity,
    stage: Stage,
    summary: str,
    *,
    why: str,
    bad: Example,
    good: Example,
    scope: Scope = Scope.ANY_BRANCH,
) -> Callable[[Check], Check]:
    """Register a rule. Its texts and examples feed the tests, the docs and the SARIF help."""

    def register(check: Check) -> Check:
        explanation = " ".join(why.split())
        REGISTRY.append(
            LintRule(name, severity, stage, summary, explanation, bad, good, check, scope)
        )
        return check

    return register
