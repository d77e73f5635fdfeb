"""The URLs in a sitemap or a plain list."""

import gzip
import io
import zlib
from typing import NamedTuple
from xml.parsers import expat

from robotslint._core.errors import InvalidValue, cannot_read, not_utf8
from robotslint._core.limits import SITEMAP_BYTES, XML_DEPTH, check_size
from robotslint._core.messages import Message
from robotslint._core.source import LINE_END


class Sitemap(NamedTuple):
    urls: list[str]
    # An index lists sitemaps, not pages.
    is_index: bool = False


def read_sitemap(name: str, data: bytes) -> Sitemap:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(SITEMAP_BYTES + 1)
            check_size(
                len(data), Message("The unpacked content of {file}", file=name), SITEMAP_BYTES
            )
        data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
        if data.startswith(b"<"):
            return _XmlReader().read(data)
        lines = map(str.strip, LINE_END.split(data.decode()))
    except UnicodeDecodeError:
        raise not_utf8(name) from None
    except (OSError, EOFError, LookupError, ValueError, zlib.error, expat.ExpatError) as error:
        raise cannot_read(name, error) from None
    return Sitemap([line for line in lines if line and not line.startswith("#")])


class _XmlReader:
    def __init__(self) -> None:
        self._open: list[str] = []
        self._text: list[str] = []
        self._urls: list[str] = []
        self._root = ""

    def read(self, data: bytes) -> Sitemap:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text.append
        parser.EndElementHandler = self._end
        parser.Parse(data, True)
        return Sitemap(self._urls, is_index=self._root == "sitemapindex")

    def _refuse_doctype(self, *_: object) -> None:
        raise InvalidValue(
            Message("A sitemap must not have a DOCTYPE, and entities are not expanded.")
        )

    def _start(self, name: str, _: object) -> None:
        self._open.append(name.rpartition(" ")[2])
        self._root = self._open[0]
        self._text.clear()
        if len(self._open) > XML_DEPTH:
            raise InvalidValue(
                Message(
                    "Its elements are nested deeper than the limit of {limit}.", limit=XML_DEPTH
                )
            )

    def _end(self, _: str) -> None:
        # An image's or a video's loc stands deeper.
        if self._open[1:] in (["url", "loc"], ["sitemap", "loc"]):
            self._urls.append("".join(self._text).strip())
        self._open.pop()
