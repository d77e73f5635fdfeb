"""The fixer trusts no rule: these tests give it rules that offer wrong or clashing fixes."""

import re

from robotslint._core.diagnostics import ERROR, NOTE, Diagnostic, Edit, Fix, Place
from robotslint._core.errors import NotProved
from robotslint._core.messages import verbatim
from robotslint._core.source import Span
from robotslint._editing import fixer
from robotslint._inputs.document import Document

ALL = "User-agent: *\n"


def replacing(old, new, safe=True, rule="dead-rule", severity=NOTE):
    """A lint rule that offers to replace each match of a pattern. With None, it offers no fix."""

    def lint(document):
        for match in re.finditer(old, document.source.text):
            fix = None if new is None else Fix(verbatim(old), (Edit(*match.span(), new),), safe)
            place = Place(document.source, Span(*match.span()))
            yield Diagnostic(rule, severity, verbatim(old), None, place, fix=fix)

    return lint


def linter(*rules):
    return lambda document: [finding for rule in rules for finding in rule(document)]


def fixed(text, *rules, unsafe=False):
    result = fixer.fix(Document.named("robots.txt", ALL + text), linter(*rules), unsafe)
    return result.document.source.text.removeprefix(ALL), result.changes


def test_a_fix_that_changes_a_verdict_is_refused_and_its_neighbours_are_not():
    rules = replacing("# a", "# A"), replacing("/b", "/B"), replacing("# c", "# C")
    assert fixed("# a\nDisallow: /b\n# c", *rules) == ("# A\nDisallow: /b\n# C", [])


def test_a_refused_fix_is_not_offered():
    document = Document.named("robots.txt", ALL + "# a\nDisallow: /b")
    lint = linter(replacing("# a", "# A"), replacing("/b", "/B"))
    found = lint(document)
    offered = fixer.with_proved_fixes(document, found, lint, found)
    assert [each.fix is not None for each in offered] == [True, False]


def test_a_fix_that_brings_an_error_is_refused():
    rules = replacing("# a", "# b"), replacing("# b", None, rule="invalid-line", severity=ERROR)
    assert fixed("# a", *rules) == ("# a", [])


def test_a_fix_that_cannot_be_proved_is_refused(monkeypatch):
    def past_the_budget(*_):
        raise NotProved("")

    monkeypatch.setattr(fixer, "same_verdicts", past_the_budget)
    assert fixed("# a", replacing("# a", "# A")) == ("# a", [])


def test_fixes_that_are_harmless_only_alone_are_not_both_applied():
    rules = replacing(r"Disallow: /a\n", ""), replacing(r"Disallow: /a\*\n", "")
    assert fixed("Disallow: /a\nDisallow: /a*\n", *rules) == ("Disallow: /a*\n", [])


def test_of_overlapping_fixes_only_the_first_is_applied():
    assert fixed("# abc", replacing("ab", "X"), replacing("bc", "Y")) == ("# Xc", [])


def test_an_unsafe_fix_is_reported_even_if_a_safe_one_follows():
    rules = replacing("/b", "/c", safe=False), replacing("c #", "c  #")
    assert fixed("Disallow: /b #", *rules) == ("Disallow: /b #", [])
    text, changes = fixed("Disallow: /b #", *rules, unsafe=True)
    assert text == "Disallow: /c  #"
    assert [(change.example[:2], change.after) for change in changes] == [
        ("/c", "blocked"),
        ("/b", "allowed"),
    ]


def test_unsafe_fixes_of_a_later_rule_wait_for_those_of_an_earlier_one():
    earlier = replacing("/b", "/c", safe=False, rule="joined-lines")
    later = replacing(r"/a(?=\nDisallow: /b)", "/z", safe=False)
    text, _ = fixed("Disallow: /a\nDisallow: /b", later, earlier, unsafe=True)
    assert text == "Disallow: /a\nDisallow: /c"
