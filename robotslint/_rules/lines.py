"""Lines that are damaged: too long, run together, or holding what cannot be seen."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from robotslint._diagnostics import ERROR, NOTE, Edit, Fix
from robotslint._directives import looks_like_agent, spelling
from robotslint._limits import GOOGLE_LINE_BYTES
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._source import Span
from robotslint._syntax import Kind, Line
from robotslint._wording import quote

_NEXT_DIRECTIVE = re.compile(
    r"(?:dis)?allow:(?=[ \t/*]|\Z)|sitemap:(?=[ \t]|http)|user-agent:|crawl-delay:(?=[ \t\d])"
    r"|(?<=\\n)\Z",
    re.IGNORECASE,
)
_LITERAL_LINE_END = re.compile(r"(?:\\[rn]|[ \t]){1,40}\Z")
# A BOM that was read as Latin-1 and saved again.
_GARBLED_BOM = "\u00ef\u00bb\u00bf"
_HIDDEN = ("Cc", "Cf", "Zs", "Zl", "Zp")
_JOINERS = "\u200c\u200d"


def orphaned_by(file: File, line: Line) -> tuple[Span, ...]:
    """The rules that land in the wrong group because a User-agent line is broken."""
    if not looks_like_agent(line):
        return ()
    lines = file.tree.lines
    index = line.number
    while index < len(lines) and not looks_like_agent(lines[index]):
        index += 1
    return (Span(line.start, lines[index - 1].end),)


@rule(
    "line-too-long",
    ERROR,
    Stage.LINE,
    "Google cuts the line.",
    why="""Google keeps the first 16,663 bytes of a line and reads them as if they were all of it.
    A comment that is merely long does no harm and is not reported.""",
    bad="User-agent: *\nDisallow: /" + "x" * 17_000 + "\n",
    good="User-agent: *\nDisallow: /xxx\n",
)
def line_too_long(file: File) -> Iterator[Finding]:
    for line in file.tree.lines:
        lost = line.text[line.comment_start - line.start :] if line.is_cut else ""
        if lost.partition("#")[0].strip(" \t") and not line.comment:
            yield Finding(
                line.span,
                f"Google reads only the first {GOOGLE_LINE_BYTES:,} bytes of this line",
                "write one short directive a line; a path needs only the start of its URLs",
            )


@rule(
    "joined-lines",
    ERROR,
    Stage.LINE,
    "Two directives stand on one line.",
    why="""A crawler takes all that follows the first colon for one value, so the second directive
    is lost and the first is spoiled. It happens when `\\n` is written out as two characters, or
    when a template's trim marker removes the line end.""",
    bad="User-agent: *\nDisallow: /admin/ Disallow: /cart/\n",
    good="User-agent: *\nDisallow: /admin/\nDisallow: /cart/\n",
)
def joined_lines(file: File) -> Iterator[Finding]:
    for line in file.tree.lines:
        if line.kind is Kind.BLANK:
            if not file.policy.groups and re.search(r"\\nuser-agent:", line.comment, re.I):
                yield Finding(
                    line.span,
                    "\\n is two plain characters here, so crawlers take the rules for a comment",
                    "write real line ends",
                )
        elif ":" in line.value or "\\" in line.value:
            is_directive = line.kind is not Kind.OTHER or spelling(line.key)
            if is_directive and (others := list(_NEXT_DIRECTIVE.finditer(line.value))):
                yield _joined(file, line, others)


