"""What a file means: its groups, and which of them each crawler obeys."""

import re
from collections.abc import Iterable
from functools import cached_property

from robotslint._matching import crawlers
from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR, fold, is_token, name_of, token_of
from robotslint._matching.patterns import PathRule, rules_of
from robotslint._matching.ruleset import RuleSet
from robotslint._syntax.parser import parse_robots
from robotslint._syntax.tree import Kind, Line, Tree

_STEPS_TO_INDEX_A_RULE = 6
_VERSION = r"\W*(?:[vV]?\d[\d\W]*)?"


class Group:
    """A run of User-agent lines, and the Allow and Disallow lines up to the next one."""

    def __init__(self) -> None:
        self.agents: list[Line] = []
        self.rule_lines: list[Line] = []
        self.rules: list[PathRule] = []

    @cached_property
    def names(self) -> dict[str, Line]:
        """The first line for each folded name."""
        names: dict[str, Line] = {}
        for line in self.agents:
            if name := fold(name_of(line.value)):
                names.setdefault(name, line)
        return names


Groups = tuple[Group, ...]


class Policy:
    def __init__(self, text: str) -> None:
        self.tree: Tree = parse_robots(text)
        self.groups: list[Group] = []
        self.orphans: list[Line] = []
        self.sitemaps: list[Line] = []
        for line in self.tree.lines:
            if line.is_rule and self.groups:
                self.groups[-1].rule_lines.append(line)
                self.groups[-1].rules += rules_of(line)
            elif line.is_rule:
                self.orphans.append(line)
            elif line.kind is Kind.AGENT:
                if not self.groups or self.groups[-1].rule_lines:
                    self.groups.append(Group())
                self.groups[-1].agents.append(line)
            elif line.kind is Kind.SITEMAP:
                self.sitemaps.append(line)

        self.agent_lines = [line for group in self.groups for line in group.agents]
        named: dict[str, dict[Group, None]] = {}
        for group in self.groups:
            for line in group.agents:
                # A crawler whose name is no token, such as MJ12bot, looks for it whole.
                for name in (token_of(line.value), name_of(line.value) or token_of(line.value)):
                    named.setdefault(fold(name), {})[group] = None
        self.named: dict[str, Groups] = {name: tuple(groups) for name, groups in named.items()}
        self._rule_sets: dict[Groups, RuleSet] = {}

    def name_obeyed(self, agent: str) -> str | None:
        """The folded name, or *, under which a crawler finds its rules."""
        return next((name for name in crawlers.names_obeyed(agent) if name in self.named), None)

    def groups_for(self, agent: str, strict: bool = False) -> Groups:
        if strict:
            return (is_token(agent) and self.named.get(fold(agent))) or self.named.get(STAR, ())
        name = self.name_obeyed(agent)
        return () if name is None else self.named[name]

    def rules_for(self, agent: str, budget: Budget | None = None) -> RuleSet:
        return self.merged(self.groups_for(agent), budget)

    def merged(self, groups: Groups, budget: Budget | None = None) -> RuleSet:
        if groups not in self._rule_sets:
            # Groups can be combined in more ways than the file has lines.
            if budget and len(groups) > 1:
                budget.spend(sum(1 + len(group.rules) for group in groups) * _STEPS_TO_INDEX_A_RULE)
            self._rule_sets[groups] = RuleSet(rule for group in groups for rule in group.rules)
        return self._rule_sets[groups]

    def group_by_rules(self, agents: Iterable[str]) -> dict[Groups, list[str]]:
        """The crawlers, sorted by the groups that they obey."""
        by_name: dict[str | None, list[str]] = {}
        for agent in agents:
            by_name.setdefault(self.name_obeyed(agent), []).append(agent)
        classes: dict[Groups, list[str]] = {}
        for name, members in by_name.items():
            classes.setdefault(() if name is None else self.named[name], []).extend(members)
        return classes


def relevant_crawlers(*policies: Policy, truncated_names: bool = False) -> list[str]:
    """Every crawler that may not simply follow * in these files, after * itself.

    With `truncated_names`, all that Google cuts from a name ("MJ" from "MJ12bot") is a crawler too.
    """
    values = dict.fromkeys(line.value for policy in policies for line in policy.agent_lines)
    names = {STAR: STAR}
    cut_from: dict[str, list[str]] = {}
    for value in values:
        for name in _crawlers_meant(value):
            names.setdefault(fold(name), name)
        if token := token_of(value):
            cut_from.setdefault(token, []).append(name_of(value))

    def groups(agent: str) -> list[Groups]:
        return [policy.groups_for(agent) for policy in policies]

    for token, whole_names in cut_from.items():
        if fold(token) in names:
            continue
        # Where a whole name gets the same groups, whatever is said of it covers the cut one.
        if truncated_names or not (
            all(map(crawlers.known, whole_names)) or groups(token) in map(groups, whole_names)
        ):
            names[fold(token)] = token
    named = {name for policy in policies for name in policy.named}
    for key, crawler in crawlers.table().items():
        if key in named or not named.isdisjoint(map(fold, crawler.falls_back_to)):
            names.setdefault(key, name_of(crawler.name))
    return list(names.values())


def _crawlers_meant(value: str) -> list[str]:
    """The crawlers that a User-agent value names. "Acme 1.0" and "Acme2" name Acme as well."""
    name, token = name_of(value), token_of(value)
    rest = name[len(token) :]
    if not rest or crawlers.known(name):
        meant = [name]
    elif not name.isprintable():
        # No crawler has a no-break space in its name.
        meant = [token]
    elif not re.fullmatch(_VERSION, rest):
        meant = [name]
    else:
        meant = [token] if crawlers.known(token) and not rest[0].isdigit() else [name, token]
    return [each for each in meant if each]
