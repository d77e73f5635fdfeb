"""Findings for people: the source, with the span underlined."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from robotslint._diagnostics import ERROR, NOTE, WARNING, Diagnostic, Place
from robotslint._formats import Report
from robotslint._formats.safety import defuse
from robotslint._wording import count, escape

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
    return "\n".join([*lines, *_summary(report)]) + "\n"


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
        count(total - quota, f"more {rule} {severity}")
        for (rule, severity), total in totals.items()
        if total > quota
    ]
    if hidden:
        yield f"In {escape(name)}: {', '.join(hidden)} (--format concise lists all)."
        yield ""


def _finding(diagnostic: Diagnostic, paint: _Painter) -> Iterator[str]:
    primary, severity = diagnostic.place, diagnostic.severity
    yield paint(severity, f"{severity}[{diagnostic.rule}]") + paint(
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
            underline = f"{mark * max(_width(marked), 1)} {place.label}".rstrip()
            yield f"{gutter} {before}{marked}{after}".rstrip()
            yield f"{bar} {' ' * _width(before)}{paint(style, underline)}"
    yield f"{paint('frame', margin + ' =')} help: {escape(diagnostic.help)}"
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
    return [defuse(escape(part.replace("\t", "    "))) for part in parts]


def _width(text: str) -> int:
    return sum(
        0
        if unicodedata.category(char) in ("Mn", "Me")
        else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def _summary(report: Report) -> Iterator[str]:
    fixes = [diagnostic.fix for diagnostic in report.diagnostics if diagnostic.fix]
    if fixes:
        flags = "--fix" if all(fix.safe for fix in fixes) else "--fix --unsafe-fixes"
        yield f"{flags} may mend {count(len(fixes), 'finding')}; add --diff to look first."
    totals = Counter(diagnostic.severity for diagnostic in report.diagnostics)
    found = [count(totals[level], level) for level in (ERROR, WARNING, NOTE) if totals[level]]
    checked = f"{count(report.files, 'file')} and {count(report.assertions, 'assertion')}"
    yield f"Checked {checked}: {', '.join(found) or 'no findings'}."
