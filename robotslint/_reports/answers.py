"""The verdicts of `test`, as text or JSON."""

from collections.abc import Sequence
from functools import cache

from robotslint._core.messages import Message
from robotslint._core.wording import escape, shorten
from robotslint._matching.crawlers import may_ignore_notice
from robotslint._matching.patterns import PathRule
from robotslint._matching.verdicts import Answer
from robotslint._reports.json import deciding_rule, to_json

_URL_COLUMN = 50
_VERDICTS = {True: Message("allowed"), False: Message("blocked"), None: Message("unknown")}
_CAVEATS = (
    Message(
        "A blocked page can still be listed in search if other pages link to it. To keep it out, "
        "let crawlers fetch it and mark it noindex."
    ),
    Message("robots.txt does not protect a page: anyone can still open it."),
)


def answers_as_json(answers: Sequence[Answer]) -> str:
    return to_json([{**each._asdict(), "rule": deciding_rule(each.rule)} for each in answers])


def answers_as_text(answers: Sequence[Answer]) -> str:
    url_width = min(max(len(answer.url) for answer in answers), _URL_COLUMN)
    agent_width = max(len(answer.agent) for answer in answers)
    verdicts = {allowed: str(word) for allowed, word in _VERDICTS.items()}
    reasons = cache(lambda is_known, rule: str(_reason(is_known, rule)))
    lines = []
    for url, agent, allowed, rule in answers:
        reason = reasons(allowed is not None, rule)
        lines.append(
            escape(f"{verdicts[allowed]}  {url:{url_width}}  {agent:{agent_width}}  {reason}")
        )
    if blocked := dict.fromkeys(answer.agent for answer in answers if answer.allowed is False):
        lines += ["", *map(str, [*_CAVEATS, *may_ignore_notice(blocked)])]
    return "\n".join(lines) + "\n"


def _reason(is_known: bool, rule: PathRule | None) -> Message:
    if not is_known:
        return Message("because the template's conditions or values decide")
    if rule is None:
        return Message("because no rule matches")
    return Message("by line {line}: {rule}", line=rule.line, rule=shorten(rule.text))
