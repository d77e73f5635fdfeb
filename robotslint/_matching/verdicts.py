"""Verdicts on single URLs, where a template may leave a crawler several possible rule sets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from robotslint._matching.patterns import PathRule, allows
from robotslint._matching.ruleset import RuleSet
from robotslint._matching.urls import strict_path, typed_path


class Answer(NamedTuple):
    url: str
    agent: str
    # None where the possible rule sets disagree.
    allowed: bool | None
    rule: PathRule | None


def agreed_verdict(possible: Sequence[RuleSet], path: str) -> tuple[bool | None, PathRule | None]:
    """Whether a path is allowed and by which rule, or None where the rule sets differ."""
    deciding = [rules.deciding(path) for rules in possible]
    if len(set(map(allows, deciding))) != 1:
        return None, None
    # The weakest is a rule that does not depend on a template's value.
    rule = min(deciding, key=lambda rule: rule.rank if rule else 0)
    return allows(rule), rule


def answer_urls(
    urls: Iterable[str], rules_by_agent: Mapping[str, Sequence[RuleSet]], strict: bool = False
) -> Iterator[Answer]:
    for url in urls:
        path = strict_path(url) if strict else typed_path(url)
        for agent, possible in rules_by_agent.items():
            yield Answer(url, agent, *agreed_verdict(possible, path))
