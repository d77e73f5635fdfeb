"""Deciding many paths at once gives exactly what deciding each gives."""

import random

import pytest
from support import corpus

from robotslint._matching.bulk import BulkMatcher
from robotslint._matching.policy import Policy
from robotslint._matching.urls import plain_paths, strict_path, typed_path


@pytest.mark.parametrize("most_rules", [4, 30, 900])
def test_random_rules(most_rules):
    rng = random.Random(most_rules)

    def text(letters):
        return "".join(rng.choices(letters, k=rng.randrange(6)))

    for _ in range(6000 // most_rules):
        lines = [
            f"{rng.choice(['Allow', 'Disallow'])}: {rng.choice('///*a')}{text('ab/*$~é!')}"
            + rng.choice(["", "", "$", "/index.html"])
            for _ in range(rng.randint(1, most_rules))
        ]
        rules = Policy("\n".join(["User-agent: *", *lines])).rules_for("Googlebot")
        matcher = BulkMatcher(rules)
        for without in ((), set(rng.sample(range(most_rules + 2), most_rules // 2)), ()):
            paths = ["/" + text([*'abc/$~*! "\x7f', "%C3%A9"]) for _ in range(25)]
            assert matcher.deciding(paths, without) == [
                rules.deciding(path, without=without) for path in paths
            ], lines


def test_googles_recorded_verdicts():
    for name, content, verdicts in corpus()[::4]:
        policy = Policy(content.decode("utf-8", "surrogateescape"))
        for agent in {verdict[0] for verdict in verdicts}:
            own = [verdict for verdict in verdicts if verdict[0] == agent]
            matcher = BulkMatcher(policy.merged(policy.groups_for(agent, strict=True)))
            found = matcher.deciding([strict_path("https://example.com" + each[1]) for each in own])
            assert [rule and rule.line for rule in found] == [each[3] for each in own], name


def test_plain_paths_are_the_typed_paths():
    rng = random.Random(1)
    taken = 0
    for _ in range(3000):
        starts = rng.sample(["", "https://a.example", "https://a.example.org", "http://A"], 2)
        urls = [
            rng.choices(starts, [9, 1])[0] + "/" + "".join(rng.choices("ab/?;:#% é\n", k=1))
            for _ in range(3)
        ]
        if paths := plain_paths(urls):
            taken += 1
            assert paths == list(map(typed_path, urls))
    assert taken > 100
