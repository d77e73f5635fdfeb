"""Text with positions."""

import re
from bisect import bisect_right
from typing import NamedTuple

from robotslint._core.limits import check_size
from robotslint._core.messages import Message

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")
_UNNAMED = Message("The input")
# Surrogates that stand for no byte. Only a caller's str can hold them.
_STRAY_SURROGATE = r"[\ud800-\udc7f\udd00-\udfff]"


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes | str, name: str | Message = _UNNAMED) -> str:
    """Return text that encodes back to the same bytes, whether or not they are UTF-8."""
    check_size(len(data), name)
    if isinstance(data, str):
        data = encode(re.sub(_STRAY_SURROGATE, "\ufffd", data))
        check_size(len(data), name)
    return data.decode("utf-8", "surrogateescape")


class Span(NamedTuple):
    """Offsets in characters; the end is exclusive."""

    start: int
    end: int


class Source:
    """A named text. Lines and columns count from 1, and a leading BOM is no column."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self._starts = [1 if text.startswith(BOM) else 0]
        # Found on demand: most files have no finding, and a huge one has them near its top.
        self._later_starts = (match.end() for match in LINE_END.finditer(text))

    def position(self, offset: int) -> tuple[int, int]:
        while self._starts[-1] <= offset and self._find_next_line():
            pass
        line = max(bisect_right(self._starts, offset), 1)
        return line, max(offset - self._starts[line - 1], 0) + 1

    def line_span(self, line: int) -> Span:
        """The line without its end. Past the last line, the end of the text."""
        while len(self._starts) <= line and self._find_next_line():
            pass
        if line > len(self._starts):
            return Span(len(self.text), len(self.text))
        start = self._starts[line - 1]
        if line == len(self._starts):
            return Span(start, len(self.text))
        following = self._starts[line]
        return Span(start, following - (2 if self.text.endswith("\r\n", start, following) else 1))

    def line_text(self, line: int) -> str:
        start, end = self.line_span(line)
        return self.text[start:end]

    def _find_next_line(self) -> bool:
        start = next(self._later_starts, None)
        if start is not None:
            self._starts.append(start)
        return start is not None