def _joined(file: File, line: Line, others: list[re.Match[str]]) -> Finding:
    edits = []
    for other in others:
        gap = _LITERAL_LINE_END.search(line.value, max(other.start() - 80, 0), other.start())
        start = line.value_start + (gap or other).start()
        edits.append(
            Edit(start, line.value_start + other.start(), file.tree.newline * bool(other[0]))
        )
    first = others[0]
    is_doubled_key = first.start() == 0 and first[0].lower() == f"{line.key.lower()}:"
    if "\\n" in line.value[: first.start()]:
        cause, advice = "\\n is two plain characters here", "write a real line end for each \\n"
    elif is_doubled_key:
        cause, advice = f"{quote(first[0])} stands twice", "write it once"
    else:
        cause, advice = "two directives share this line", f"start a new line at {quote(first[0])}"
    return Finding(
        line.value_span,
        f"{cause}, so crawlers read all of {quote(line.value)} as one value",
        advice,
        fix=None if is_doubled_key else Fix("Give each directive its own line", tuple(edits)),
        claims=(line.span,),
        explains=orphaned_by(file, line),
        evidence=Span(line.value_start + first.start(), line.value_start + first.end()),
    )


@rule(
    "invisible-character",
    ERROR,
    Stage.LINE,
    "A directive holds a character that cannot be seen.",
    why="""No-break and zero-width spaces come with text copied from a web page, and a second byte
    order mark with files that were joined. Crawlers take them for part of the key or the value,
    so the line no longer says what it shows. It is only a note on a line with no directive.""",
    bad="User-agent: *\nDisallow:\u00a0/admin/\n",
    good="User-agent: *\nDisallow: /admin/\n",
)
def invisible_character(file: File) -> Iterator[Finding]:
    for line in file.tree.lines:
        if line.text.isprintable() and _GARBLED_BOM not in line.text:
            continue
        spans = list(islice(_invisible_spans(line), 100))
        if not spans:
            continue
        found = [line.text[start - line.start : end - line.start] for start, end in spans]
        name = _name(found[0])
        is_alone = is_invisible(line.text.partition("#")[0])
        if is_alone:
            effect = "stands on a line with no directive, which crawlers skip"
        elif found[0] == "\0":
            effect = "ends the line for Google, which reads nothing after it"
        elif line.value and spans[0].start >= line.value_start:
            effect = f"is part of the value for crawlers, which read {quote(line.value)}"
        else:
            effect = f"is part of the key for crawlers, which read {quote(line.key)}"
        edits = tuple(
            Edit(*span, " " if text.isspace() and span.end < line.end else "")
            for span, text in zip(spans, found, strict=True)
        )
        is_in_path = line.is_rule and line.value_start < spans[0].start < line.value_span.end - 1
        yield Finding(
            spans[0],
            f"{name} {effect}",
            "delete it, or percent-encode it if the URL really has it"
            if is_in_path
            else "delete it, or type a plain space in its place",
            NOTE if is_alone else ERROR,
            fix=None if is_in_path else Fix("Remove the invisible character", edits),
            claims=(line.span,),
            explains=() if line.kind is Kind.AGENT else orphaned_by(file, line),
        )


def is_invisible(text: str) -> bool:
    return not "".join(filter(str.isprintable, text.replace(_GARBLED_BOM, ""))).strip()


def _invisible_spans(line: Line) -> Iterator[Span]:
    text = line.content
    for match in re.finditer(_GARBLED_BOM + r"|[^\t -~]", text):
        start, end = match.span()
        # Persian and Indic spelling, and emoji, use the joiners between their own characters.
        is_spelling = match[0] in _JOINERS and not text[max(start - 1, 0) : start].isascii()
        is_hidden = match[0] == _GARBLED_BOM or unicodedata.category(match[0]) in _HIDDEN
        if is_hidden and not is_spelling:
            yield Span(line.key_start + start, line.key_start + end)
    if line.comment.startswith("\0"):
        yield Span(line.comment_start, line.comment_start + 1)


def _name(text: str) -> str:
    if text == _GARBLED_BOM:
        return "a garbled byte order mark"
    if text == "\ufeff":
        return "a byte order mark (U+FEFF) that is not the file's first character"
    return (
        f"the invisible U+{ord(text):04X} ({unicodedata.name(text, 'control character').lower()})"
    )
