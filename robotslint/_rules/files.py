"""Mistakes in the file as a whole."""

import re
from collections.abc import Iterator

from robotslint._content import CONFLICT, WIDE_TEXT, conflict_markers
from robotslint._diagnostics import ERROR, NOTE, WARNING
from robotslint._limits import GOOGLE_FILE_BYTES
from robotslint._rules.model import File, Finding, Related, Stage, rule
from robotslint._source import Span, encode
from robotslint._syntax import Kind, Line
from robotslint._wording import count, quote

_NOT_UTF8 = re.compile("[\udc80-\udcff]+")
_PLAIN = "User-agent: *\nDisallow: /admin/\n"


def _everything(file: File) -> Span:
    return Span(0, len(file.document.source.text))


@rule(
    "not-robots-txt",
    ERROR,
    Stage.CONTENT,
    "The content is HTML, RTF or binary data.",
    why="""A crawler reads whatever is served as plain text and skips each line that it does not
    understand, so an error page, a page layout wrapped around the rules or a word processor's
    file usually blocks nothing at all.""",
    bad="<!DOCTYPE html>\n<html><body>User-agent: *\nDisallow: /admin/\n</body></html>\n",
    good=_PLAIN,
)
def not_robots_txt(file: File) -> Iterator[Finding]:
    foreign = file.document.foreign
    if foreign is None or foreign.what in (WIDE_TEXT, CONFLICT):
        return
    if not foreign.is_all:
        message = f"{foreign.what} starts here, after the rules; crawlers skip its lines"
    elif any(group.rules for group in file.policy.groups):
        message = f"this is {foreign.what}: crawlers read only rules that have a line to themselves"
    else:
        message = f"this is {foreign.what}, not a robots.txt: it blocks nothing"
    yield Finding(
        foreign.line.span,
        message,
        'save or serve only plain text, with lines such as "User-agent: *" and "Disallow: /admin/"',
        claims=(Span(foreign.line.start, _everything(file).end),),
    )


@rule(
    "bad-encoding",
    ERROR,
    Stage.CONTENT,
    "The file is UTF-16, or a directive is not UTF-8.",
    why="""Crawlers read robots.txt as UTF-8 and guess nothing. In UTF-16 they find no rule at all.
    In Latin-1 or Windows-1252, a path with an accent stands for other bytes than the site's URLs
    have. It is only a note if nothing but comments is affected.""",
    bad="User-agent: *\nDisallow: /caf\udce9/\n",
    good="User-agent: *\nDisallow: /café/\n",
)
def bad_encoding(file: File) -> Iterator[Finding]:
    advice = "save the file as UTF-8"
    if foreign := file.document.foreign:
        if foreign.what == WIDE_TEXT:
            message = "this file is UTF-16 (or UTF-32), in which crawlers find no rule at all"
            yield Finding(foreign.line.span, message, advice)
        if foreign.is_all:
            return
    if not _NOT_UTF8.search(file.document.source.text):
        return
    strays = [
        (line, Span(line.start + match.start(), line.start + match.end()))
        for line in file.tree.lines
        if not file.is_claimed(line.span) and (match := _NOT_UTF8.search(line.text))
    ]
    in_directives = [(line, span) for line, span in strays if span.start < line.comment_start]
    if in_directives:
        (line, span), *others = in_directives
        more = f" (and {count(len(others), 'more line')})" if others else ""
        yield Finding(
            span,
            f"{quote(line.content)}{more} is not UTF-8, so crawlers do not read the text you see",
            advice,
            claims=tuple(line.span for line, _ in in_directives),
        )
    elif strays:
        yield Finding(strays[0][1], "this comment is not UTF-8; no rule is affected", advice, NOTE)


@rule(
    "merge-conflict",
    ERROR,
    Stage.FILE,
    "The file holds conflict markers.",
    why="""Crawlers skip the markers and obey the rules of both sides at once, which is what neither
    side wanted.""",
    bad="User-agent: *\n<<<<<<< HEAD\nDisallow: /v1/\n=======\nDisallow: /v2/\n>>>>>>> topic\n",
    good="User-agent: *\nDisallow: /v2/\n",
)
def merge_conflict(file: File) -> Iterator[Finding]:
    if file.document.foreign and file.document.foreign.what == CONFLICT:
        markers = conflict_markers(file.policy)
        yield Finding(
            markers[0].span,
            "an unresolved merge conflict: crawlers obey the rules of both sides",
            "keep the lines that you want, and delete the rest with the markers",
            related=tuple(Related(line.span, "another marker") for line in markers[1:3]),
            claims=tuple(line.span for line in markers),
            explains=(_everything(file),),
        )


