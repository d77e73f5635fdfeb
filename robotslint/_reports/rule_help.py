"""A rule's explanation and examples, for the terminal, the docs and SARIF."""

import textwrap
from collections.abc import Iterator, Mapping

from robotslint._core.diagnostics import SEVERITY_NAMES
from robotslint._core.messages import Message
from robotslint._core.wording import shorten
from robotslint._lint.model import Example, LintRule


def files_of(example: Example) -> Mapping[str, str]:
    return {"robots.txt": example} if isinstance(example, str) else example


def _part(name: str) -> str | Message:
    if name.startswith("/"):
        return Message("the response for {path}", path=name)
    return Message("standard input") if name == "-" else name


def _listings(rule: LintRule) -> Iterator[tuple[str, str]]:
    for verdict, example in ((Message("Bad"), rule.bad), (Message("Good"), rule.good)):
        for name, text in files_of(example).items():
            title = str(verdict) if isinstance(example, str) else f"{verdict}, {_part(name)}"
            yield title, "\n".join(map(shorten, text.rstrip("\n").split("\n")))


def as_text(rule: LintRule) -> str:
    parts = [
        f"{rule.name} ({SEVERITY_NAMES[rule.severity]}): {rule.summary}",
        textwrap.fill(str(rule.explanation), 80),
    ]
    parts += [f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in _listings(rule)]
    return "\n\n".join(parts) + "\n"


def as_markdown(rule: LintRule) -> str:
    parts = [
        f"**{SEVERITY_NAMES[rule.severity]}**: {rule.summary}",
        textwrap.fill(str(rule.explanation), 100, break_on_hyphens=False),
    ]
    parts += [f"{title}:\n\n```text\n{text}\n```" for title, text in _listings(rule)]
    return "\n\n".join(parts) + "\n"


def as_list(rules: Mapping[str, LintRule]) -> str:
    width = max(map(len, rules))
    return "".join(
        f"{name:{width}}  {SEVERITY_NAMES[rule.severity]!s:7}  {rule.summary}\n"
        for name, rule in sorted(rules.items())
    )
