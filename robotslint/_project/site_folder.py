"""From a folder of built files to the facts that the rules need. Nothing outside it is read."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from robotslint._core.errors import Failure, TooLarge
from robotslint._core.limits import PAGE_BYTES, SITEMAP_BYTES, SITEMAP_DEPTH
from robotslint._core.messages import Message
from robotslint._inputs.html import PageReader
from robotslint._inputs.site import Page, Site
from robotslint._inputs.sitemap import Sitemap, read_sitemap
from robotslint._matching.urls import host_of, is_web_url, typed_path
from robotslint._project import files

# The host that relative links resolve to. No real link has it.
_HERE = "site.invalid"
_KEPT_IN_A_PATH = "/!$&'()+,;=:@"


class SiteFolder:
    def __init__(self, folder: Path, warn: Callable[[Message], None]) -> None:
        if not folder.is_dir():
            raise Failure(
                Message(
                    "The site {folder} cannot be read, because it is not a directory.",
                    folder=folder,
                )
            )
        self._folder = folder
        self._real = Path(os.path.realpath(folder))
        self._warn = warn
        self._seen: set[str] = set()

    def read(self, sitemap_urls: list[str], progress: Callable[[int, int], None]) -> Site:
        defaults = [name for name in ("/sitemap.xml", "/sitemap.xml.gz") if self._file_at(name)]
        listed = [url for url in self._listed(sitemap_urls or defaults[:1], 0) if is_web_url(url)]
        counts = Counter(map(host_of, listed))
        # A sitemap may stand on a CDN and may list other hosts, so neither alone tells ours.
        hosts = counts.keys() & set(map(host_of, sitemap_urls))
        hosts = hosts or {host for host, _ in counts.most_common(1)}
        page_files = sorted(self._page_files())
        pages = []
        for done, path in enumerate(page_files):
            progress(done, len(page_files))
            pages.append(self._page(path, hosts or set(map(host_of, sitemap_urls))))
        return Site([typed_path(url) for url in listed if host_of(url) in hosts], pages)

    def urls_of(self, sitemap: Sitemap, depth: int = 0) -> Iterable[str]:
        """The pages of a sitemap, or of those that it lists."""
        return self._listed(sitemap.urls, depth + 1) if sitemap.is_index else sitemap.urls

    def _listed(self, sitemap_urls: list[str], depth: int) -> Iterator[str]:
        for url in sitemap_urls:
            path = self._file_at(url)
            if path is None:
                self._warn(
                    Message(
                        "The sitemap {url} was not read, because it is not in {folder}.",
                        url=url,
                        folder=self._folder,
                    )
                )
            elif (real := os.path.realpath(path)) not in self._seen:
                if depth > SITEMAP_DEPTH:
                    raise TooLarge(
                        Message(
                            "{file} is reached through more than the limit of {limit} indexes.",
                            file=path,
                            limit=SITEMAP_DEPTH,
                        )
                    )
                self._seen.add(real)
                sitemap = read_sitemap(str(path), files.read(path, SITEMAP_BYTES))
                yield from self.urls_of(sitemap, depth)

    def _file_at(self, url: str) -> Path | None:
        if not is_web_url(url) and not url.startswith("/"):
            return None
        name = unquote(typed_path(url).partition("?")[0], errors="surrogateescape")
        path = self._folder / name.lstrip("/")
        return path if "\0" not in name and self._contains(path) else None

    def _contains(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._real) and os.path.isfile(path)

    def _page_files(self) -> Iterator[Path]:
        for parent, _, names in os.walk(self._folder):
            paths = (
                Path(parent, name) for name in names if name.lower().endswith((".html", ".htm"))
            )
            yield from filter(self._contains, paths)

    def _page(self, file: Path, hosts: set[str]) -> Page:
        name = "/" + file.relative_to(self._folder).as_posix()
        if file.name in ("index.html", "index.htm"):
            name = name.removesuffix(file.name)
        path = quote(os.fsencode(name), safe=_KEPT_IN_A_PATH)
        reader = PageReader()
        reader.feed(files.read(file, PAGE_BYTES).decode("utf-8", "replace"))
        own_hosts = hosts or {host_of(reader.canonical)} - {""}

        def own_paths(links: list[str]) -> list[str]:
            paths = []
            for link in filter(None, links):
                try:
                    url = urljoin(urljoin(f"https://{_HERE}{path}", reader.base), link)
                except ValueError:
                    continue
                # With no word on the site's host, a file that is here is taken for its own.
                is_own = host_of(url) in (_HERE, *own_hosts) or (
                    not own_hosts and self._file_at(url)
                )
                if is_own and is_web_url(url):
                    paths.append(typed_path(url))
            return paths

        return Page(path, reader.noindex, own_paths(reader.assets), own_paths(reader.share_images))
