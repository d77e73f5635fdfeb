"""What the rules know of a built site. All URLs are paths on its own host."""

from typing import NamedTuple


class Page(NamedTuple):
    path: str
    noindex: bool
    assets: list[str]
    share_images: list[str]


class Site(NamedTuple):
    listed: list[str]
    pages: list[Page]
