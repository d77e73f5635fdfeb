"""Putting users' text into Markdown."""

import re

from robotslint._core.wording import escape

# Letters of any script, with the punctuation of prose around them.
_PLAIN_WORD = re.compile(r"""[("]?[^!-&(-+./:-@\[-`{-~]*[)"]?[.:;]?""")


def code_span(text: str) -> str:
    """Markdown that shows the text as it is."""
    text = escape(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def plain_text(sentence: str) -> str:
    """A sentence in which each word that could be markup, a link or a mention is set as code."""
    return re.sub(r'"([^"]+)"(?=[.,]?(?:\s|$))|\S+', _word, escape(sentence))


def _word(match: re.Match[str]) -> str:
    if match[1]:
        return code_span(match[1])
    return match[0] if _PLAIN_WORD.fullmatch(match[0]) else code_span(match[0])
