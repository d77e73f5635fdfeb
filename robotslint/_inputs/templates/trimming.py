"""The white space that each engine removes around a tag."""

import re

from robotslint._core.source import BOM, LINE_END, Span
from robotslint._inputs.templates.dialects import Dialect

_BLANKS = " \t"
_SPACE = " \t\r\n"
_NEWLINE = re.compile(r"\r?\n")
_BLANKS_AND_LINE_END = re.compile(r"[ \t]*(\r?\n)?")
_REST_OF_LINE = re.compile(r"[ \t]*(\r?\n|\Z)")
_BLANK_REST_OF_LINE = re.compile(r"[ \t]*\r?\n")
_ALL_SPACE = re.compile(r"[ \t\r\n]*")


def reach(text: str, span: Span, dialect: Dialect, prints: bool) -> Span:
    """A tag and the white space that goes with it."""
    opener = text[span.start : span.start + 2]
    if opener[0] == "$" or opener == "{$":
        return span
    before, after = text[span.start + 2], text[span.end - 3]
    indentation = _back_over(_BLANKS, text, span.start)
    starts_line = text[indentation - 1 : indentation] in ("", "\n", BOM)
    rest_of_line = _REST_OF_LINE.match(text, span.end)
    whole_line = Span(indentation, rest_of_line.end()) if starts_line and rest_of_line else None
    start, skipped = span.start, None
    if opener != "<%":
        is_statement = opener != "{{"
        # Twig's ~ leaves line ends alone, but that of Handlebars does not.
        markers = "-~" if dialect.is_handlebars and not is_statement else "-"
        is_dropped = dialect.is_handlebars and not (is_statement or prints) and whole_line
        if before in markers:
            start = _back_over(_SPACE, text, start)
        elif is_dropped or (is_statement and dialect.lstrip_blocks and starts_line):
            start = start if before == "+" else indentation
        if after in markers and not text.startswith("--}}", span.end - 4):
            skipped = _ALL_SPACE
        elif is_dropped:
            skipped = _REST_OF_LINE
        elif is_statement and dialect.trim_blocks and after not in "+~":
            skipped = LINE_END
    elif dialect.is_ejs:
        start = indentation if before == "_" else start
        skipped = {"_": _BLANKS_AND_LINE_END, "-": _NEWLINE}.get(after)
    elif dialect.is_rails and before != "=":
        return whole_line if whole_line and text[whole_line.end - 1] == "\n" else span
    elif dialect.is_rails:
        skipped = _BLANK_REST_OF_LINE if after == "-" else None
    else:
        if before == "-" and (starts_line or text.endswith("%>", 0, indentation)):
            start = indentation
        skipped = _NEWLINE if after == "-" else None
    match = skipped and skipped.match(text, span.end)
    return Span(start, match.end() if match else span.end)


def _back_over(characters: str, text: str, position: int) -> int:
    while position and text[position - 1] in characters:
        position -= 1
    return position
