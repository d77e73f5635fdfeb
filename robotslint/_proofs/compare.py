"""The exact difference between two files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR
from robotslint._matching.patterns import Rule, verdict_word
from robotslint._matching.policy import Groups, Policy, audience
from robotslint._proofs.openings import openings


@dataclass(frozen=True, slots=True)
class Change:
    """A URL whose verdict differs for each of `agents`. "*" is all that follow the * group."""

    agents: list[str]
    before: str
    after: str
    example: str
    before_rule: Rule | None
    after_rule: Rule | None


def _differences(
    old: Policy, new: Policy, agents: Sequence[str], budget: Budget
) -> Iterator[Change]:
    classes: dict[tuple[Groups, Groups], list[str]] = {}
    for before_groups, members in old.classes(agents).items():
        for after_groups, both in new.classes(members).items():
            classes[before_groups, after_groups] = both
    for (before_groups, after_groups), names in classes.items():
        before, after = old.merged(before_groups, budget), new.merged(after_groups, budget)
        for path, blocker, allower in openings(after, before, budget):
            yield Change(names, verdict_word(True), verdict_word(False), path, allower, blocker)
        for path, blocker, allower in openings(before, after, budget):
            yield Change(names, verdict_word(False), verdict_word(True), path, blocker, allower)


def compare(old: Policy, new: Policy, agents: Sequence[str] | None = None) -> list[Change]:
    """Every change, newly blocked first. Empty means that no verdict differs."""
    budget = Budget()
    if agents is None:
        agents = [
            agent
            for agent in audience(old, new)
            if agent == STAR or {old.name_obeyed(agent), new.name_obeyed(agent)} != {STAR}
        ]
    shared: dict[tuple[str, Rule | None, Rule | None], Change] = {}
    for change in _differences(old, new, agents, budget):
        key = (change.example, change.before_rule, change.after_rule)
        budget.spend(len(change.agents) // 8)
        shared.setdefault(key, replace(change, agents=[])).agents.extend(change.agents)
    return sorted(shared.values(), key=lambda change: change.after != verdict_word(False))


def same_verdicts(old: Policy, new: Policy) -> bool:
    """Whether an edit is harmless, even to a crawler that goes by the stub of a name."""
    return not any(_differences(old, new, audience(old, new, stubs=True), Budget()))
