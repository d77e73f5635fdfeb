"""Keeping users' text from being obeyed by a CI log, a JSON reader or a Markdown page."""

import json
import re

from robotslint._wording import escape


def defuse(text: str) -> str:
    """Break up GitHub's workflow commands: "##[" anywhere, and "::" at the start of a line."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1\\:", text.replace("##[", "##\\["))


def to_json(value: object) -> str:
    # A lone surrogate, which stands for a byte that is not UTF-8, is not valid in JSON.
    text = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, indent=2, ensure_ascii=False))
    # Escapes keep the value, and work on any terminal.
    text = re.sub(r"[^\n -~]+", lambda match: json.dumps(match[0])[1:-1], text)
    return text.replace("\x7f", "\\u007f").replace("##[", "##\\u005b") + "\n"


def code_span(text: str) -> str:
    """Markdown that shows the text as it is."""
    text = escape(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
