"""What a line means, in Markdown."""

from robotslint._core.messages import Joined, Message, sentences
from robotslint._core.wording import crawler_listing, shorten
from robotslint._inputs.document import Document
from robotslint._lint.outcomes import AssertionVerdict
from robotslint._matching import crawlers
from robotslint._matching.names import STAR, name_of
from robotslint._matching.proofs.rule_effect import RuleEffect, rule_effect
from robotslint._reports.markdown import code_span
from robotslint._syntax.directives import PURPOSES, spelling
from robotslint._syntax.tree import Kind, Line


def _code(text: str) -> str:
    return code_span(shorten(text))


def _names(agents: list[str]) -> Message:
    return crawler_listing(agents, show=_code)


def of_line(document: Document, line: Line) -> Message | None:
    if line.kind is Kind.AGENT:
        return _of_agent(name_of(line.value))
    if line.is_rule and not document.is_template:
        return _of_rule(line, rule_effect(document.policy, line))
    return PURPOSES.get(spelling(line.key) or "")


def _of_agent(name: str) -> Message:
    if name == STAR:
        exempt = [each.name for each in crawlers.table().values() if not each.obeys_star]
        return Message(
            "This group applies to all crawlers without a group of their own, except {crawlers}.",
            crawlers=_names(exempt),
        )
    crawler = crawlers.known(name)
    if crawler is None:
        return Message(
            "{name} is not in the table of known crawlers, which is not complete.", name=_code(name)
        )
    return sentences(
        Message(
            "{name} is run by {operator}, and is in the category {category}.",
            name=_code(crawler.name),
            operator=crawler.operator,
            category=_code(f"@{crawler.purpose}"),
        ),
        crawlers.PURPOSES[crawler.purpose],
        *crawler.remarks(),
    )


def _of_rule(line: Line, effect: RuleEffect) -> Message:
    if not effect.agents:
        return Message("No crawler follows this rule.")
    if not line.value:
        detail = Message(
            "It is empty, so it decides no URL. It only ends the group's list of names."
        )
    elif not effect.is_proved:
        detail = Message("Which URLs it decides could not be proved.")
    elif effect.example is None:
        detail = Message("It decides no URL.")
    elif line.kind is Kind.ALLOW:
        detail = Message("It allows, for example, {url}.", url=_code(effect.example))
    else:
        detail = Message("It blocks, for example, {url}.", url=_code(effect.example))
    applies = Message("This rule applies to {crawlers}.", crawlers=_names(effect.agents))
    return Joined("\n\n", [applies, detail])


def of_assertion(verdicts: list[AssertionVerdict], name: str) -> Message:
    lines = [_of_verdict(verdict) for verdict in verdicts]
    unproved = Message("This assertion was not checked.")
    return Joined("\n- ", [Message("In {file}:", file=_code(name)), *(lines or [unproved])])


def _of_verdict(verdict: AssertionVerdict) -> Message:
    values: dict[str, object] = {"url": _code(verdict.path), "crawlers": _names(verdict.agents)}
    if verdict.allowed is None:
        return Message("Whether {url} is allowed for {crawlers} depends on the template.", **values)
    if verdict.rule is None:
        return Message("{url} is allowed for {crawlers}, because no rule matches.", **values)
    values |= {"line": verdict.rule.line, "rule": _code(verdict.rule.text)}
    if verdict.allowed:
        return Message("{url} is allowed for {crawlers}, by line {line}, {rule}.", **values)
    return Message("{url} is blocked for {crawlers}, by line {line}, {rule}.", **values)
