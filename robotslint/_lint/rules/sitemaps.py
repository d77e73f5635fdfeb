"""Sitemaps that crawlers cannot fetch."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from robotslint._core.diagnostics import ERROR, WARNING
from robotslint._core.messages import Message
from robotslint._core.source import Span
from robotslint._core.wording import quote
from robotslint._lint.model import File, Finding, Related, Stage, rule
from robotslint._matching.crawlers import GOOGLEBOT
from robotslint._matching.patterns import allows
from robotslint._matching.proofs.counterexamples import total_block
from robotslint._matching.urls import host_of, is_web_url, typed_path

_GOOD = "Sitemap: https://example.com/sitemap.xml\n"
_LOCAL_DOMAINS = (".localhost", ".local", ".localdomain", ".internal", ".test")


def _host(url: str) -> str:
    """Empty unless this is a well-formed http(s) URL."""
    return host_of(url) if is_web_url(url) else ""


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return f".{host}".rstrip(".").endswith(_LOCAL_DOMAINS)


@rule(
    "relative-sitemap",
    ERROR,
    Stage.VALUE,
    order=130,
    summary=Message("The sitemap is not a full http(s) URL."),
    why=Message(
        "Unlike a rule, a Sitemap line needs the scheme and the host, and takes one URL. The host "
        "may be another one than the site's."
    ),
    bad="Sitemap: /sitemap.xml\n",
    good=_GOOD,
    silent=["Sitemap: HTTPS://example.com:8443/s.xml?page=1"],
)
def relative_sitemap(file: File) -> Iterator[Finding]:
    for line in file.policy.sitemaps:
        value = line.value
        if _host(value) in ("", "http", "https"):
            is_path = re.match(r"/(?!/)", value)
            example = "https://example.com" + (value if is_path else "/sitemap.xml")
            yield Finding(
                line.value_span,
                Message(
                    "Crawlers may not find this sitemap, because {value} is not a full URL.",
                    value=quote(value),
                )
                if value
                else Message("This line names no sitemap."),
                Message(
                    "Write the full URL with your own host, as in {line}.",
                    line=quote("Sitemap: " + example),
                ),
                evidence=Span(line.value_start, line.value_start + 1) if is_path else None,
            )
        elif re.search(r"\shttps?://", value):
            yield Finding(
                line.value_span,
                Message(
                    "Crawlers find none of these sitemaps, because they read the whole line as "
                    "one URL."
                ),
                Message('Write one "Sitemap:" line for each URL.'),
            )


@rule(
    "sitemap-local",
    ERROR,
    Stage.VALUE,
    order=140,
    summary=Message("The sitemap is on localhost or a private address."),
    why=Message(
        "No crawler can reach it. A generator writes this when it is built without the site's "
        "public URL, or runs behind a proxy."
    ),
    bad="Sitemap: http://localhost:3000/sitemap.xml\n",
    good=_GOOD,
    silent=["Sitemap: https://localhost.example.net/s.xml"],
)
def sitemap_local(file: File) -> Iterator[Finding]:
    for line in file.policy.sitemaps:
        if _is_local(host := _host(line.value)):
            host_end = line.value_start + line.value.lower().find(host) + len(host)
            yield Finding(
                line.value_span,
                Message(
                    "Crawlers never get this sitemap, because they cannot reach {host}.",
                    host=quote(host),
                ),
                Message("Write the site's public address, or set it where this file is generated."),
                evidence=Span(line.value_start, host_end + 1),
            )


@rule(
    "sitemap-blocked",
    WARNING,
    Stage.VERDICTS,
    order=60,
    summary=Message("The file blocks its own sitemap for Googlebot."),
    why=Message(
        "Google fetches a sitemap only if its URL is allowed. The file cannot tell which host "
        "serves it, so this applies only if the sitemap is on the same one. The rule is silent "
        "when the whole site is blocked."
    ),
    bad="User-agent: *\nDisallow: /api/\n\nSitemap: https://example.com/api/sitemap.xml\n",
    good="User-agent: *\nDisallow: /api/\nAllow: /api/sitemap.xml\n\n"
    "Sitemap: https://example.com/api/sitemap.xml\n",
    silent=["User-agent: *\nDisallow: /a/\nSitemap: https://cdn.example.net/s.xml"],
)
def sitemap_blocked(file: File) -> Iterator[Finding]:
    rules = file.policy.rules_for(GOOGLEBOT)
    if not file.policy.sitemaps or total_block(rules, file.budget):
        return
    for line in file.policy.sitemaps:
        if not _host(line.value):
            continue
        path = typed_path(line.value)
        blocker = rules.deciding(path, file.budget)
        if blocker and not allows(blocker):
            # An Allow wins only if it is at least as long as the Disallow.
            exception = path + "*" * (len(blocker.pattern) - len(path))
            yield Finding(
                line.value_span,
                Message(
                    "If the sitemap {path} is on this site, Googlebot may not fetch it.",
                    path=quote(path),
                ),
                Message(
                    "Add {line} beside the rule that blocks it.", line=quote("Allow: " + exception)
                ),
                related=(Related(blocker.node.value_span, Message("This rule blocks it.")),),
            )
