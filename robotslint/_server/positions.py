"""Between our offsets and the client's positions."""

from lsprotocol import types
from pygls.workspace import PositionCodec

from robotslint._core.diagnostics import Edit
from robotslint._core.source import Source, Span


class Positions:
    """Uses our own lines, since pygls also splits at form feeds and U+2028."""

    def __init__(self, codec: PositionCodec) -> None:
        self._codec = codec

    def range(self, source: Source, span: Span) -> types.Range:
        return types.Range(self._position(source, span.start), self._position(source, span.end))

    def edit(self, source: Source, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(source, Span(edit.start, edit.end)), edit.text)

    def rewrite(self, source: Source, text: str) -> list[types.TextEdit]:
        return [self.edit(source, Edit(0, len(source.text), text))] if text != source.text else []

    def offset(self, source: Source, position: types.Position) -> int:
        start = _line_start(source, position.line + 1)
        line = source.text[start : source.line_span(position.line + 1).end] + "\n"
        on_line = types.Position(0, position.character)
        column = self._codec.position_from_client_units([line], on_line).character
        return start + min(column, len(line) - 1)

    def _position(self, source: Source, offset: int) -> types.Position:
        line = source.position(offset)[0]
        before = source.text[_line_start(source, line) : offset]
        # A file that is not open may hold bytes that are not UTF-8.
        units = self._codec.client_num_units(before.encode(errors="replace").decode())
        return types.Position(line - 1, units)


def _line_start(source: Source, line: int) -> int:
    # To a client that sends a BOM, it is a character like any other.
    return 0 if line == 1 else source.line_span(line).start
