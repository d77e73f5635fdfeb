"""Checking assertions against a file or a template."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from robotslint._document import Document
from robotslint._errors import NotProved
from robotslint._expect.assertions import Assertion, Expectations
from robotslint._matching.budget import Budget
from robotslint._matching.patterns import Rule, allows
from robotslint._matching.ruleset import RuleSet
from robotslint._proofs.claims import counterexample


class Breach(NamedTuple):
    """A URL that gets the other verdict, for the crawlers that one line decides it for."""

    assertion: Assertion
    path: str
    rule: Rule | None
    agents: list[str]


class Outcomes(NamedTuple):
    expectations: Expectations
    breaches: list[Breach]
    # Those that a template's logic or values could change.
    skipped: list[Assertion]
    unproved: list[tuple[Assertion, str]]

    @property
    def checked(self) -> int:
        return len(self.expectations.assertions) - len(self.skipped) - len(self.unproved)


def agreed_verdict(possible: Sequence[RuleSet], path: str) -> tuple[bool | None, Rule | None]:
    """Whether a path is allowed and by which rule, or None where the rule sets differ."""
    deciding = [rules.deciding(path) for rules in possible]
    if len(set(map(allows, deciding))) != 1:
        return None, None
    # The weakest is a rule that does not hang on a template's value.
    rule = min(deciding, key=lambda rule: rule.rank if rule else 0)
    return allows(rule), rule


def evaluate(document: Document, expectations: Expectations, default: tuple[str, ...]) -> Outcomes:
    outcomes = Outcomes(expectations, [], [], [])
    budget = Budget()
    classes = cache(document.classes)
    for assertion in expectations.assertions:
        breaches: dict[int | None, Breach] = {}
        is_open = False
        try:
            for possible, agents in classes(assertion.agents or default).items():
                paths = [
                    counterexample(assertion.shape, assertion.allowed, rules, budget)
                    for rules in possible
                ]
                if paths and all(paths):
                    breach = _breach(assertion, possible, [path for path in paths if path])
                    line = breach.rule.line if breach.rule else None
                    breaches.setdefault(line, breach).agents.extend(agents)
                elif not paths or any(paths):
                    is_open = True
        except NotProved as error:
            outcomes.unproved.append((assertion, str(error)))
            continue
        outcomes.breaches.extend(breaches.values())
        if is_open and not breaches:
            outcomes.skipped.append(assertion)
    return outcomes


def _breach(assertion: Assertion, possible: Sequence[RuleSet], paths: list[str]) -> Breach:
    for path in dict.fromkeys(paths):
        allowed, rule = agreed_verdict(possible, path)
        if allowed is not None:
            return Breach(assertion, path, rule, [])
    return Breach(assertion, paths[0], possible[0].deciding(paths[0]), [])
