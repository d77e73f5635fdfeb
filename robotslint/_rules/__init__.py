"""The rules. Each module here that has a `@rule` is found by itself."""

import pkgutil
from functools import cache
from importlib import import_module

from robotslint._rules.model import REGISTRY, LintRule
from robotslint._wording import quote, suggestion


@cache
def all_rules() -> dict[str, LintRule]:
    """By name, in the order in which they speak: by stage, then as their module lists them."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    in_order = sorted(REGISTRY, key=lambda rule: (rule.stage, rule.check.__module__))
    return {rule.name: rule for rule in in_order}


def rule_named(name: str) -> LintRule:
    """Raises ValueError, with the nearest name, if there is no such rule."""
    if name.lower() not in all_rules():
        hint = suggestion(name, all_rules()) or '; "robotslint rule" lists them'
        raise ValueError(f"{quote(name)} is not a rule{hint}")
    return all_rules()[name.lower()]
