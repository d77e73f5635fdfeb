import gzip
import json
import os
import sys

import pytest
from support import posix_only, run, write

from robotslint._cli import terminal

ALL = "User-agent: *\n"
NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def sitemap(*urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>\n{url}\n</loc></{entry}>" for url in urls)
    return f'\ufeff<?xml version="1.0"?><{root} {NAMESPACE}>{entries}</{root}>'


@pytest.fixture
def site(cli):
    def invoke(robots):
        write({"site/robots.txt": robots})
        result = cli("check", "--site", "site", "--format", "json")
        assert result.code in (0, 1), result.err
        return [(f["rule"], f["line"], f["message"]) for f in json.loads(result.out)]

    return invoke


def test_a_site_built_by_mkdocs(site):
    noindex = '<meta name="robots" content="noindex">'
    write({"mkdocs.yml": "site_name: Shop\nsite_url: https://example.com/\n"})
    write({"docs/index.md": "# Home", "docs/guide/a.md": "# A", "docs/guide/b.md": "# B"})
    write({"docs/thanks.html": noindex, "docs/robots.txt": ALL + "Disallow: /admin/\n"})
    assert run("build", command=[sys.executable, "-m", "mkdocs"]).returncode == 0
    assert run("check", "--site", "site").stdout.endswith("no findings.\n")
    for path, rule, says in [
        (
            "/guide/",
            "site-page-blocked",
            '2 URLs that the sitemap lists: "/guide/a/" and "/guide/b/"',
        ),
        ("/css/", "site-asset-blocked", "/css/bootstrap.min.css"),
        ("/*.css$", "site-asset-blocked", "/css/bootstrap.min.css"),
        ("/thanks", "site-noindex-blocked", "/thanks.html"),
    ]:
        ((found, line, message),) = site(
            f"{ALL}Disallow: {path}\nSitemap: https://example.com/sitemap.xml.gz"
        )
        assert (found, line, says in message) == (rule, 2, True), message


def test_indexes_and_other_hosts(site, cli):
    maps = ["https://example.com/maps/index.xml", "https://example.com/maps/a%20b.xml.gz"]
    pages = sitemap("https://example.com/a/é?x=1&amp;y", "https://other.example/a/2")
    write({"site/maps/index.xml": sitemap(*maps, root="sitemapindex", entry="sitemap")})
    write({"site/maps/a b.xml.gz": gzip.compress(pages.encode())})
    ((_, _, message),) = site(f"{ALL}Disallow: /a/\nSitemap: {maps[0]}")
    assert message.endswith('1 URL that the sitemap lists: "/a/%C3%A9?x=1&y".')
    assert (
        cli("test", "site/robots.txt", "--urls", "site/maps/a b.xml.gz").out.count("by line 2") == 2
    )


def test_only_a_crawlable_pages_own_files_count(site):
    card = '<meta property="og:image" content="https://example.com/api/card?title=a&amp;b">'
    write(
        {
            "site/sitemap.xml": sitemap("https://example.com/"),
            "site/index.html": "<![x[ " + "]>" + card,
        }
    )
    write({"site/a.html": '<script src="https://cdn.example/api/a.js"></script><a href="/api/b">'})
    write({"site/api/index.html": '<script src="own.js"></script><script src="//[bad"></script>'})
    write({"site/b.html": '<meta name="robots" content="max-image-preview: none">'})
    ((rule, _, message),) = site(ALL + "Disallow: /api/\nDisallow: /b.html")
    assert rule == "site-asset-blocked"
    assert message.endswith('1 image that link previews of your pages use: "/api/card?title=a&b".')
    assert site(ALL + "Disallow: /api/\nAllow: /api/card") == []


@posix_only
def test_nothing_outside_the_folder_is_read(site):
    write({"secret.xml": sitemap("https://example.com/a/"), "site/index.html": ""})
    write({"secret.html": '<meta name="robots" content="noindex">'})
    os.symlink("../secret.xml", "site/link.xml")
    os.symlink("../secret.html", "site/a.html")
    os.mkfifo("site/fifo.html")
    names = ["../secret.xml", "%2e%2e/secret.xml", "link.xml", "%00", "x" * 5000]
    sitemaps = "".join(f"Sitemap: https://example.com/{name}\n" for name in names)
    found = site(f"{ALL}Disallow: /a/\nDisallow: /a.html\n{sitemaps}")
    assert [rule for rule, _, _ in found] == ["site-sitemap-missing"] * len(names)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><urlset>&b;</urlset>', "entities are not expanded"),
        ("<urlset><url>", "no element found"),
        (b"\x1f\x8bxx", "sitemap.xml"),
        ("<a>" * 200, "limit of 100"),
    ],
)
def test_a_broken_sitemap_is_named(content, cause, cli):
    write({"robots.txt": ALL, "sitemap.xml": content})
    result = cli("--site", ".")
    assert (result.code, cause in result.err) == (2, True)


def test_progress_shows_only_on_a_terminal(cli, monkeypatch):
    write({"robots.txt": ALL, "a.html": "", "b.html": ""})
    monkeypatch.setattr(terminal, "_SECONDS_BETWEEN_UPDATES", -1)
    assert cli("--site", ".").err == ""
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: True)
    assert "Reading pages: 1/2" in cli("--site", ".").err
