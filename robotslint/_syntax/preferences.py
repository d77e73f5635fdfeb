"""Content-Signal and Content-Usage lines, and which of their statements a reader keeps."""

import re
from typing import NamedTuple

from robotslint._core.source import Span
from robotslint._syntax.directives import SIGNAL, USAGE, spelling
from robotslint._syntax.parser import parse_preferences
from robotslint._syntax.tree import Line

# Each directive's labels, with the use that they stand for. A use has Content-Signal's name.
USES = {
    SIGNAL: {"search": "search", "ai-input": "ai-input", "ai-train": "ai-train", "use": "use"},
    USAGE: {"search": "search", "ai-use": "ai-input", "train-ai": "ai-train"},
}
# Each directive's word for refusing a use, and for permitting it.
ANSWERS = {SIGNAL: ("no", "yes"), USAGE: ("n", "y")}
USE_LEVELS = ("immediate", "reference", "full")

# Content-Usage is a dictionary of RFC 9651, in which any error voids the whole.
_KEY = r"[a-z*][a-z0-9_.*-]*+"
_ITEM = (
    r"""(?:[-@]?[0-9.]++|%?"(?:[^"\\]|\\.)*+"|[A-Za-z*][\w!$%&'*+.^`|~:/-]*+|:[\w+/=]*+:|\?[01])"""
)
_MEMBER = rf"{_KEY}(?:=(?:{_ITEM}|\([^()]*+\)))?(?:; *{_KEY}(?:={_ITEM})?)*+"
_DICTIONARY = re.compile(rf"(?:{_MEMBER}(?:[ \t]*,[ \t]*{_MEMBER})*+)?", re.ASCII)


class Statement(NamedTuple):
    """A label and its value, such as ai-train=no, as it is written. Parts it lacks are empty."""

    # What stands between it and the statement before. None for the first.
    separator: str | None
    label: str
    equals: str
    value: str
    span: Span

    @property
    def label_span(self) -> Span:
        return Span(self.span.start, self.span.start + len(self.label))

    @property
    def value_span(self) -> Span:
        return Span(self.span.end - len(self.value), self.span.end)

    @property
    def text(self) -> str:
        return self.label + self.equals + self.value

    @property
    def is_separated(self) -> bool:
        return self.separator is None or "," in self.separator


class PreferenceLine(NamedTuple):
    line: Line
    directive: str
    path: str
    statements: list[Statement]

    @property
    def is_void(self) -> bool:
        """Whether the Content-Usage draft has its readers drop the whole line."""
        dictionary = self.line.value[len(self.path) :].lstrip(" \t")
        return self.directive == USAGE and not _DICTIONARY.fullmatch(dictionary)

    def kept(self) -> list[Statement]:
        """The statements that a reader can use, as far as it knows their labels."""
        if self.is_void:
            return []
        if self.directive == USAGE:
            # After a semicolon comes a parameter, and of two values for a label the last counts.
            last = {each.label: each for each in self.statements if each.is_separated}
            return [each for each in last.values() if each.value in ANSWERS[USAGE]]
        following = [each.is_separated for each in self.statements[1:]]
        return [
            each
            for each, is_ended in zip(self.statements, [*following, True], strict=False)
            if each.is_separated
            and is_ended
            and "=" in each.equals
            and each.value.lower() in values_of(SIGNAL, each.label.lower())
        ]


def values_of(directive: str, label: str) -> tuple[str, ...]:
    return USE_LEVELS if (directive, label) == (SIGNAL, "use") else ANSWERS[directive]


def label_for(directive: str, use: str) -> str | None:
    return next((label for label, each in USES[directive].items() if each == use), None)


def read_preferences(line: Line) -> PreferenceLine:
    path, parsed = parse_preferences(line.value)
    statements = []
    end: int | None = None
    for words in parsed:
        start = words[0].span.start
        separator = None if end is None else line.value[end:start]
        end = words[-1].span.end
        label, equals, value, *_ = *(word.text for word in words), "", ""
        span = Span(line.value_start + start, min(line.value_start + end, line.end))
        statements.append(Statement(separator, label, equals, value, span))
    return PreferenceLine(line, spelling(line.key) or "", path, statements)
