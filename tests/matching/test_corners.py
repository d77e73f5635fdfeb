"""Corners of the matcher and the proofs that random files seldom reach."""

import random
import re
from functools import cache
from itertools import product

import pytest
from support import google_allows

import robotslint
from robotslint._inputs.document import Document
from robotslint._matching.budget import Budget
from robotslint._matching.patterns import glob_of
from robotslint._matching.policy import Policy
from robotslint._matching.proofs.access import Access, access_by_crawler
from robotslint._matching.proofs.compare import same_verdicts
from robotslint._matching.proofs.counterexamples import counterexample, total_block
from robotslint._matching.proofs.dead_rules import dead_rules
from robotslint._matching.proofs.globs import intersections
from robotslint._matching.proofs.newly_allowed import newly_allowed
from robotslint._matching.urls import strict_path

ALL = "User-agent: *\n"


def rules(text):
    return Policy(ALL + text).rules_for("*")


def dead_lines(text):
    return [each.rule.line for each in dead_rules(Policy(text), lambda _: True, Budget())]


@pytest.mark.parametrize("text", ["Disallow: /a\nDisallow: /a", "Disallow: /*b\nDisallow: /a*"])
def test_of_equally_long_rules_the_first_decides(text):
    assert rules(text).deciding("/ab").line == 2


@pytest.mark.parametrize(("path", "allowed"), [("/aba", True), ("/abba", False)])
def test_the_pieces_of_a_pattern_do_not_overlap(path, allowed):
    assert robotslint.parse(ALL + "Disallow: /*ab*ba").verdict(path).allowed is allowed


@pytest.mark.parametrize("pattern", ["/", "/*", "*", "*/", "/**", "*$", "/a", "/$", "*/a", "*/$"])
def test_patterns_that_match_everything(pattern):
    (rule,) = (only := rules(f"Disallow: {pattern}")).rules
    assert rule.matches_everything == (total_block(only, Budget()) is not None)


def test_many_wildcard_rules_with_one_start_agree_with_googles_matcher():
    rng = random.Random(3)

    def word(most):
        return "".join(rng.choices("abc", k=rng.randint(2, most)))

    for _ in range(10):
        lines = [f"{rng.choice(['Allow', 'Disallow'])}: /*{word(6)}\n" for _ in range(60)]
        text = ALL + "".join(lines)
        robots = robotslint.parse(text)
        for path in ("/" + word(8) for _ in range(100)):
            assert robots.verdict(path).allowed == google_allows(text, "Googlebot", path), path


def test_the_intersections_of_two_globs_hold_exactly_the_urls_of_both():
    urls = ["/" + "".join(word) + "#" for size in range(7) for word in product("ab", repeat=size)]

    @cache
    def urls_of(glob):
        return set(filter(re.compile(glob.replace("*", ".*")).fullmatch, urls))

    rng = random.Random(5)
    for _ in range(2_000):
        left, right = (
            glob_of("/" + "".join(rng.choices("ab*", k=rng.randint(1, 5))) + rng.choice(["", "$"]))
            for _ in range(2)
        )
        found = set().union(*map(urls_of, intersections(left, right, Budget())))
        assert found == urls_of(left) & urls_of(right), (left, right)


def test_a_fragment_is_no_part_of_a_path():
    assert robotslint.parse(ALL + "Disallow: /*b").verdict("/a#b").allowed


def test_googles_matcher_stops_at_a_null_character():
    assert strict_path("https://example.com/a\0b") == "/a"


def test_names_are_compared_without_case_in_ascii_only():
    robots = robotslint.parse("User-agent: 1Äb\nDisallow: /")
    assert [robots.verdict("/", name).allowed for name in ("1ÄB", "1äb")] == [False, True]


def test_a_site_with_one_open_url_is_not_blocked_as_a_whole():
    assert total_block(rules("Disallow: /\nAllow: /a$"), Budget()) is None


def test_a_counterexample_is_a_plain_path():
    assert counterexample("/a#", True, rules("Disallow: /a"), Budget()) == "/a"


def test_a_rule_that_no_crawler_can_request_changes_nothing():
    assert not robotslint.diff(ALL + "Disallow: /a", ALL + "Disallow: /a\nDisallow: /b c")


def test_an_example_is_one_that_the_change_really_affects():
    old = ALL + "Allow: /a/page\nAllow: /a/$\nAllow: /a/x"
    (change,) = robotslint.diff(old, old + "\nDisallow: /a/*")
    assert not robotslint.parse(old + "\nDisallow: /a/*").verdict(change.example).allowed


def test_a_new_rule_that_decides_nothing_is_not_shown_as_a_change():
    closed = rules("Disallow: /a/b\nDisallow: /*****")
    (url,) = newly_allowed(closed, rules("Disallow:"), Budget())
    assert url.blocked_by.line == 3


def test_a_change_that_shows_only_where_an_old_and_a_new_rule_meet():
    (url,) = newly_allowed(rules("Disallow: /*q"), rules("Disallow: /\nAllow: /a/"), Budget())
    assert re.fullmatch("/a/.*q.*", url.path)


# To Google's parser, both of these names are "AI".
AI2BOT = "User-agent: AI2Bot\nDisallow: /a\nAllow: /b\n"
DOLMA = "User-agent: Ai2Bot-Dolma\nDisallow: /\n"


def test_an_edit_is_not_harmless_if_it_affects_a_name_that_google_cuts():
    closed = ALL + "Disallow: /\n"
    assert not same_verdicts(Policy(closed + AI2BOT + DOLMA), Policy(closed + AI2BOT))


def test_a_rule_is_live_if_a_name_that_google_cuts_needs_it():
    assert (dead_lines(AI2BOT), dead_lines(AI2BOT + DOLMA)) == ([3], [])


def test_a_repeated_rule_takes_over_when_the_first_is_left_out():
    assert rules("Disallow: /a\nDisallow: /a").deciding("/a", without=(2,)).line == 3


def test_a_group_keeps_its_last_rule():
    assert dead_lines(ALL + "Allow: /a\nAllow: /b\nUser-agent: a\nDisallow: /") == [3]


def test_a_rule_is_live_if_any_crawler_of_its_group_needs_it():
    shared = "User-agent: a\nUser-agent: b\nDisallow: /x\nAllow: /y\n"
    assert dead_lines(shared) == [4]
    assert dead_lines(shared + "User-agent: b\nDisallow: /\n") == []


def test_access_is_unknown_where_branches_disagree():
    template = Document.named("robots.txt", ALL + "{% if a %}\nDisallow: /\n{% endif %}")
    assert access_by_crawler({"*": template.possible_rules("*")}) == {"*": Access.UNKNOWN}
