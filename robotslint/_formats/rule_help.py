"""A rule's explanation and examples, for the terminal, the docs and SARIF."""

import textwrap
from collections.abc import Iterator, Mapping

from robotslint._rules.model import Example, LintRule
from robotslint._wording import shorten


def files_of(example: Example) -> Mapping[str, str]:
    return {"robots.txt": example} if isinstance(example, str) else example


def _listings(rule: LintRule) -> Iterator[tuple[str, str]]:
    for verdict, example in (("Bad", rule.bad), ("Good", rule.good)):
        for name, text in files_of(example).items():
            title = verdict if isinstance(example, str) else f"{verdict}, {name}"
            yield title, "\n".join(map(shorten, text.rstrip("\n").split("\n")))


def as_text(rule: LintRule) -> str:
    parts = [f"{rule.name} ({rule.severity}): {rule.summary}", textwrap.fill(rule.explanation, 80)]
    parts += [f"{title}:\n{textwrap.indent(text, '    ')}" for title, text in _listings(rule)]
    return "\n\n".join(parts) + "\n"


def as_markdown(rule: LintRule) -> str:
    parts = [
        f"**{rule.severity}**: {rule.summary}",
        textwrap.fill(rule.explanation, 100, break_on_hyphens=False),
    ]
    parts += [f"{title}:\n\n```text\n{text}\n```" for title, text in _listings(rule)]
    return "\n\n".join(parts) + "\n"
