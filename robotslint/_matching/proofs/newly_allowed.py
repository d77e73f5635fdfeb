"""The URLs that one set of rules blocks and another allows."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import PathRule, allows
from robotslint._matching.proofs.globs import example, sample_urls
from robotslint._matching.ruleset import RuleSet


class AllowedUrl(NamedTuple):
    path: str
    blocked_by: PathRule | None
    allowed_by: PathRule | None


def newly_allowed(closed: RuleSet, opened: RuleSet, budget: Budget) -> Iterator[AllowedUrl]:
    """One URL for each rule that only one side has, and that decides such a difference."""

    def decided_by(rule: PathRule, path: str) -> bool:
        blocker = closed.deciding(path, budget)
        if allows(blocker):
            return False
        allower = opened.deciding(path, budget)
        return allows(allower) and rule in (blocker, allower)

    budget.spend((len(closed.rules) + len(opened.rules)) // 2)
    changed = [rule for rule in closed.rules if not rule.allow and rule.key not in opened.by_key]
    changed += [rule for rule in opened.rules if rule.allow and rule.key not in closed.by_key]
    shown: set[PathRule | None] = set()
    for rule in changed:
        if rule in shown:
            continue
        opposing_rules = closed if rule.allow else opened
        for sample in sample_urls(rule.glob, opposing_rules, not rule.allow, budget):
            if decided_by(rule, sample):
                path = example(sample, partial(decided_by, rule))
                url = AllowedUrl(path, closed.deciding(path), opened.deciding(path))
                shown.add(url.allowed_by)
                yield url
                break
