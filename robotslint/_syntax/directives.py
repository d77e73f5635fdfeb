"""The directives in use, besides what Google's parser makes of a key."""

import re
from functools import lru_cache

from robotslint._core.messages import Message
from robotslint._core.spelling import within_edits, without_separators
from robotslint._syntax.tree import Kind, Line

PURPOSES = {
    "User-agent": Message(
        "This names the crawler that the rules below are for. A * stands for all others."
    ),
    "Disallow": Message("Crawlers may not fetch URLs that start with this path."),
    "Allow": Message(
        "This makes an exception to a Disallow. The longer path wins, and Allow wins a tie."
    ),
    "Sitemap": Message("This gives the full URL of a sitemap."),
    "Crawl-delay": Message(
        "This gives the seconds to wait between requests. Bing reads it, but Google does not."
    ),
    "Content-Signal": Message("This says how content may be used, as in search=yes, ai-train=no."),
    "Content-Usage": Message(
        "This says how content may be used, as in train-ai=n. It is an IETF draft."
    ),
    "License": Message("This gives the full URL of an RSL licence."),
    "Clean-param": Message("This names query parameters that Yandex should disregard."),
    "Host": Message("This names the site's main host. Yandex used to read it."),
    "Request-rate": Message("This gives the pages to fetch in a length of time, such as 10/1m."),
    "Visit-time": Message("This gives the hours for crawling, as HHMM-HHMM in UTC."),
    "Schemamap": Message("This gives the full URL of a schema map."),
    "Agentmap": Message("This gives the full URL of an agent map."),
}
UNSUPPORTED = ("Noindex", "Nofollow")
# Besides Allow and Disallow, these speak to the crawlers that are named above them.
PER_GROUP = {"Crawl-delay", "Content-Signal", "Content-Usage", "Request-rate", "Visit-time"}
SIGNAL, USAGE, LICENSE = PREFERENCE_DIRECTIVES = ("Content-Signal", "Content-Usage", "License")
_SPELLINGS = {name.lower(): name for name in (*PURPOSES, *UNSUPPORTED)}


def spelling(key: str) -> str | None:
    """The usual letter case of a known directive."""
    return _SPELLINGS.get(key.lower()) if key.isascii() else None


def is_preference(line: Line) -> bool:
    """Whether a line says how content may be used."""
    return (
        line.kind is Kind.OTHER and line.has_colon and spelling(line.key) in PREFERENCE_DIRECTIVES
    )


@lru_cache(maxsize=256)
def near_misses(key: str) -> tuple[str, ...]:
    """The known directives that a key may be a typo of, nearest first."""
    typed = without_separators(key)
    return tuple(
        dict.fromkeys(
            name
            for edits in range(3)
            for name in _SPELLINGS.values()
            if edits <= _tolerance(typed, without_separators(name))
            and within_edits(typed, without_separators(name), edits)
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
