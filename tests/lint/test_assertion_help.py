"""Following the help of a failed assertion makes it pass, and changes nothing for anyone else."""

import json
import random
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
from support import write

import robotslint
from robotslint._matching import crawlers

OPEN = "User-agent: *\nDisallow: /admin/\n"
AGENTS = ["GPTBot", "ClaudeBot", "Acme", "AdsBot-Google", "Googlebot", "*"]
FOLLOWERS = [each.name for each in crawlers.table().values() if "Googlebot" in each.falls_back_to]
PATHS = ["/", "/a", "/a/", "/a/b", "/b"]


def failures(cli, *args, **options):
    found = json.loads(cli("check", "--format", "json", *args, **options).out)
    return [each for each in found if each["rule"] == "expectation-failed"]


def command_in(advice):
    return shlex.split(re.search(r'un "robotslint (.*)", which', advice)[1])


@pytest.mark.parametrize("name", ["robots.txt", "my site; $(x)/robots.txt", "-a/robots.txt"])
def test_a_category_is_blocked_with_the_block_command(name, cli):
    write({name: OPEN, "robots.expect": "/* blocked @ai-training"})
    args = ("--expect", "robots.expect", "--", name)
    (failure,) = failures(cli, *args)
    assert command_in(failure["help"])[-1] == "@ai-training"
    assert cli(*command_in(failure["help"])).code == 0
    assert failures(cli, *args) == []
    assert robotslint.parse(Path(name).read_bytes()).verdict("/", "Googlebot").allowed


def text_of(groups):
    lines = [[*(f"User-agent: {agent}" for agent in agents), *rules] for agents, rules in groups]
    return "".join(f"{line}\n" for group in lines for line in group)


def group_of(groups, agent):
    names = [agent] if agent == "AdsBot-Google" else [agent, "*"]
    return next((group for name in names for group in groups if name in group[0]), None)


def follow(advice, groups, agent, deciding):
    """Edit the groups as a person would who reads the help, and say what kind of help it was."""
    kinds = re.findall(r"Run|To spare|first move|Add a group|Add|Then add|[Rr]eplace", advice)
    group = group_of(groups, agent)
    if "To spare" in kinds:
        groups.append([FOLLOWERS, list(group[1]) if group else ["Disallow:"]])
    if "Run" in kinds:
        return kinds
    if "first move" in kinds or "Add a group" in kinds:
        if group and agent in group[0]:
            group[0].remove(agent)
        group = [[agent], list(group[1]) if group else []]
        groups.append(group)
    if "eplace this rule" in advice:
        group[1].remove(deciding)
    group[1].append(re.search(r'"((?:Allow|Disallow): [^"]*)"', advice)[1])
    return kinds


def test_each_kind_of_help_on_random_files(cli):
    rng = random.Random(7)
    seen = Counter()
    for _ in range(150):
        names = rng.sample(AGENTS, 4)
        groups = [
            [agents, [f"{rng.choice(['Allow', 'Disallow'])}: {p}" for p in rng.sample(PATHS, 2)]]
            for agents in (names[:2], names[2:3], names[3:])
        ]
        agent = rng.choice(AGENTS[:-1])
        path = rng.choice(PATHS) + rng.choice(["", "*"])
        before = text_of(groups)
        assertion = f"{path} {rng.choice(['allowed', 'blocked'])} {agent}"
        write({"robots.txt": before, "robots.expect": assertion})
        # A wildcard can fail on one rule after another.
        for _ in range(3):
            if not (found := failures(cli)):
                break
            advice = found[0]["help"]
            lines = Path("robots.txt").read_text().splitlines()
            seen.update(follow(advice, groups, agent, lines[found[0]["line"] - 1]))
            write({"robots.txt": text_of(groups)})
            if "robotslint block" in advice:
                assert cli(*command_in(advice)).code == 0
        assert failures(cli) == [], (before, assertion)
        old, new = robotslint.parse(before), robotslint.parse(Path("robots.txt").read_bytes())
        for other in {*AGENTS, "Applebot", "Bingbot"} - {agent}:
            for url in [*PATHS, "/a/c", "/c"]:
                is_same = old.verdict(url, other).allowed == new.verdict(url, other).allowed
                assert is_same, (before, assertion, other, url)
    assert len(seen) == 8, seen


def test_one_url_is_blocked_without_those_that_start_like_it(cli):
    write({"robots.txt": OPEN, "robots.expect": "/cart blocked\n/cartoons allowed"})
    (failure,) = failures(cli)
    assert 'Add "Disallow: /cart$"' in failure["help"]


def test_the_block_command_is_not_offered_for_a_template(cli):
    write({"robots.njk": OPEN + "Sitemap: {{ url }}", "robots.expect": "/* blocked GPTBot"})
    (failure,) = failures(cli)
    assert "robotslint block" not in failure["help"]
    assert (
        'in a new group, and in no other, with a line such as "User-agent: GPT' in failure["help"]
    )


@pytest.mark.parametrize(
    ("status", "advice"),
    [(200, 'run "robotslint block robots.txt GPTBot"'), (404, "Make the server answer")],
)
def test_help_for_a_served_file(status, advice, cli, serve):
    url = serve({"/robots.txt": (status, {"Content-Type": "text/plain"}, OPEN.encode())})
    write({"robots.expect": "/* blocked GPTBot"})
    (failure,) = failures(cli, url, "--expect", "robots.expect")
    assert advice in failure["help"]