@rule(
    "unrendered-template",
    ERROR,
    Stage.FILE,
    "Template syntax stands in a file that is served as it is.",
    why="""Site generators copy `public/` and `static/` without rendering them, so crawlers get the
    tags themselves: no value is filled in, and every branch applies at once. The same holds for a
    built site (`--site`) and for unnamed standard input. If something does render the file, list
    it under `templates` in the configuration. A path that ends in a tag with no spaces, such as
    `Disallow: /{{url}}`, is not reported: sites block such broken links on purpose.""",
    bad={"public/robots.txt": "Sitemap: {{ site.url }}/sitemap.xml\n"},
    good={"public/robots.txt": "Sitemap: https://example.com/sitemap.xml\n"},
)
def unrendered_template(file: File) -> Iterator[Finding]:
    if not file.document.served_as_is:
        return
    source, lines = file.document.source, file.tree.lines
    # A tag in a comment does no harm.
    found = [
        (tag.span, lines[number - 1])
        for tag in file.document.tags
        if (number := source.position(tag.span.start)[0]) <= len(lines)
        and tag.span.start < lines[number - 1].comment_start
        and not file.is_claimed(tag.span)
    ]
    if all(_blocks_a_leaked_tag(line, source.text[slice(*tag)]) for tag, line in found):
        return
    span = Span(found[0][0].start, min(found[0][0].end, found[0][1].end))
    more = f" (and {count(len(found) - 1, 'more tag')})" if found[1:] else ""
    has_logic = any(not line.has_colon or tag.start < line.value_start for tag, line in found)
    yield Finding(
        span,
        f"this file is served as it is, so crawlers read {quote(source.text[slice(*span)])}{more} "
        "literally",
        "write the final text (%7B for a brace that a URL really has); "
        'if something renders this file, list it under "templates" in robotslint.toml',
        claims=tuple(Span(line.start, max(tag.end, line.end)) for tag, line in found),
        explains=(_everything(file),) if has_logic else (),
    )


def _blocks_a_leaked_tag(line: Line, tag: str) -> bool:
    """Sites whose pages leak "{{url}}" into links disallow that very text, on purpose."""
    is_path = line.kind is Kind.DISALLOW and line.value.startswith("/")
    return is_path and line.value.endswith(tag) and bool(re.fullmatch(r"\{\{[\w.]+\}\}", tag))


@rule(
    "file-too-large",
    WARNING,
    Stage.FILE,
    "The file is over `max-size`, or past the 500 KiB that Google reads.",
    why="""Google reads the first 500 KiB and drops the rest, even in the middle of a line; that is
    an error. The warning comes earlier, at `max-size` characters (100,000 unless configured),
    while there is time to replace lists of single pages with a folder or a wildcard.""",
    bad={
        "robots.txt": "User-agent: *\nDisallow: /tag/a\nDisallow: /tag/b\nDisallow: /tag/c\n",
        "robotslint.toml": "max-size = 50\n",
    },
    good={"robots.txt": "User-agent: *\nDisallow: /tag/\n", "robotslint.toml": "max-size = 50\n"},
)
def file_too_large(file: File) -> Iterator[Finding]:
    source, limit = file.document.source, file.settings.max_size
    advice = 'replace lists of single URLs with a folder or a wildcard, such as "Disallow: /tag/"'
    length = len(source.text) - len(file.tree.bom)
    if file.tree.cut_at is not None:
        last = file.tree.lines[-1]
        is_whole = last.end <= file.tree.cut_at and file.tree.unread
        yield Finding(
            source.line_span(last.number + bool(is_whole)),
            f"Google reads only the first 500 KiB ({GOOGLE_FILE_BYTES:,} of this file's "
            f"{len(encode(source.text)):,} bytes), and stops in this line",
            advice,
            ERROR,
        )
    elif length > limit:
        yield Finding(
            source.line_span(source.position(limit)[0]),
            f"this file has {length:,} characters, over max-size ({limit:,}); "
            "Google stops reading at 500 KiB",
            advice,
            claims=(),
        )


@rule(
    "file-name",
    WARNING,
    Stage.FILE,
    "The file's name is a near miss of robots.txt.",
    why="""Crawlers ask for `/robots.txt`, in lower case, and for nothing else. The rule is silent
    if a robots.txt stands beside the file.""",
    bad={"robot.txt": _PLAIN},
    good=_PLAIN,
)
def file_name(file: File) -> Iterator[Finding]:
    if file.document.misnamed:
        name = file.document.source.name.replace("\\", "/").rpartition("/")[2]
        yield Finding(
            file.document.source.line_span(1),
            f"crawlers ask for /robots.txt, never for {quote(name)}",
            'rename the file to "robots.txt"',
            claims=(),
        )
