"""From text to the AST. The only module that imports Lark."""

import pkgutil
import re
from functools import cache, lru_cache
from typing import Any, cast

from lark import Lark, Token, Transformer

from robotslint._core.limits import GOOGLE_FILE_BYTES, GOOGLE_LINE_BYTES
from robotslint._core.source import LINE_END, Span, decode, encode
from robotslint._syntax.tree import Kind, Line, Tree, Word

# Google knows a key by how it starts, and forgives these misspellings.
_KEY = re.compile(
    "(?P<AGENT>user[- ]?agent)|(?P<ALLOW>allow)|(?P<SITEMAP>site-?map)"
    "|(?P<DISALLOW>diss?all?ow|diasllow|disallaw)",
    re.IGNORECASE | re.ASCII,
)
_MOST_BYTES_IN_A_CHARACTER = 4

# Kind, key, its start, whether a colon follows, value, its start.
_Content = tuple[Kind, str, int, bool, str, int]


@lru_cache(maxsize=256)
def _kind(key: str) -> Kind:
    match = _KEY.match(key)
    return Kind[cast(str, match.lastgroup)] if match else Kind.OTHER


def _start(token: Token) -> int:
    return token.start_pos or 0


def _content(kind: Kind, tokens: list[Token], has_colon: bool) -> _Content:
    key = tokens[0]
    if len(tokens) == 1:
        return kind, key.value, _start(key), has_colon, "", _start(key) + len(key)
    return kind, key.value, _start(key), has_colon, tokens[1].value, _start(tokens[1])


class _RobotsNodes(Transformer[Token, list[Any]]):
    def directive(self, tokens: list[Token]) -> _Content:
        return _content(_kind(tokens[0].value), tokens, has_colon=True)

    def guess(self, tokens: list[Token]) -> _Content:
        return _content(_kind(tokens[0].value), tokens, has_colon=False)

    def junk(self, tokens: list[Token]) -> _Content:
        return _content(Kind.JUNK, tokens, has_colon=False)

    def line(self, parts: list[Any]) -> list[Any]:
        return parts

    start = line


class _ExpectNodes(Transformer[Token, list[list[Word]]]):
    def line(self, tokens: list[Token]) -> list[Word]:
        return [
            Word(
                token.removesuffix(",")[1:-1] if token.type == "QUOTED" else token.value,
                Span(_start(token), _start(token) + len(token)),
                quoted=token.type == "QUOTED",
            )
            for token in tokens
        ]

    def start(self, lines: list[list[Word]]) -> list[list[Word]]:
        return [words for words in lines if words]


class _PreferenceNodes(Transformer[Token, list[Any]]):
    def statement(self, tokens: list[Token]) -> list[Word]:
        return [Word(each.value, Span(_start(each), _start(each) + len(each))) for each in tokens]

    def preferences(self, parts: list[Any]) -> list[Any]:
        has_path = bool(parts) and isinstance(parts[0], Token)
        return [parts[0].value if has_path else "", parts[has_path:]]

    def license(self, tokens: list[Token]) -> bool:
        return bool(tokens) and tokens[0].type == "FULL_URL"


@cache
def _lark(name: str) -> Lark:
    # Never cache=True: it unpickles a file that any user of the machine can plant.
    grammar = cast(bytes, pkgutil.get_data("robotslint.grammar", f"{name}.lark")).decode()
    if name == "preferences":
        starts = ["preferences", "license"]
        return Lark(grammar, parser="lalr", transformer=_PreferenceNodes(), start=starts)
    nodes = _RobotsNodes() if name == "robots" else _ExpectNodes()
    return Lark(grammar, parser="lalr", transformer=nodes)


def parse_preferences(value: str) -> tuple[str, list[list[Word]]]:
    """The path, and each statement's label, equals sign and value, as far as it has them."""
    path, statements = cast(list[Any], _lark("preferences").parse(value, "preferences"))
    return path, statements


def is_license_url(value: str) -> bool:
    return cast(bool, _lark("preferences").parse(value, "license"))


def parse_expect(text: str) -> list[list[Word]]:
    """The words of each line that has any."""
    return cast(list[list[Word]], _lark("expect").parse(text))


def parse_robots(text: str) -> Tree:
    data = encode(text)
    cut_at = None
    parsed_end = len(text)
    if len(data) > GOOGLE_FILE_BYTES:
        cut_at = len(data[:GOOGLE_FILE_BYTES].decode("utf-8", "surrogateescape"))
        # A character that the cut splits has just been counted once for each of its bytes.
        while len(encode(text[:cut_at])) > GOOGLE_FILE_BYTES:
            cut_at -= 1
        line_end = LINE_END.search(text, cut_at - (text[cut_at - 1 : cut_at + 1] == "\r\n"))
        parsed_end = line_end.end() if line_end else len(text)

    bom, lines = _parse_lines(text[:parsed_end])
    for index, line in enumerate(lines):
        if len(line.text) * _MOST_BYTES_IN_A_CHARACTER > GOOGLE_LINE_BYTES:
            lines[index] = _cut(line, GOOGLE_LINE_BYTES)
    if cut_at is not None:
        room = GOOGLE_FILE_BYTES - len(encode(text[: lines[-1].start]))
        lines[-1] = _cut(lines[-1], min(room, GOOGLE_LINE_BYTES))
    return Tree(bom, tuple(lines), text[parsed_end:], cut_at)


def _parse_lines(text: str) -> tuple[str, list[Line]]:
    nodes = cast(list[Any], _lark("robots").parse(text))
    bom = nodes.pop(0).value if isinstance(nodes[0], Token) else ""
    nodes.append(None)
    lines: list[Line] = []
    start = len(bom)
    for parts, eol_token in zip(nodes[::2], nodes[1::2], strict=True):
        eol, end = (eol_token.value, eol_token.start_pos) if eol_token else ("", len(text))
        if not eol and start == end:
            break
        comment = parts.pop().value if parts and isinstance(parts[-1], Token) else ""
        at = end - len(comment)
        content: _Content = parts[0] if parts else (Kind.BLANK, "", at, False, "", at)
        lines.append(Line(len(lines) + 1, start, text[start:end], eol, *content, comment, at))
        start = end + len(eol)
    return bom, lines


def _cut(line: Line, room: int) -> Line:
    """Read the bytes that Google keeps of a line as if they were all of it."""
    data = encode(line.text)
    if len(data) <= room:
        return line
    # The first line end keeps a BOM in this line from passing for the file's own.
    kept = _parse_lines(f"\n{decode(data[:room])}\n")[1][1]
    shift = line.start - kept.start
    return kept._replace(
        number=line.number,
        start=line.start,
        text=line.text,
        eol=line.eol,
        key_start=kept.key_start + shift,
        value_start=kept.value_start + shift,
        comment_start=min(kept.comment_start + shift, line.end),
        is_cut=True,
    )
