"""The exact difference between two files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR
from robotslint._matching.patterns import VERDICT_KEYWORDS, PathRule, allows
from robotslint._matching.policy import Groups, Policy, relevant_crawlers
from robotslint._matching.proofs.newly_allowed import newly_allowed


@dataclass(frozen=True, slots=True)
class Change:
    """A URL whose verdict differs for each of `agents`. "*" is all that follow the * group."""

    agents: list[str]
    before: str
    after: str
    example: str
    before_rule: PathRule | None
    after_rule: PathRule | None

    @property
    def is_now_allowed(self) -> bool:
        return allows(self.after_rule)


def _differences(
    old: Policy, new: Policy, agents: Sequence[str], budget: Budget
) -> Iterator[Change]:
    classes: dict[tuple[Groups, Groups], list[str]] = {}
    for before_groups, members in old.group_by_rules(agents).items():
        for after_groups, both in new.group_by_rules(members).items():
            classes[before_groups, after_groups] = both
    for (before_groups, after_groups), names in classes.items():
        before, after = old.merged(before_groups, budget), new.merged(after_groups, budget)
        for path, blocker, allower in newly_allowed(after, before, budget):
            yield Change(
                names, VERDICT_KEYWORDS[True], VERDICT_KEYWORDS[False], path, allower, blocker
            )
        for path, blocker, allower in newly_allowed(before, after, budget):
            yield Change(
                names, VERDICT_KEYWORDS[False], VERDICT_KEYWORDS[True], path, blocker, allower
            )


def compared_crawlers(old: Policy, new: Policy) -> list[str]:
    """The crawlers that stand for all: *, and each that does not follow * in both files."""
    return [
        agent
        for agent in relevant_crawlers(old, new)
        if agent == STAR or {old.name_obeyed(agent), new.name_obeyed(agent)} != {STAR}
    ]


def compare(old: Policy, new: Policy, agents: Sequence[str] | None = None) -> list[Change]:
    """Every change, newly blocked first. Empty means that no verdict differs."""
    budget = Budget()
    if agents is None:
        agents = compared_crawlers(old, new)
    shared: dict[tuple[str, PathRule | None, PathRule | None], Change] = {}
    for change in _differences(old, new, agents, budget):
        key = (change.example, change.before_rule, change.after_rule)
        budget.spend(len(change.agents) // 8)
        shared.setdefault(key, replace(change, agents=[])).agents.extend(change.agents)
    return sorted(shared.values(), key=lambda change: change.is_now_allowed)


def same_verdicts(old: Policy, new: Policy) -> bool:
    """Whether an edit is harmless, even to a crawler that goes by a truncated name."""
    return not any(
        _differences(old, new, relevant_crawlers(old, new, truncated_names=True), Budget())
    )
