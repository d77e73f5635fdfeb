"""What may be typed next."""

import re
from collections.abc import Mapping

from robotslint._core.messages import Joined, Message
from robotslint._inputs.expect_file import VERDICTS
from robotslint._matching import crawlers
from robotslint._matching.policy import Policy
from robotslint._matching.preferences import stated_by
from robotslint._syntax.directives import PURPOSES, spelling
from robotslint._syntax.preferences import USES, values_of

# The length of the typed text to replace, and each candidate with a word on it.
Completions = tuple[int, Mapping[str, Message]]
_NOTHING: Completions = (0, {})


def _crawlers() -> dict[str, Message]:
    return {"*": Message("This stands for all crawlers without a group of their own.")} | {
        crawler.name: Joined(": ", [crawler.operator, crawlers.PURPOSES[crawler.purpose]])
        for crawler in crawlers.table().values()
        if not crawler.successor
    }


def _statements(directive: str) -> dict[str, Message]:
    texts = [
        f"{label}={value}" for label in USES[directive] for value in values_of(directive, label)
    ]
    lines = Policy("".join(f"{directive}: {text}\n" for text in texts)).tree.lines
    return {text: stated_by(line)[0].meaning for text, line in zip(texts, lines, strict=False)}


def in_robots_txt(before: str) -> Completions:
    key, colon, value = before.lstrip("\ufeff \t").partition(":")
    if "#" in before:
        return _NOTHING
    if not colon:
        return len(key), {f"{name}: ": purpose for name, purpose in PURPOSES.items()}
    directive = spelling(key.strip())
    if directive in USES:
        typed = re.split(r"[ \t,]", value)[-1]
        return _NOTHING if typed.startswith("/") else (len(typed), _statements(directive))
    return (len(value.lstrip()), _crawlers()) if directive == "User-agent" else _NOTHING


def in_expect_file(before: str) -> Completions:
    *earlier, typed = re.split(r"[\s,]+", before.lstrip("\ufeff \t"))
    if re.search(r"(^|\s)#", before) or typed.startswith("/"):
        return _NOTHING
    if not any(word.lower() in VERDICTS for word in earlier):
        return len(typed), {
            "allowed": Message("Crawlers may fetch it."),
            "blocked": Message("Crawlers may not fetch it."),
        }
    if len(earlier) < 2:
        return _NOTHING
    categories = {f"@{name}": what for name, what in crawlers.PURPOSES.items()}
    categories[crawlers.ALL] = Message("This stands for every crawler.")
    names = {f'"{name}"' if " " in name else name: note for name, note in _crawlers().items()}
    return len(typed), categories | names
