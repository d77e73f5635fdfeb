"""The directives in use, besides what Google's parser makes of a key."""

import re
from functools import lru_cache

from robotslint._spelling import squash, within_edits
from robotslint._syntax import Kind, Line

PURPOSES = {
    "User-agent": "Names the crawler that the rules below are for, or * for all others.",
    "Disallow": "URLs that start with this path may not be fetched.",
    "Allow": "An exception to a Disallow: the longer path wins, and Allow wins a tie.",
    "Sitemap": "The full URL of a sitemap.",
    "Crawl-delay": "Seconds between requests. Bing reads it; Google does not.",
    "Content-Signal": "How content may be used, such as search=yes, ai-train=no.",
    "Content-Usage": "How content may be used, such as train-ai=n (an IETF draft).",
    "License": "The full URL of an RSL licence.",
    "Clean-param": "Query parameters that Yandex should disregard.",
    "Host": "The main mirror. Yandex used to read it.",
    "Request-rate": "Pages for a length of time, such as 10/1m.",
    "Visit-time": "The hours for crawling, as HHMM-HHMM in UTC.",
    "Schemamap": "The full URL of a schema map.",
    "Agentmap": "The full URL of an agent map.",
}
UNSUPPORTED = ("Noindex", "Nofollow")
# Besides Allow and Disallow, these speak to the crawlers that are named above them.
PER_GROUP = {"Crawl-delay", "Content-Signal", "Content-Usage", "Request-rate", "Visit-time"}
_SPELLINGS = {name.lower(): name for name in (*PURPOSES, *UNSUPPORTED)}


def spelling(key: str) -> str | None:
    """The usual letter case of a known directive."""
    return _SPELLINGS.get(key.lower()) if key.isascii() else None


@lru_cache(maxsize=256)
def near_misses(key: str) -> tuple[str, ...]:
    """The known directives that a key may be a typo of, nearest first."""
    typed = squash(key)
    return tuple(
        dict.fromkeys(
            name
            for edits in range(3)
            for name in _SPELLINGS.values()
            if edits <= _tolerance(typed, squash(name)) and within_edits(typed, squash(name), edits)
        )
    )


def _tolerance(typed: str, name: str) -> int:
    # Keeps "Post" from being a typo of Host, and "Index" of Noindex.
    return (len(name) > 4) + (typed[:1] == name[0] and len(name) != 5)


def looks_like_agent(line: Line) -> bool:
    """Whether a line was meant as a User-agent line, whatever Google makes of it."""
    if line.kind is not Kind.OTHER and line.kind is not Kind.JUNK:
        return line.kind is Kind.AGENT
    letters = re.sub("[^a-z]", "", line.key[:40].lower())
    return letters.startswith("useragent") or "User-agent" in near_misses(letters)
