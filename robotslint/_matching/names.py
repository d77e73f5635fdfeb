"""Crawlers' names, as files spell them and as users type them."""

import re

from robotslint._core.errors import InvalidValue
from robotslint._core.messages import Message
from robotslint._core.wording import quote
from robotslint._syntax.tree import WHITE_SPACE

STAR = "*"
_TOKEN = re.compile(r"[A-Za-z_-]*")
_NAME = re.compile(r"[^/,;|(*]*")
_STAR = re.compile(r"\*(?![^ \t\v\f])")


def fold(name: str) -> str:
    """Lower case in ASCII only, as crawlers compare names."""
    return name.lower() if name.isascii() else re.sub("[A-Z]+", lambda m: m[0].lower(), name)


def token_of(value: str) -> str:
    """What Google reads of a User-agent value: "MJ" of "MJ12bot"."""
    return STAR if _STAR.match(value) else _TOKEN.findall(value)[0]


def name_of(value: str) -> str:
    """The whole name in a User-agent value, without a version: "MJ12bot" of "MJ12bot/1.4"."""
    return STAR if _STAR.match(value) else _NAME.findall(value)[0].rstrip(WHITE_SPACE)


def is_token(name: str) -> bool:
    return _TOKEN.fullmatch(name) is not None


def typed_name(agent: str) -> str:
    """The crawler that a user means. Raises ValueError for what cannot be one crawler's name."""
    agent = agent.strip(WHITE_SPACE)
    if "(" in agent or re.match(r"[^/]+/\S*\s", agent):
        inner = re.search(r"(?i)[\w-]{0,40}(bot|spider|crawler)[\w-]{0,40}", agent[:1000])
        raise InvalidValue(
            Message(
                "{agent} is a whole User-Agent header. Give only the crawler's name, such as "
                "{name}.",
                agent=quote(agent),
                name=quote(inner[0] if inner else "Googlebot"),
            )
        )
    name = name_of(agent)
    if not name or agent[len(name) : len(name) + 1] not in ("", "/") or name.startswith("@"):
        raise InvalidValue(
            Message(
                '{agent} is not the name of one crawler. Write a name such as "Googlebot", or *.',
                agent=quote(agent),
            )
        )
    return name
