"""Putting users' text into Markdown."""

import re

from robotslint._core.wording import escape


def code_span(text: str) -> str:
    """Markdown that shows the text as it is."""
    text = escape(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"
