"""Findings for people: the source, with the span underlined."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from robotslint._core.diagnostics import (
    ERROR,
    NOTE,
    SEVERITY_NAMES,
    WARNING,
    Diagnostic,
    Place,
    Severity,
)
from robotslint._core.messages import Joined, Message, Plural
from robotslint._core.wording import escape
from robotslint._reports import Report
from robotslint._reports.ci_log import escape_ci_commands

_STYLES = {ERROR: "1;31", WARNING: "1;33", NOTE: "1;36", "frame": "1;34", "message": "1"}
_EXCERPT_WIDTH = 100
_RELATED_SHOWN = 2
_MOST_OF_A_RULE = 5
_MOST_IN_A_FILE = 20


class _Painter:
    def __init__(self, color: bool) -> None:
        self._color = color

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._color else text


def render(report: Report) -> str:
    paint = _Painter(report.color)
    lines: list[str] = []
    for name, of_file in groupby(report.diagnostics, lambda each: each.place.source.name):
        lines += _file(name, list(of_file), paint)
    return "\n".join([*lines, *(escape(str(each)) for each in _summary(report))]) + "\n"


def _file(name: str, diagnostics: list[Diagnostic], paint: _Painter) -> Iterator[str]:
    # By severity too, so that a rule's notes cannot crowd out its errors.
    totals = Counter((diagnostic.rule, diagnostic.severity) for diagnostic in diagnostics)
    quota = max(1, min(_MOST_OF_A_RULE, _MOST_IN_A_FILE // len(totals)))
    shown: Counter[tuple[str, str]] = Counter()
    for diagnostic in diagnostics:
        shown[diagnostic.rule, diagnostic.severity] += 1
        if shown[diagnostic.rule, diagnostic.severity] <= quota:
            yield from _finding(diagnostic, paint)
    hidden = [
        Plural(
            "{count} more {rule} finding in {file} is not shown.",
            "{count} more {rule} findings in {file} are not shown.",
            total - quota,
            rule=rule,
            file=escape(name),
        )
        for (rule, _), total in totals.items()
        if total > quota
    ]
    if hidden:
        yield from map(str, hidden)
        yield str(Message('"--format concise" lists them all.'))
        yield ""


def _finding(diagnostic: Diagnostic, paint: _Painter) -> Iterator[str]:
    primary, severity = diagnostic.place, diagnostic.severity
    yield paint(severity, f"{SEVERITY_NAMES[severity]}[{diagnostic.rule}]") + paint(
        "message", f": {escape(diagnostic.message)}"
    )
    places = [primary, *diagnostic.related[:_RELATED_SHOWN]]
    margin = " " * max(len(str(place.start[0])) for place in places)
    bar = paint("frame", f"{margin} |")
    places.sort(key=lambda place: (place.source is not primary.source, place.span.start))
    for source, group in groupby(places, lambda place: place.source):
        of_source = list(group)
        line, column = (primary if source is primary.source else of_source[0]).start
        yield f"{paint('frame', margin + '-->')} {escape(source.name)}:{line}:{column}"
        yield bar
        previous = None
        for place in of_source:
            number = place.start[0]
            if previous and number > previous + 1:
                yield paint("frame", "...")
            previous = number
            before, marked, after = _excerpt(place)
            gutter = paint("frame", f"{number:{len(margin)}} |")
            mark, style = ("^", severity) if place is primary else ("-", "frame")
            underline = f"{mark * max(_width(marked), 1)} {place.label or ''}".rstrip()
            yield f"{gutter} {before}{marked}{after}".rstrip()
            yield f"{bar} {' ' * _width(before)}{paint(style, underline)}"
    advice = Message("help: {advice}", advice=escape(diagnostic.help))
    yield f"{paint('frame', margin + ' =')} {advice}"
    yield ""


def _excerpt(place: Place) -> list[str]:
    """The line before, in and after the span, cut to a readable length."""
    text = place.source.text
    start, end = place.source.line_span(place.start[0])
    first = max(place.span.start, start)
    left = start if first - start < _EXCERPT_WIDTH * 2 // 3 else first - _EXCERPT_WIDTH // 3
    right = min(end, left + _EXCERPT_WIDTH)
    last = max(min(place.span.end, right), first)
    parts = (
        "..." * (left > start) + text[left:first],
        text[first:last],
        text[last:right] + "..." * (right < end),
    )
    return [escape_ci_commands(escape(part.replace("\t", "    "))) for part in parts]


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(char) in ("Mn", "Me")
        else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def _summary(report: Report) -> Iterator[Message]:
    fixes = [diagnostic.fix for diagnostic in report.diagnostics if diagnostic.fix]
    if any(fix.safe for fix in fixes):
        yield Message('"--fix" can fix some of this. Add "--diff" to look first.')
    if unsafe := sum(not fix.safe for fix in fixes):
        yield Plural(
            '"--fix --unsafe-fixes" can fix {count} finding, which may change what crawlers can '
            'fetch. Add "--diff" to look first.',
            '"--fix --unsafe-fixes" can fix {count} findings, which may change what crawlers can '
            'fetch. Add "--diff" to look first.',
            unsafe,
        )
    yield from report.notices
    totals = Counter(diagnostic.severity for diagnostic in report.diagnostics)
    levels: dict[Severity, Message] = {
        ERROR: Plural("{count} error", "{count} errors", totals[ERROR]),
        WARNING: Plural("{count} warning", "{count} warnings", totals[WARNING]),
        NOTE: Plural("{count} note", "{count} notes", totals[NOTE]),
    }
    checked = {
        "files": Plural("{count} file", "{count} files", report.files),
        "assertions": Plural("{count} assertion", "{count} assertions", report.assertions),
    }
    if found := [counted for level, counted in levels.items() if totals[level]]:
        yield Message(
            "Checked {files} and {assertions}: {findings}.", findings=Joined(", ", found), **checked
        )
    else:
        yield Message("Checked {files} and {assertions}: no findings.", **checked)
