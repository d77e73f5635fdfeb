"""Lines whose key is missing, misspelled or read by nobody."""

import re
from collections.abc import Iterator

from robotslint._diagnostics import ERROR, WARNING
from robotslint._directives import UNSUPPORTED, near_misses, spelling
from robotslint._edits import replacement
from robotslint._matching.urls import is_web_url
from robotslint._rules.lines import is_invisible, orphaned_by
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._source import Span
from robotslint._spelling import within_edits
from robotslint._syntax import Kind, Line
from robotslint._wording import quote

_ADMIN = "User-agent: *\nDisallow: /admin/\n"
_KEY_LIKE = re.compile(r"[^\W\d][\w-]*(?: [\w-]+)?")
_SECONDS = re.compile(r"[0-9]+(\.[0-9]*)?|\.[0-9]+")


def _is_googles(line: Line) -> bool:
    return line.kind is not Kind.OTHER and line.kind is not Kind.JUNK


def _has_key(line: Line) -> bool:
    """False for prose, markup and a bare URL, which only happen to hold a colon."""
    return line.has_colon and bool(_KEY_LIKE.fullmatch(line.key)) and line.value[:2] != "//"


@rule(
    "missing-colon",
    WARNING,
    Stage.KEY,
    "A directive has no colon.",
    why="""Google guesses that a line of exactly two words is a key and a value. RFC 9309 has no
    such guess, so other crawlers may skip the line. If the value holds a colon of its own, as a
    URL does, Google splits the line there and misreads it too, which is an error.""",
    bad="User-agent: *\nDisallow /admin/\n",
    good=_ADMIN,
)
def missing_colon(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        parts = re.fullmatch(r"([^ \t]+)[ \t]+([^ \t:]+)(:[^ \t]*)?", line.content)
        if not parts or line.kind is Kind.JUNK:
            continue
        key = spelling(parts[1].rstrip(";="))
        if not key and _is_googles(line) and not line.has_colon and near_misses(line.key):
            key = line.kind.value
        if not key or (line.has_colon and not line.value):
            continue
        value = line.content[parts.start(2) :]
        if not _is_googles(line):
            effect = "crawlers skip this line"
        elif line.has_colon:
            effect = f"Google splits the line at the next one, and reads {quote(line.value)}"
        else:
            effect = "Google guesses what is meant, but other crawlers may skip this line"
        before_value = Span(line.key_start, line.key_start + parts.start(2))
        is_prose = line.is_rule and not value.startswith(("/", "*"))
        yield Finding(
            Span(line.key_start, line.key_start + parts.end(1)),
            f"with no colon after {quote(parts[1])}, {effect}",
            f"write {quote(f'{key}: {value}')}",
            ERROR if line.has_colon else WARNING,
            fix=None if is_prose else replacement("Add the colon", before_value, f"{key}: "),
            claims=(line.span if line.has_colon else line.key_span,),
        )


@rule(
    "misspelled-directive",
    ERROR,
    Stage.KEY,
    "The key is a near miss of a known directive.",
    why="""Crawlers skip a key that they do not know. Google forgives a few misspellings, and any
    key that merely starts like one of its own; that is a warning, since other crawlers need
    not.""",
    bad="User-agent: *\nDisalllow: /admin/\n",
    good=_ADMIN,
)
def misspelled_directive(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        if line.kind is Kind.JUNK or spelling(line.key):
            continue
        nearest = near_misses(line.key)
        if _is_googles(line):
            right = line.kind.value
            message = f"Google reads {quote(line.key)} as {right}, but other crawlers may skip it"
        elif nearest and (line.has_colon or line.value.startswith(("/", "*"))):
            right = nearest[0]
            message = f"crawlers skip this line, because {quote(line.key)} is no directive"
        else:
            continue
        could_be_either = right == "Allow" and within_edits(line.key.lower(), "disallow", 2)
        is_typo = right in nearest and not could_be_either
        yield Finding(
            line.key_span,
            message,
            f'write "{right}:"' + ("" if is_typo else " if that is meant, or else delete the line"),
            WARNING if _is_googles(line) else ERROR,
            fix=replacement(f"Write {right}", line.key_span, right) if is_typo else None,
            explains=() if _is_googles(line) else orphaned_by(file, line),
        )


@rule(
    "unsupported-directive",
    WARNING,
    Stage.KEY,
    "Noindex and Nofollow do nothing in a robots.txt.",
    why="""They were never official, and Google has ignored them since September 2019. Disallow
    does not remove a page from search either: it only stops the fetch. To remove a page, let it be
    crawled and give it a noindex meta tag or an X-Robots-Tag header.""",
    bad="User-agent: *\nDisallow: /admin/\nNoindex: /thanks\n",
    good=_ADMIN,
)
def unsupported_directive(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        key = spelling(line.key)
        if key in UNSUPPORTED and line.has_colon:
            yield Finding(
                line.key_span,
                f"no known crawler reads {key} in a robots.txt, so this line does nothing",
                f'put <meta name="robots" content="{key.lower()}"> in the page and let it be '
                "crawled; Disallow does not remove a page from search either",
            )


@rule(
    "unknown-directive",
    WARNING,
    Stage.KEY,
    "No known crawler reads the directive.",
    why="""Crawlers skip it, so it has no effect. Directives that some crawler or standard does
    use are not reported: Crawl-delay, Content-Signal, Content-Usage, License, Clean-param, Host,
    Request-rate, Visit-time, Schemamap and Agentmap.""",
    bad="User-agent: *\nDisallow: /admin/\nLLMs: https://example.com/llms.txt\n",
    good="User-agent: *\nDisallow: /admin/\n# LLMs: https://example.com/llms.txt\n",
)
def unknown_directive(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        if line.kind is Kind.OTHER and _has_key(line) and not spelling(line.key):
            is_sitemap = "sitemap" in line.key.lower() and is_web_url(line.value)
            yield Finding(
                line.key_span,
                f"no known crawler reads {quote(line.key)}, so this line does nothing",
                'write "Sitemap:" for every kind of sitemap'
                if is_sitemap
                else 'delete the line, or start it with "#" to keep it as a comment',
            )


@rule(
    "invalid-line",
    ERROR,
    Stage.KEY,
    "The line is no directive and no comment.",
    why="""Crawlers skip it without a word. A directive is a key, a colon and a value, and a comment
    starts with `#`.""",
    bad="User-agent: *\n/admin/\n",
    good=_ADMIN,
)
def invalid_line(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        is_directive = (
            _is_googles(line) or _has_key(line) or (line.has_colon and spelling(line.key))
        )
        if not is_directive and not is_invisible(line.content):
            above = file.tree.lines[max(line.number - 2, 0)]
            is_value = line.content.startswith("/") or is_web_url(line.content)
            is_wrapped = is_value and _is_googles(above) and above.has_colon and not above.value
            yield Finding(
                line.content_span,
                f"crawlers skip {quote(line.content)}, which is no directive and no comment",
                f"move it up, after {quote(above.content)}"
                if is_wrapped
                else _advice_on(line.content),
                claims=(line.span, above.span) if is_wrapped else None,
                explains=orphaned_by(file, line),
            )


def _advice_on(text: str) -> str:
    word, value = re.findall(r"(?s)\A([A-Za-z-]*)[\s=;\uff1a]*(.*)", text)[0]
    if key := spelling(word):
        return f"write {quote(f'{key}: {value}'.strip())}, with a plain colon"
    if is_web_url(text):
        return 'put "Sitemap: " before a sitemap\'s URL, or "#" before a comment'
    if re.match(r"/[\w?.]", text):
        return f"to block it, write {quote('Disallow: ' + text)}"
    return 'delete the line, or start it with "#" to make it a comment'


@rule(
    "invalid-crawl-delay",
    WARNING,
    Stage.VALUE,
    "Crawl-delay is not a number of seconds.",
    why="""The crawlers that read Crawl-delay, such as Bing's, expect a plain number, with no unit
    and no decimal comma. Google ignores the directive either way.""",
    bad="User-agent: *\nCrawl-delay: 10s\n",
    good="User-agent: *\nCrawl-delay: 10\n",
)
def invalid_crawl_delay(file: File) -> Iterator[Finding]:
    for line in file.unusual:
        is_delay = line.has_colon and spelling(line.key) == "Crawl-delay"
        if is_delay and not _SECONDS.fullmatch(line.value):
            yield Finding(
                line.value_span,
                f"{quote(line.value)} is not a number of seconds, so crawlers may not wait",
                'write a plain number, such as "Crawl-delay: 10"',
            )
