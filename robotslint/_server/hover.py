"""What a line means, in Markdown."""

from collections.abc import Iterator
from functools import partial

from robotslint._directives import PURPOSES, spelling
from robotslint._document import Document
from robotslint._errors import NotProved
from robotslint._expect.assertions import Assertion
from robotslint._expect.outcomes import agreed_verdict
from robotslint._formats.safety import code_span
from robotslint._matching import crawlers
from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR, name_of
from robotslint._matching.patterns import Rule, verdict_word
from robotslint._matching.policy import Policy
from robotslint._matching.ruleset import RuleSet
from robotslint._proofs.claims import counterexample
from robotslint._proofs.dead import readers
from robotslint._proofs.shapes import example, instances
from robotslint._server.session import Analysis
from robotslint._syntax import Kind, Line
from robotslint._wording import shorten

_MOST_NAMES = 12
_DEFAULT_GROUP = "every crawler that has no group of its own"


def _code(text: str) -> str:
    return code_span(shorten(text))


def _names(agents: list[str]) -> str:
    shown = [_DEFAULT_GROUP if agent == STAR else _code(agent) for agent in agents[:_MOST_NAMES]]
    return ", ".join(shown) + f" and {len(agents) - _MOST_NAMES} more" * (len(agents) > _MOST_NAMES)


def of_line(document: Document, line: Line) -> str | None:
    if line.kind is Kind.AGENT:
        return _of_agent(name_of(line.value))
    if line.is_rule and not document.is_template:
        return _of_rule(document.policy, line)
    return PURPOSES.get(spelling(line.key) or "")


def _of_agent(name: str) -> str:
    if name == STAR:
        exempt = [each.name for each in crawlers.table().values() if not each.obeys_star]
        return f"The group for {_DEFAULT_GROUP}, except {_names(exempt)}."
    crawler = crawlers.known(name)
    if crawler is None:
        return f"{_code(name)} is not in the table of known crawlers, which is not complete."
    remarks = "".join(f"\n- {remark}" for remark in crawler.remarks())
    purpose = f"{crawlers.PURPOSES[crawler.purpose]} (`@{crawler.purpose}`)"
    return f"{_code(crawler.name)}, run by {crawler.operator}, {purpose}.\n{remarks}".rstrip()


def _of_rule(policy: Policy, line: Line) -> str:
    group = next((group for group in policy.groups if line in group.rule_lines), None)
    classes = readers(policy, stubs=False)[group] if group else {}
    if not group or not classes:
        return "No crawler obeys this rule."
    binds = f"Binds {_names([name for names in classes.values() for name in names])}."
    if not line.value:
        return f"{binds}\n\nIt is empty, so it decides no URL; it only ends the group's names."
    rule = next(rule for rule in group.rules if rule.line == line.number)
    budget = Budget()
    try:
        for groups in classes:
            decides = partial(_decides, policy.merged(groups, budget), rule)
            for shape in filter(decides, instances(rule.shape, budget)):
                verb = "allows" if rule.allow else "blocks"
                return f"{binds}\n\nIt {verb}, for example, {_code(example(shape, decides))}."
    except NotProved:
        return binds
    return f"{binds}\n\nIt decides no URL."


def _decides(rules: RuleSet, rule: Rule, path: str) -> bool:
    return rules.deciding(path) is rule


def verdicts(
    analysis: Analysis, assertion: Assertion
) -> Iterator[tuple[list[str], str, bool | None, Rule | None]]:
    """For each class of crawlers: a URL that breaks the assertion or else stands for it."""
    classes = analysis.document.classes(assertion.agents or analysis.settings.agents)
    budget = Budget()
    for possible, agents in classes.items():
        try:
            breaking = (
                counterexample(assertion.shape, assertion.allowed, r, budget) for r in possible
            )
            path = next(filter(None, breaking), None) or example(assertion.shape, bool)
        except NotProved:
            continue
        yield agents, path, *agreed_verdict(possible, path)


def of_assertion(analysis: Analysis, assertion: Assertion, name: str) -> str:
    lines = [f"In {_code(name)}:"]
    for agents, path, allowed, rule in verdicts(analysis, assertion):
        if allowed is None:
            lines.append(f"- {_code(path)} depends on the template for {_names(agents)}")
        else:
            cause = f"by line {rule.line}, {_code(rule.text)}" if rule else "as no rule matches"
            verdict = f"is **{verdict_word(allowed)}** for {_names(agents)}"
            lines.append(f"- {_code(path)} {verdict}, {cause}")
    return "\n".join(lines)
