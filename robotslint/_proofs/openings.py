"""The URLs that one set of rules blocks and another allows."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import Rule, allows
from robotslint._matching.ruleset import RuleSet
from robotslint._proofs.shapes import example, witnesses


class Opening(NamedTuple):
    path: str
    blocked_by: Rule | None
    allowed_by: Rule | None


def openings(closed: RuleSet, opened: RuleSet, budget: Budget) -> Iterator[Opening]:
    """One URL for each rule that only one side has, and that decides such a difference."""

    def decided_by(rule: Rule, path: str) -> bool:
        blocker = closed.deciding(path, budget)
        if allows(blocker):
            return False
        allower = opened.deciding(path, budget)
        return allows(allower) and rule in (blocker, allower)

    budget.spend((len(closed.rules) + len(opened.rules)) // 2)
    changed = [rule for rule in closed.rules if not rule.allow and rule.key not in opened.by_key]
    changed += [rule for rule in opened.rules if rule.allow and rule.key not in closed.by_key]
    shown: set[Rule | None] = set()
    for rule in changed:
        if rule in shown:
            continue
        rivals = closed if rule.allow else opened
        for witness in witnesses(rule.shape, rivals, not rule.allow, budget):
            if decided_by(rule, witness):
                path = example(witness, partial(decided_by, rule))
                opening = Opening(path, closed.deciding(path), opened.deciding(path))
                shown.add(opening.allowed_by)
                yield opening
                break
