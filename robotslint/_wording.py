"""Putting users' text, lists and counts into messages."""

from collections.abc import Iterable, Sequence

_NAMED_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


def escape(text: str) -> str:
    """Spell out what a terminal would obey or hide: controls, bidi marks, stray bytes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _spell_out(char) for char in text)


def _spell_out(char: str) -> str:
    code = ord(char)
    if 0xDC80 <= code <= 0xDCFF:
        return f"\\x{code - 0xDC00:02x}"
    if code < 0x80:
        return _NAMED_ESCAPES.get(char, f"\\x{code:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def shorten(text: str, width: int = 100) -> str:
    return escape(text if len(text) <= width else text[: width - 3] + "...")


def quote(text: str) -> str:
    return f'"{shorten(text)}"'


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], most: int = 4) -> str:
    """Join items as in a sentence, counting those past `most`."""
    shown = [shorten(item) for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def crawler_listing(names: Sequence[str], most: int = 4) -> str:
    return listing(["any crawler under *" if name == "*" else name for name in names], most)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A clause that names the nearest choice, if one is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:100].lower(), list(choices), n=1, cutoff=0.5)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""
