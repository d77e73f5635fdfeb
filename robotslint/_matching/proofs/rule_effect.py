"""Whom one Allow or Disallow line applies to, and a URL that it decides."""

from functools import partial
from typing import NamedTuple

from robotslint._core.errors import NotProved
from robotslint._matching.budget import Budget
from robotslint._matching.patterns import PathRule
from robotslint._matching.policy import Policy
from robotslint._matching.proofs.dead_rules import crawlers_by_group
from robotslint._matching.proofs.globs import example, instances
from robotslint._matching.ruleset import RuleSet
from robotslint._syntax.tree import Line


class RuleEffect(NamedTuple):
    agents: list[str]
    example: str | None = None
    # False if the search for an example ran past its budget.
    is_proved: bool = True


def rule_effect(policy: Policy, line: Line) -> RuleEffect:
    group = next((group for group in policy.groups if line in group.rule_lines), None)
    if group is None:
        return RuleEffect([])
    obeyed_by = crawlers_by_group(policy, truncated_names=False)[group]
    agents = [name for names in obeyed_by.values() for name in names]
    rule = next((rule for rule in group.rules if rule.line == line.number), None)
    if rule is None:
        return RuleEffect(agents)
    budget = Budget()
    try:
        for groups in obeyed_by:
            decides = partial(_decides, policy.merged(groups, budget), rule)
            for glob in filter(decides, instances(rule.glob, budget)):
                return RuleEffect(agents, example(glob, decides))
    except NotProved:
        return RuleEffect(agents, is_proved=False)
    return RuleEffect(agents)


def _decides(rules: RuleSet, rule: PathRule, path: str) -> bool:
    return rules.deciding(path) is rule
