"""What may be typed next."""

import re

from robotslint._directives import PURPOSES
from robotslint._expect.assertions import VERDICTS
from robotslint._matching import crawlers

# The length of the typed text to replace, and each candidate with a word on it.
Completions = tuple[int, dict[str, str]]
_NOTHING: Completions = (0, {})


def _crawlers() -> dict[str, str]:
    return {"*": "every crawler with no group of its own"} | {
        crawler.name: f"{crawler.operator}: {crawlers.PURPOSES[crawler.purpose]}"
        for crawler in crawlers.table().values()
        if not crawler.successor
    }


def in_robots_txt(before: str) -> Completions:
    key, colon, value = before.lstrip("\ufeff \t").partition(":")
    if "#" in before:
        return _NOTHING
    if not colon:
        return len(key), {f"{name}: ": purpose for name, purpose in PURPOSES.items()}
    return (len(value.lstrip()), _crawlers()) if key.strip().lower() == "user-agent" else _NOTHING


def in_expect_file(before: str) -> Completions:
    *earlier, typed = re.split(r"[\s,]+", before.lstrip("\ufeff \t"))
    if re.search(r"(^|\s)#", before) or typed.startswith("/"):
        return _NOTHING
    if not any(word.lower() in VERDICTS for word in earlier):
        return len(typed), {"allowed": "may be fetched", "blocked": "may not be fetched"}
    if len(earlier) < 2:
        return _NOTHING
    categories = {f"@{name}": f"each that {what}" for name, what in crawlers.PURPOSES.items()}
    names = {f'"{name}"' if " " in name else name: note for name, note in _crawlers().items()}
    return len(typed), categories | names
