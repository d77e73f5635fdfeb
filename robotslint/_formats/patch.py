"""An edit as a unified diff."""

import difflib
import re

from robotslint._wording import escape


def unified_diff(name: str, old: str, new: str) -> str:
    """A patch that applies, unless a line holds control characters, which are spelled out."""
    name = escape(name)
    lines = difflib.unified_diff(_lines(old), _lines(new), name, name)
    return "".join(map(_shown, lines))


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _shown(line: str) -> str:
    content = line.removesuffix("\n").removesuffix("\r") if line.endswith("\n") else line
    ending = line[len(content) :] or "\n\\ No newline at end of file\n"
    return re.sub("[^\t\ufeff]+", lambda match: escape(match[0]), content) + ending
