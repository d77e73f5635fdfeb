"""What the expect file has to say."""

import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from robotslint._diagnostics import ERROR, NOTE
from robotslint._matching.patterns import allows, verdict_word
from robotslint._matching.urls import normalise_path
from robotslint._rules.model import File, Finding, Related, Stage, rule
from robotslint._source import Source
from robotslint._wording import count, crawler_listing, quote, shorten

if TYPE_CHECKING:
    from robotslint._expect.outcomes import Breach

_ADMIN = "/admin/* blocked\n"


@rule(
    "expectation-failed",
    ERROR,
    Stage.ASSERTIONS,
    "An assertion of the expect file does not hold.",
    why="""The finding stands on the rule that decides the URL, or on the assertion if no rule
    matches. An assertion with `*` is about every such URL, and the finding shows one that breaks
    it.""",
    bad={"robots.txt": "User-agent: *\nDisallow: /admin/users\n", "robots.expect": _ADMIN},
    good={"robots.txt": "User-agent: *\nDisallow: /admin/\n", "robots.expect": _ADMIN},
)
def expectation_failed(file: File) -> Iterator[Finding]:
    if file.outcomes:
        for breach in file.outcomes.breaches:
            yield _failure(file, breach, file.outcomes.expectations.source)


def _failure(file: File, breach: "Breach", expect_file: Source) -> Finding:
    assertion, path, decider, agents = breach
    wanted, found = verdict_word(assertion.allowed), verdict_word(not assertion.allowed)
    is_wildcard = "*" in assertion.shape
    message = (
        f"{quote(path if is_wildcard else assertion.url)} is {found} for "
        f"{crawler_listing(agents, 60)}, but "
        + (f"all of {quote(assertion.url)}" if is_wildcard else "it")
        + f" should be {wanted}"
    )
    if twin := _look_alike(file, breach):
        message += (
            f" (Unicode has two ways to write its accents, and only {quote(twin)} is {wanted}, "
            f"not {quote(path)})"
        )
    pattern = assertion.shape.removesuffix("*").replace("#", "$" * assertion.allowed)
    remedy = quote(f"{'Allow' if assertion.allowed else 'Disallow'}: {pattern}")
    if decider is None:
        return Finding(
            assertion.span,
            f"{message}: no rule of {shorten(file.document.source.name, 200)} matches",
            f"add {remedy} to the group that each of these crawlers obeys, or change the assertion",
            source=expect_file,
        )
    document = file.document
    return Finding(
        document.source.line_span(decider.line) if document.template else decider.node.content_span,
        message,
        f"narrow this rule, outrank it with a longer one like {remedy}, or change the assertion"
        if len(pattern) > len(decider.pattern)
        else "narrow or delete this rule, or change the assertion",
        label="this rule decides",
        related=(Related(assertion.span, f"expected to be {wanted}", expect_file),),
        claims=(),
    )


def _look_alike(file: File, breach: "Breach") -> str | None:
    """A path that looks the same on the screen, and has the verdict that was expected."""
    if "%" not in breach.path:
        return None
    possible = file.document.possible_rules(breach.agents[0])
    text = unquote(breach.path)
    for form in ("NFC", "NFD"):
        if not unicodedata.is_normalized(form, text):
            twin = normalise_path(unicodedata.normalize(form, text))
            if all(allows(rules.deciding(twin)) == breach.assertion.allowed for rules in possible):
                return twin
    return None


@rule(
    "expectation-skipped",
    NOTE,
    Stage.ASSERTIONS,
    "Assertions depend on a template's logic or values.",
    why="""On a template, an assertion passes or fails only if every branch and every value agrees.
    The others are counted here, once a file, and are never guessed.""",
    bad={"robots.txt": "User-agent: *\nDisallow: {{ private }}\n", "robots.expect": _ADMIN},
    good={
        "robots.txt": "User-agent: *\nDisallow: /admin/\nSitemap: {{ site.url }}/sitemap.xml\n",
        "robots.expect": _ADMIN,
    },
)
def expectation_skipped(file: File) -> Iterator[Finding]:
    if file.outcomes and (skipped := file.outcomes.skipped):
        source, expect_file = file.document.source, file.outcomes.expectations.source
        yield Finding(
            source.line_span(source.position(file.document.tags[0].span.start)[0]),
            f"{count(len(skipped), 'assertion')} could not be checked: "
            "the result depends on this template's logic or values",
            "check the built file too: "
            f"robotslint check BUILT/robots.txt --expect {shorten(expect_file.name, 200)}",
            related=tuple(Related(each.span, "not checked", expect_file) for each in skipped),
            claims=(),
        )
