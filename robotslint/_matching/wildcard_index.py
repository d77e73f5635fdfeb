"""Many wildcard rules with one start, such as "/*", indexed by a fragment that each needs."""

from collections import Counter
from operator import attrgetter

from robotslint._matching.patterns import PathRule

_FRAGMENT = 4


def _fragments(text: str) -> list[str]:
    return [text[start : start + _FRAGMENT] for start in range(len(text) - _FRAGMENT + 1)]


class WildcardIndex:
    def __init__(self, rules: list[PathRule]) -> None:
        needed = [[each for piece in rule.tail for each in _fragments(piece)] for rule in rules]
        counts = Counter(fragment for fragments in needed for fragment in fragments)
        self._by_rarest: dict[str, list[PathRule]] = {"": []}
        for rule, fragments in zip(rules, needed, strict=True):
            rarest = min(fragments, key=counts.__getitem__, default="")
            self._by_rarest.setdefault(rarest, []).append(rule)

    def candidates(self, subject: str) -> list[PathRule]:
        """The rules that may match, strongest first."""
        found = self._by_rarest[""].copy()
        for fragment in self._by_rarest.keys() & _fragments(subject):
            found += self._by_rarest[fragment]
        return sorted(found, key=attrgetter("rank"), reverse=True)
