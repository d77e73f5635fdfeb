"""An expect file that pins what a robots.txt does today."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest

from robotslint._core.errors import Failure
from robotslint._inputs.document import Document
from robotslint._inputs.expect_file import VERDICTS
from robotslint._matching.budget import Budget
from robotslint._matching.names import fold, typed_name
from robotslint._matching.patterns import VERDICT_KEYWORDS, PathRule, allows
from robotslint._matching.policy import Group, Groups, Policy, relevant_crawlers
from robotslint._matching.proofs.dead_rules import (
    by_line,
    crawlers_by_group,
    needs,
    samples_decided_by,
)
from robotslint._matching.proofs.globs import example
from robotslint._matching.proofs.newly_allowed import newly_allowed

_HEADING = (
    '# What crawlers may fetch today. "robotslint check" fails when a line no longer holds.\n'
    "# A line that names no crawler is for: {}\n"
)
_PATH_COLUMN = 40
_NAMES_IN_A_LINE = 6


def snapshot(document: Document, default_agents: Sequence[str]) -> str:
    if reason := document.reason_not_plain():
        raise Failure(reason)
    policy = document.policy
    defaults = set(map(fold, default_agents))

    def verdict(path: str, agent: str) -> bool:
        return allows(policy.rules_for(agent).deciding(path))

    named = (name for name in relevant_crawlers(policy) if fold(name) in policy.named)
    home = [("/", agent) for agent in (*default_agents, *filter(_can_be_written, named))]
    pins: dict[tuple[str, bool], dict[str, str]] = {}
    for path, agent in chain(home, _pins(policy)):
        pins.setdefault((path, verdict(path, agent)), {}).setdefault(fold(agent), agent)

    rows: list[tuple[str, bool, list[str]]] = []
    for (path, allowed), agents in pins.items():
        if defaults & agents.keys() and all(verdict(path, a) == allowed for a in default_agents):
            rows.append((path, allowed, []))
            agents = {key: name for key, name in agents.items() if key not in defaults}
        names = list(agents.values())
        for start in range(0, len(names), _NAMES_IN_A_LINE):
            rows.append((path, allowed, names[start : start + _NAMES_IN_A_LINE]))
    width = min(max(len(path) for path, _, _ in rows), _PATH_COLUMN)
    heading = _HEADING.format(" ".join(filter(_can_be_written, default_agents)))
    return heading + "".join(assertion_line(*row, width) for row in rows)


def assertion_line(path: str, allowed: bool, agents: Sequence[str], width: int = 0) -> str:
    # One final $ is taken for the end of the URL.
    path += "$" * path.endswith("$")
    names = " ".join(
        name if re.fullmatch(r"\*|@?[\w.-]+", name) and fold(name) not in VERDICTS else f'"{name}"'
        for name in agents
    )
    return f"{path:{width}}  {VERDICT_KEYWORDS[allowed]}  {names}".rstrip() + "\n"


def _can_be_written(name: str) -> bool:
    try:
        return name.isprintable() and '"' not in name and typed_name(name) == name
    except ValueError:
        return False


def _pins(policy: Policy) -> Iterator[tuple[str, str]]:
    """For each live rule, a URL and a crawler whose verdict changes without it."""
    budget = Budget()
    by_group = crawlers_by_group(policy, truncated_names=True)
    for group, following in zip_longest(policy.groups, policy.groups[1:]):
        obeyed_by = [
            (groups, agent)
            for groups, names in by_group[group].items()
            if (agent := next(filter(_can_be_written, names), None))
        ]
        pins = [pin for line in by_line(group) if (pin := _pin(policy, line, obeyed_by, budget))]
        if len(group.rule_lines) == 1 and following:
            # Joining brings nothing new to a crawler that obeys the next group already.
            obeyed_by = [
                (groups, agent) for groups, agent in obeyed_by if groups not in by_group[following]
            ]
            pins += _pin_on_joining(policy, group, following, obeyed_by, pins, budget)
        yield from pins


def _pin(
    policy: Policy, line: list[PathRule], obeyed_by: list[tuple[Groups, str]], budget: Budget
) -> tuple[str, str] | None:
    for groups, agent in obeyed_by:
        rules = policy.merged(groups, budget)
        is_needed = partial(needs, rules, line[0].line, budget)
        for glob in filter(is_needed, samples_decided_by(line, rules, budget)):
            return example(glob, is_needed), agent
    return None


def _pin_on_joining(
    policy: Policy,
    group: Group,
    following: Group,
    obeyed_by: list[tuple[Groups, str]],
    pins: list[tuple[str, str]],
    budget: Budget,
) -> list[tuple[str, str]]:
    """Without its only rule a group takes the next group's, which the pins so far may not show."""
    for groups, agent in obeyed_by:
        now = policy.merged(groups, budget)
        joined = tuple(dict.fromkeys(following if each is group else each for each in groups))
        then = policy.merged(joined, budget)
        own = [path for path, pinned in (("/", agent), *pins) if pinned == agent]
        if any(allows(now.deciding(path)) != allows(then.deciding(path)) for path in own):
            return [("/", agent)]
        for url in chain(newly_allowed(now, then, budget), newly_allowed(then, now, budget)):
            return [(url.path, agent)]
    return []
