"""URLs as people type them, and examples that look like real ones."""

import re
import unicodedata
from urllib.parse import quote, unquote

from robotslint._matching.patterns import END, pieces_of

_ENCODED_TEXT = r"(?:%[89A-F][0-9A-F])+"
# Python calls these printable, but they show as nothing or as a space.
_INVISIBLE = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffd"
    "\U000e0100-\U000e01ef]"
)
_PARAMETER = r"[\w\[\].%-]*="
_QUERY_ENDINGS = {"=": "1", "?": "q=1", "&": "q=1"}


def readable_path(path: str) -> str:
    """A path with its letters decoded, such that a crawler requests the same URL for both.

    ASCII, whatever is invisible, and accents that a keyboard would write otherwise stay encoded.
    """

    def decoded(run: re.Match[str]) -> str:
        text = "".join(
            char
            if char.isprintable() and not re.match(_INVISIBLE, char)
            else quote(char, errors="surrogateescape")
            for char in unquote(run[0], errors="surrogateescape")
        )
        before = path[max(run.start() - 1, 0) : run.start()]
        return text if unicodedata.is_normalized("NFC", before + text) else run[0]

    return re.sub(_ENCODED_TEXT, decoded, path)


def lifelike_path(glob: str) -> str:
    """A path of a glob that a site might have: "/page?facet=1" of "/*facet=*"."""
    path, *pieces = pieces_of(glob)
    for piece in pieces:
        path += _filler(path, piece) + piece
    return path.removesuffix(END) + _QUERY_ENDINGS.get(path[-1:], "")


def _filler(before: str, after: str) -> str:
    """What a wildcard may stand for between two pieces of text."""
    if "?" in before:
        if re.match(_PARAMETER, after) and after[0] != "=":
            return "" if before[-1] in "?&" else "1&" if before[-1] == "=" else "&"
        return _QUERY_ENDINGS.get(before[-1], "")
    page = "page" if before.endswith("/") else ""
    if after[0] in "&=":
        return f"{page}?q=1" if after[0] == "&" else f"{page}?q"
    if re.match(_PARAMETER, after):
        return f"{page}?"
    return f"{page}-" if after[0].isalnum() or after[0] == "%" else page
