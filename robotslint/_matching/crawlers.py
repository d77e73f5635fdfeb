"""The table of known crawlers, from crawlers.json."""

import json
import pkgutil
import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, cast

from robotslint._matching.names import STAR, fold, name_of, typed_name
from robotslint._spelling import squash, within_edits
from robotslint._wording import listing, quote, suggestion

GOOGLEBOT = "Googlebot"
PURPOSES = {
    "search": "indexes pages for a search engine",
    "ai-training": "collects content to train AI models, or governs that use",
    "ai-search": "indexes pages for an AI search or answer service",
    "ai-user": "fetches a page when someone asks an AI assistant to",
    "ads": "checks pages for advertising",
    "seo": "collects links and audits sites for SEO tools",
    "social": "builds link previews",
    "archive": "archives the web",
    "other": "has another purpose",
}


class Crawler(NamedTuple):
    name: str
    operator: str
    purpose: str
    source: str
    source_is_operator: bool = False
    major: bool = False
    falls_back_to: Sequence[str] = ()
    obeys_star: bool = True
    may_ignore_rules: bool = False
    successor: str | None = None

    def remarks(self) -> list[str]:
        remarks = [
            self.falls_back_to and f"falls back to {listing(self.falls_back_to)}",
            not self.obeys_star and "ignores the * group",
            self.may_ignore_rules and "may ignore robots.txt",
            self.successor and f"replaced by {self.successor}",
        ]
        return [remark for remark in remarks if isinstance(remark, str)]


@cache
def table() -> dict[str, Crawler]:
    """Known crawlers, by their folded name without a version."""
    crawlers: dict[str, Crawler] = {}
    for row in json.loads(cast(bytes, pkgutil.get_data(__name__, "crawlers.json"))):
        crawlers.setdefault(fold(name_of(row["name"])), Crawler(**row))
    return crawlers


def known(name: str) -> Crawler | None:
    return table().get(fold(name))


@lru_cache(maxsize=1024)
def names_obeyed(name: str) -> tuple[str, ...]:
    """The folded names that a crawler looks for. It obeys only the first that a file has."""
    crawler = known(name)
    if crawler is None:
        return fold(name), STAR
    return fold(name), *map(fold, crawler.falls_back_to), *([STAR] if crawler.obeys_star else [])


def category(purpose: str) -> list[str]:
    """The crawlers of a category that are not retired."""
    if purpose not in PURPOSES:
        choices = [f"@{name}" for name in PURPOSES]
        hint = suggestion(f"@{purpose}", choices) or f"; the categories are {', '.join(choices)}"
        raise ValueError(f"{quote('@' + purpose)} is not a category{hint}")
    return [
        name_of(crawler.name)
        for crawler in table().values()
        if crawler.purpose == purpose and not crawler.successor
    ]


def expand(agents: Iterable[str]) -> list[str]:
    """The crawlers that typed names and @categories stand for, each once."""
    names: dict[str, str] = {}
    for agent in agents:
        for name in category(fold(agent[1:])) if agent.startswith("@") else [typed_name(agent)]:
            names.setdefault(fold(name), name)
    return list(names.values())


def disobedience(names: Iterable[str]) -> list[str]:
    """A sentence on those of the crawlers that may fetch what is blocked, if there are any."""
    exempt = [name for name in names if (crawler := known(name)) and crawler.may_ignore_rules]
    return [f"{listing(exempt, 10)} may ignore robots.txt for some fetches."] if exempt else []


@lru_cache(maxsize=4096)
def near_miss(name: str) -> str | None:
    """The known crawler that an unknown name is a typo of."""
    if known(name) or name.endswith("-"):
        return None
    typed = squash(name)
    candidates = _by_initial().get(typed[:1], [])
    return next((name_of(c.name) for right, c in candidates if _is_typo(typed, right, c)), None)


def did_you_mean(name: str, right: str) -> str:
    return f'{quote(name)} is no known crawler; did you mean "{right}"?'


@cache
def _by_initial() -> dict[str, list[tuple[str, Crawler]]]:
    index: dict[str, list[tuple[str, Crawler]]] = {}
    for name, crawler in table().items():
        # Obscure names have real neighbours that we do not know of.
        if crawler.purpose != "other" or crawler.source_is_operator:
            index.setdefault(squash(name)[0], []).append((squash(name), crawler))
    return index


def _is_typo(typed: str, name: str, crawler: Crawler) -> bool:
    if typed == name:
        return True
    is_next_version = typed.rstrip("0123456789") == name
    if len(name) < 5 or is_next_version or not within_edits(typed, name, 1):
        return False
    if len(typed) != len(name):
        return len(name) >= 7 or typed == name + "s" or _undoubled(typed) == _undoubled(name)
    # One wrong letter is often another crawler: msrbot and msnbot, Roverbot and rogerbot.
    return sorted(typed) == sorted(name) or len(name) >= 9 or crawler.major


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)
