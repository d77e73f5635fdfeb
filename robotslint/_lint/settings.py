"""What the user has chosen for one file."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from robotslint._core.diagnostics import ERROR, Severity


class Settings(NamedTuple):
    # None selects every rule.
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    severity: Mapping[str, Severity] = MappingProxyType({})
    fail_on: Severity = ERROR
    max_size: int = 100_000
    agents: tuple[str, ...] = ("Googlebot", "Bingbot", "*")

    def enables(self, rule: str) -> bool:
        return rule not in self.ignore and (self.select is None or rule in self.select)
