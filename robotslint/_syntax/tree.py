"""The AST of a robots.txt. It prints back byte for byte."""

from enum import Enum
from typing import NamedTuple

from robotslint._core.source import Span, encode

WHITE_SPACE = " \t\v\f"


class Kind(Enum):
    """What Google takes a line for. The four that it obeys carry their right spelling."""

    AGENT = "User-agent"
    ALLOW = "Allow"
    DISALLOW = "Disallow"
    SITEMAP = "Sitemap"
    OTHER = "another key and value"
    JUNK = "text that is no directive"
    BLANK = "white space or a comment"


class Line(NamedTuple):
    """One line. On junk, `key` is all of the text; on a cut line, the parts are what is kept."""

    number: int
    start: int
    text: str
    eol: str
    kind: Kind
    key: str
    key_start: int
    has_colon: bool
    value: str
    value_start: int
    comment: str
    comment_start: int
    is_cut: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def next_start(self) -> int:
        return self.end + len(self.eol)

    @property
    def key_span(self) -> Span:
        return Span(self.key_start, min(self.key_start + len(self.key), self.end))

    @property
    def value_span(self) -> Span:
        """The value, or all of the directive if it has none."""
        if not self.value:
            return self.content_span
        return Span(self.value_start, min(self.value_start + len(self.value), self.end))

    @property
    def content(self) -> str:
        """The line without its comment and the white space around it."""
        inside = self.text[self.key_start - self.start : self.comment_start - self.start]
        return inside.rstrip(WHITE_SPACE)

    @property
    def content_span(self) -> Span:
        return Span(self.key_start, self.key_start + len(self.content))

    @property
    def is_rule(self) -> bool:
        return self.kind is Kind.DISALLOW or self.kind is Kind.ALLOW

    @property
    def is_empty(self) -> bool:
        return self.kind is Kind.BLANK and not self.comment and not self.is_cut

    @property
    def is_comment(self) -> bool:
        return self.kind is Kind.BLANK and bool(self.comment)


class Tree(NamedTuple):
    """A file. Lines past Google's 500 KiB stay unparsed in `unread`, which bounds all work."""

    bom: str
    lines: tuple[Line, ...]
    unread: str = ""
    # Where Google stops reading, if that is before the end.
    cut_at: int | None = None

    @property
    def newline(self) -> str:
        """The line end for lines that we add."""
        return (self.lines and self.lines[0].eol) or "\n"

    def between(self, first: Line, last: Line) -> tuple[Line, ...]:
        return self.lines[first.number : last.number - 1]

    def top_of(self, line: Line) -> Line:
        """The first of the comment lines that stand right above a line, or the line itself."""
        while line.number > 1 and self.lines[line.number - 2].is_comment:
            line = self.lines[line.number - 2]
        return line

    def __str__(self) -> str:
        return "".join([self.bom, *(line.text + line.eol for line in self.lines), self.unread])

    def __bytes__(self) -> bytes:
        return encode(str(self))


class Word(NamedTuple):
    """A word of a preference, or of an expect file without its quotes."""

    text: str
    span: Span
    quoted: bool = False
