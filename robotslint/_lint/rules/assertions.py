"""What the expect file has to say."""

import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from robotslint._core.diagnostics import ERROR, NOTE
from robotslint._core.messages import Message, Plural, sentences
from robotslint._core.source import Source
from robotslint._core.wording import crawler_listing, quote, shorten
from robotslint._lint.model import File, Finding, Related, Stage, rule
from robotslint._matching.patterns import allows
from robotslint._matching.urls import normalise_path

if TYPE_CHECKING:
    from robotslint._lint.outcomes import FailedAssertion

_ADMIN = "/admin/* blocked\n"


@rule(
    "expectation-failed",
    ERROR,
    Stage.ASSERTIONS,
    order=10,
    summary=Message("An assertion of the expect file fails."),
    why=Message(
        "The finding is placed on the rule that decides the URL, or on the assertion if no rule "
        "matches. An assertion with `*` is about every such URL, and the finding shows one that "
        "breaks it."
    ),
    bad={"robots.txt": "User-agent: *\nDisallow: /admin/users\n", "robots.expect": _ADMIN},
    good={"robots.txt": "User-agent: *\nDisallow: /admin/\n", "robots.expect": _ADMIN},
    silent=[{"robots.txt": "User-agent: *\nDisallow: /admin/", "robots.expect": "/admin allowed"}],
)
def expectation_failed(file: File) -> Iterator[Finding]:
    if file.outcomes:
        for failure in file.outcomes.failures:
            yield _failure(file, failure, file.outcomes.expectations.source)


def _failure(file: File, failure: "FailedAssertion", expect_file: Source) -> Finding:
    assertion, _, decider, _ = failure
    problem = sentences(_wrong_verdict(failure), _look_alike_notice(file, failure))
    pattern = assertion.glob.removesuffix("*").replace("#", "$" * assertion.allowed)
    remedy = quote(f"{'Allow' if assertion.allowed else 'Disallow'}: {pattern}")
    document = file.document
    if decider is None:
        no_rule = Message("No rule in {file} matches it.", file=shorten(document.source.name, 200))
        return Finding(
            assertion.span,
            sentences(problem, no_rule),
            Message(
                "Add {rule} to the group that each of these crawlers follows, or change the "
                "assertion.",
                rule=remedy,
            ),
            source=expect_file,
        )
    expected = (
        Message("This assertion expects it to be allowed.")
        if assertion.allowed
        else Message("This assertion expects it to be blocked.")
    )
    return Finding(
        document.source.line_span(decider.line) if document.template else decider.node.content_span,
        problem,
        Message(
            "Narrow this rule, add a longer one such as {rule}, or change the assertion.",
            rule=remedy,
        )
        if len(pattern) > len(decider.pattern)
        else Message("Narrow or delete this rule, or change the assertion."),
        label=Message("This rule decides."),
        related=(Related(assertion.span, expected, expect_file),),
        suppresses=(),
    )


def _wrong_verdict(failure: "FailedAssertion") -> Message:
    assertion = failure.assertion
    values = {
        "url": quote(assertion.url),
        "path": quote(failure.path),
        "crawlers": crawler_listing(failure.agents),
    }
    if "*" not in assertion.glob:
        if assertion.allowed:
            return Message("{url} is blocked for {crawlers}, but it should be allowed.", **values)
        return Message("{url} is allowed for {crawlers}, but it should be blocked.", **values)
    if assertion.allowed:
        return Message(
            "{path} is blocked for {crawlers}, but every URL that matches {url} should be allowed.",
            **values,
        )
    return Message(
        "{path} is allowed for {crawlers}, but every URL that matches {url} should be blocked.",
        **values,
    )


def _look_alike_notice(file: File, failure: "FailedAssertion") -> Message | None:
    twin = _look_alike(file, failure)
    if twin is None:
        return None
    return Message(
        "Unicode has two ways to write its accents. The assertion would pass for {twin}, but it "
        "is about {path}.",
        twin=quote(twin),
        path=quote(failure.path),
    )


def _look_alike(file: File, failure: "FailedAssertion") -> str | None:
    """A path that looks the same on the screen, and has the verdict that was expected."""
    if "%" not in failure.path:
        return None
    possible = file.document.possible_rules(failure.agents[0])
    text = unquote(failure.path)
    for form in ("NFC", "NFD"):
        if not unicodedata.is_normalized(form, text):
            twin = normalise_path(unicodedata.normalize(form, text))
            if all(allows(rules.deciding(twin)) == failure.assertion.allowed for rules in possible):
                return twin
    return None


@rule(
    "expectation-skipped",
    NOTE,
    Stage.ASSERTIONS,
    order=20,
    summary=Message("Assertions depend on a template's logic or values."),
    why=Message(
        "On a template, an assertion passes or fails only if every branch and every value agrees. "
        "The others are counted here, once a file, and are never guessed."
    ),
    bad={"robots.txt": "User-agent: *\nDisallow: {{ private }}\n", "robots.expect": _ADMIN},
    good={
        "robots.txt": "User-agent: *\nDisallow: /admin/\nSitemap: {{ site.url }}/sitemap.xml\n",
        "robots.expect": _ADMIN,
    },
    silent=[{"robots.txt": "User-agent: *\nDisallow: /a/{{ b }}", "robots.expect": "/ allowed"}],
)
def expectation_skipped(file: File) -> Iterator[Finding]:
    if file.outcomes and (skipped := file.outcomes.skipped):
        source, expect_file = file.document.source, file.outcomes.expectations.source
        yield Finding(
            source.line_span(source.position(file.document.tags[0].span.start)[0]),
            Plural(
                "{count} assertion could not be checked, because the result depends on this "
                "template's conditions or values.",
                "{count} assertions could not be checked, because the result depends on this "
                "template's conditions or values.",
                len(skipped),
            ),
            Message(
                'Check the built file too, with "robotslint check BUILT/robots.txt --expect '
                '{file}".',
                file=shorten(expect_file.name, 200),
            ),
            related=tuple(
                Related(each.span, Message("This assertion was not checked."), expect_file)
                for each in skipped
            ),
            suppresses=(),
        )
