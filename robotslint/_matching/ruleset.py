"""The rules that one crawler obeys, indexed by their literal start."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from operator import attrgetter

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import END, PathRule
from robotslint._matching.wildcard_index import WildcardIndex

_MOST_WITHOUT_AN_INDEX = 32
_STEPS_TO_LOOK_UP = 8
_CHARACTERS_IN_A_STEP = 64


class RuleSet:
    def __init__(self, rules: Iterable[PathRule]) -> None:
        self.all = with_repeats = list(rules)
        # Of equal rules only the first can decide, until a proof leaves its line out.
        self.by_key: dict[tuple[bool, str], PathRule] = {}
        for rule in with_repeats:
            self.by_key.setdefault(rule.key, rule)
        self.rules = list(self.by_key.values())

        buckets: dict[str, list[PathRule]] = {}
        for rule in sorted(with_repeats, key=attrgetter("rank"), reverse=True):
            buckets.setdefault(rule.head, []).append(rule)
        self._heads = sorted(buckets)
        self._buckets = [buckets[head] for head in self._heads]
        self._wildcard_indexes: dict[int, WildcardIndex] = {}
        # For each head, the longest other head that it starts with, or -1.
        self._parents: list[int] = []
        for index, head in enumerate(self._heads):
            parent = index - 1
            while parent >= 0 and not head.startswith(self._heads[parent]):
                parent = self._parents[parent]
            self._parents.append(parent)

    def deciding(
        self, path: str, budget: Budget | None = None, without: Container[int] = ()
    ) -> PathRule | None:
        """The rule that wins for a path or a glob, leaving out the lines in `without`."""
        subject = path if path.endswith(END) else path + END
        best = None
        best_rank = 0
        tried = _STEPS_TO_LOOK_UP
        # Each head that the subject starts with is the nearest one below it, or its ancestor.
        index = bisect_right(self._heads, subject) - 1
        while index >= 0:
            tried += 1
            if subject.startswith(self._heads[index]):
                candidates = self._buckets[index]
                if len(candidates) > _MOST_WITHOUT_AN_INDEX:
                    if index not in self._wildcard_indexes:
                        self._wildcard_indexes[index] = WildcardIndex(candidates)
                    candidates = self._wildcard_indexes[index].candidates(subject)
                    tried += (len(subject) + len(candidates)) // 2
                for rule in candidates:
                    if rule.rank < best_rank:
                        break
                    tried += 1
                    if tail := rule.tail:
                        tried += len(tail) // 2
                        # Most wildcard rules fail the first test, which is far cheaper.
                        if tail[0] not in subject or not rule.tail_matches(subject):
                            continue
                    if rule.line not in without:
                        best, best_rank = rule, rule.rank
                        break
            index = self._parents[index]
        if budget:
            budget.spend(tried * (1 + len(subject) // _CHARACTERS_IN_A_STEP))
        return best

    def near(self, head: str, allow: bool) -> Iterator[PathRule]:
        """The Allow, or Disallow, rules whose start lets them share a URL with that head."""
        side = self._allows if allow else self._disallows
        first = bisect_left(side._heads, head)
        index = first - 1
        while index >= 0:
            if head.startswith(side._heads[index]):
                yield from side._buckets[index]
            index = side._parents[index]
        for index in range(first, len(side._heads)):
            if not side._heads[index].startswith(head):
                break
            yield from side._buckets[index]

    @cached_property
    def _allows(self) -> "RuleSet":
        return RuleSet(rule for rule in self.rules if rule.allow)

    @cached_property
    def _disallows(self) -> "RuleSet":
        return RuleSet(rule for rule in self.rules if not rule.allow)
