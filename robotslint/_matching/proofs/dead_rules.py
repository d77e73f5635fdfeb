"""Which rules make a difference, and which can go."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import PathRule, allows
from robotslint._matching.policy import Group, Groups, Policy, relevant_crawlers
from robotslint._matching.proofs.globs import instances, sample_urls
from robotslint._matching.ruleset import RuleSet


class DeadRule(NamedTuple):
    rule: PathRule
    group: Group
    # What decides its URLs once it is gone. None stands for the default.
    causes: tuple[PathRule | None, ...] = ()


def crawlers_by_group(
    policy: Policy, truncated_names: bool
) -> dict[Group, dict[Groups, list[str]]]:
    """For each group, the crawlers that obey it, sorted by all the groups that they obey."""
    found: dict[Group, dict[Groups, list[str]]] = {group: {} for group in policy.groups}
    for groups, names in policy.group_by_rules(
        relevant_crawlers(policy, truncated_names=truncated_names)
    ).items():
        for group in groups:
            found[group][groups] = names
    return found


def by_line(group: Group) -> Iterator[list[PathRule]]:
    return (list(rules) for _, rules in groupby(group.rules, attrgetter("line")))


def samples_decided_by(
    line: Sequence[PathRule], rules: RuleSet, budget: Budget, gone: Container[int] = ()
) -> Iterator[str]:
    """The globs on which the removal of a line shows, if it shows anywhere."""
    for rule in line:
        for instance in instances(rule.glob, budget):
            # What outranks a rule on its generic instance does so on all of its URLs.
            if rules.deciding(instance, budget, gone) is rule:
                yield from sample_urls(instance, rules, not rule.allow, budget, _beaten_by(rule))


def _beaten_by(rule: PathRule) -> Callable[[PathRule], bool]:
    return lambda opposing: opposing.rank < rule.rank


def dead_rules(
    policy: Policy, eligible: Callable[[PathRule], bool], budget: Budget
) -> list[DeadRule]:
    """Rules that can each go alone, and all at once, with no verdict changed for any crawler."""
    dead: list[DeadRule] = []
    gone: set[int] = set()
    obeyed_by = crawlers_by_group(policy, truncated_names=True)
    for group in policy.groups:
        rules_left = len(group.rule_lines)
        if rules_left < 2 or not obeyed_by[group]:
            continue
        rule_sets = [policy.merged(groups, budget) for groups in obeyed_by[group]]
        # From the bottom, so that of two rules that cover each other the first stays.
        for line in reversed(list(by_line(group))):
            rule = line[0]
            # Without a rule, a group would be merged with the next.
            if rules_left < 2 or _is_plainly_live(rule, rule_sets[0], budget):
                continue
            is_candidate = eligible(rule) and instances(rule.glob, budget)
            if is_candidate and all(_can_go(line, rules, gone, budget) for rules in rule_sets):
                gone.add(rule.line)
                rules_left -= 1
                dead.append(DeadRule(rule, group))

    def with_causes(found: DeadRule) -> DeadRule:
        causes = dict.fromkeys(
            policy.merged(groups).deciding(instance, budget, gone)
            for groups in obeyed_by[found.group]
            for instance in instances(found.rule.glob, budget)
        )
        return found._replace(causes=tuple(causes))

    return sorted(map(with_causes, dead), key=lambda found: found.rule.line)


def _is_plainly_live(rule: PathRule, rules: RuleSet, budget: Budget) -> bool:
    """One look-up settles most rules: on their own instance, the verdict turns without them."""
    if not rule.head.startswith("/"):
        return False
    other = rules.deciding(rule.glob, budget, (rule.line,))
    return allows(other) != rule.allow and (other is None or other.rank < rule.rank)


def _can_go(line: list[PathRule], rules: RuleSet, gone: set[int], budget: Budget) -> bool:
    number = line[0].line
    gone_too = _AndLine(gone, number)
    for sample in samples_decided_by(line, rules, budget, gone):
        verdict = allows(rules.deciding(sample, budget))
        if allows(rules.deciding(sample, budget, gone_too)) != verdict:
            return False
        if gone and allows(rules.deciding(sample, budget, (number,))) != verdict:
            return False
    return True


class _AndLine(Container[int]):
    """A set of lines and one more, without copying the set."""

    def __init__(self, lines: set[int], line: int) -> None:
        self._lines = lines
        self._line = line

    def __contains__(self, line: object) -> bool:
        return line == self._line or line in self._lines
