"""The deciding rule for many paths at once."""

from bisect import bisect_right
from collections.abc import Container
from itertools import accumulate, repeat

from robotslint._matching.patterns import END, PathRule
from robotslint._matching.ruleset import RuleSet

# Past this many, the rule set's own index of wildcards is faster than a search for each.
_MOST_SEARCHED = 300


class BulkMatcher:
    """Gives what `RuleSet.deciding` gives.

    A rule such as "/*?sort=" must be tried on every path, which is most of the work on real files.
    Here each such rule costs one search through all the paths, and is tried only where that hits.
    """

    def __init__(self, rules: RuleSet) -> None:
        self._searched = [rule for rule in rules.all if _starts_with_wildcard(rule)]
        self._indexed = rules
        if len(self._searched) > _MOST_SEARCHED:
            self._searched = []
        elif self._searched:
            self._indexed = RuleSet(rule for rule in rules.all if not _starts_with_wildcard(rule))

    def deciding(self, paths: list[str], without: Container[int] = ()) -> list[PathRule | None]:
        best = list(map(self._indexed.deciding, paths, repeat(None), repeat(without)))
        if not self._searched:
            return best
        subjects = [path + END for path in paths]
        text = "".join(subjects)
        ends = list(accumulate(map(len, subjects)))
        for rule in self._searched:
            piece = max(rule.tail, key=len)
            position = -1 if rule.line in without else text.find(piece)
            while position >= 0:
                index = bisect_right(ends, position)
                rival = best[index]
                if (rival is None or rival.rank < rule.rank) and rule.tail_matches(subjects[index]):
                    best[index] = rule
                position = text.find(piece, ends[index])
        return best


def _starts_with_wildcard(rule: PathRule) -> bool:
    # Every path starts with a slash.
    return bool(rule.tail) and rule.head in ("", "/")
