"""The deciding rule for many paths at once."""

from bisect import bisect_right
from collections.abc import Container
from itertools import accumulate, repeat

from robotslint._matching.patterns import END, PathRule
from robotslint._matching.ruleset import RuleSet

# Past this many, the rule set's own index of wildcards is faster than a search for each.
_MOST_SEARCHED = 300


class BulkMatcher:
    """Gives what `RuleSet.deciding` gives, with next to no Python code run for each path.

    In sorted order, the paths that a rule without wildcards matches are one range. So one path
    answers for all that lie between the same two bounds. A rule with wildcards costs one search
    through all the paths, and is tried only where that hits.
    """

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self._wildcards = [rule for rule in rules.all if rule.tail]
        self._literal = RuleSet(rule for rule in rules.all if not rule.tail)
        self._bounds = sorted(
            {bound for rule in self._literal.rules for bound in _range(rule.head)}
        )
        self._by_place: dict[int, PathRule | None] = {}

    def deciding(self, paths: list[str], without: Container[int] = ()) -> list[PathRule | None]:
        if len(self._wildcards) > _MOST_SEARCHED:
            return [self._rules.deciding(path, None, without) for path in paths]
        places = list(map(bisect_right, repeat(self._bounds), paths))
        by_place = {} if without else self._by_place
        if new := set(places).difference(by_place):
            examples = dict(zip(places, paths, strict=True))
            by_place |= {
                each: self._literal.deciding(examples[each], None, without) for each in new
            }
        best = list(map(by_place.__getitem__, places))
        text = END.join(paths) + END
        ends: list[int] = []
        for rule in self._wildcards:
            piece = max(rule.head, *rule.tail, key=len)
            position = -1 if rule.line in without else text.find(piece)
            while position >= 0:
                ends = ends or list(accumulate([len(path) + 1 for path in paths]))
                index = bisect_right(ends, position)
                path, rival = paths[index], best[index]
                is_stronger = rival is None or rival.rank < rule.rank
                if is_stronger and path.startswith(rule.head) and rule.tail_matches(path + END):
                    best[index] = rule
                position = text.find(piece, ends[index])
        return best


def _range(head: str) -> tuple[str, ...]:
    """The first path that starts with it, and the first one after those."""
    if head.endswith(END):
        return head[:-1], head[:-1] + "\0"
    return (head, head[:-1] + chr(ord(head[-1]) + 1)) if head else ()
