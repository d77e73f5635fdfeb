"""From a URL to the path that rules are matched against."""

import re
from urllib.parse import urlsplit

from robotslint._core.errors import InvalidValue
from robotslint._core.messages import Message
from robotslint._core.source import decode, encode
from robotslint._core.wording import quote

# Google's own way to find the path, which is not quite a URL parser's.
_PATH = re.compile(r"(?://)?(?:[^/?;]*://)?[^/?;]*")
_WEB_URL = re.compile(r"https?://[^/?#\s]", re.IGNORECASE)
# Most URLs: a path with nothing to encode or cut off, after a plain host or none.
_PLAIN_URL = re.compile(r'(?:https?://[a-z0-9.-]+)?(/[!"$&-~]*)')
_PLAIN_LINES = bytes([10, *b'!"$', *range(ord("&"), ord("~") + 1)])
_IN_PATTERN = re.compile(r"%[0-9a-fA-F]{2}|[^\x00-\x7f]+")
_IN_URL = re.compile(r"%[0-9a-fA-F]{2}|[^!-~]+")


def _percent_encoded(match: re.Match[str]) -> str:
    if match[0].startswith("%"):
        return match[0].upper()
    return "".join(f"%{byte:02X}" for byte in encode(decode(match[0])))


def normalise_pattern(value: str) -> str:
    """Encode what is not ASCII and put escapes in upper case. Spaces stay, as with Google."""
    return _IN_PATTERN.sub(_percent_encoded, value)


def normalise_path(path: str) -> str:
    """The path as a crawler requests it."""
    return _IN_URL.sub(_percent_encoded, path)


def strict_path(url: str) -> str:
    """The path as Google's open-source matcher takes it from a URL."""
    before = _PATH.findall(url)[0]
    if "#" in before:
        return "/"
    path = url[len(before) :].partition("#")[0].partition("\0")[0]
    return path if path.startswith("/") else "/" + path


def is_web_url(text: str) -> bool:
    return _WEB_URL.match(text) is not None


def host_of(url: str) -> str:
    """Empty if the URL has none, or is malformed."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def plain_paths(urls: list[str]) -> list[str] | None:
    """As `typed_path` for many URLs at once, if all are plain and start with the same host."""
    text = "\n" + "\n".join(urls)
    first = _PLAIN_URL.fullmatch(urls[0])
    if not first or not text.isascii() or text.encode().translate(None, _PLAIN_LINES):
        return None
    start = "\n" + urls[0][: first.start(1) + 1]
    if not text.count(start) == text.count("\n") == len(urls):
        return None
    return text.replace(start, "\n/")[1:].split("\n")


def typed_path(url: str) -> str:
    """The path that a crawler requests for a typed path or URL. Raises ValueError otherwise."""
    if plain := _PLAIN_URL.fullmatch(url):
        return plain[1]
    if url.startswith("/"):
        return normalise_path(url.partition("#")[0])
    if is_web_url(url):
        return strict_path(normalise_path(url))
    if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/|www\.", url):
        example = "https://" + url
    else:
        example = "/page" if ":" in url else "/" + url
    raise InvalidValue(
        Message(
            "{url} is neither a path nor a URL that starts with http or https. Write it like "
            "{example}.",
            url=quote(url),
            example=quote(example),
        )
    )
