"""Paths that do not match what they seem to."""

import re
from collections.abc import Iterator

from robotslint._diagnostics import ERROR, NOTE, WARNING, Edit, Fix
from robotslint._edits import replacement
from robotslint._ignores import comment_for
from robotslint._matching.patterns import rules_of
from robotslint._matching.urls import strict_path
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._source import Span
from robotslint._syntax import Kind, Line
from robotslint._wording import quote

_ADMIN = "User-agent: *\nDisallow: /admin/\n"
_URL = re.compile(r"https?://|www\.[\w-]+\.", re.IGNORECASE)
_REGEX = re.compile(
    r"\A/?\^|\\[.?/dws]|\[\^|\[[^\[\]]{0,20}(?:0-9|a-z|A-Z)[^\[\]]{0,20}\]|\(\?|\(\.[*+]\)"
    r"|\([\w./-]+(?:\|[\w./$-]*)+\)|(?:\A|/)\.\+|\A\.\*|/\.\*(?=\.|/.)"
)
_ENTITY = re.compile(r"&(?:amp|quot|apos|lt|gt|nbsp|#[0-9]{1,7}|#x[0-9a-f]{1,6});", re.IGNORECASE)
_SPACE = re.compile(r"[ \t]+")
_HOST_OR_KEYWORD = re.compile(
    r"[\w.-]+\.(com|org|net|edu|gov|io|[a-z]{2}(?=/))(/|\Z)|(all|none|true|false|yes|no)\Z", re.I
)


def _inside(line: Line, start: int, end: int) -> Span:
    return Span(line.value_start + start, line.value_start + end)


def _directive(line: Line, path: str) -> str:
    return quote(f"{line.kind.value}: {path}")


def _does_nothing(line: Line) -> str:
    return f"this rule {'allows' if line.kind is Kind.ALLOW else 'blocks'} nothing"


@rule(
    "path-is-url",
    ERROR,
    Stage.VALUE,
    "A full URL stands where a path belongs.",
    why="""Rules are matched against the part of a URL from its first slash on, so one that starts
    with a scheme or a host matches nothing. A robots.txt speaks only for the host that serves it.
    There is no automatic fix, since the URL may be another host's.""",
    bad="User-agent: *\nDisallow: https://example.com/admin/\n",
    good=_ADMIN,
)
def path_is_url(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if start := _URL.match(line.value):
            path = strict_path(line.value)
            yield Finding(
                line.value_span,
                f"{_does_nothing(line)}: crawlers match only the path of a URL, never its host",
                "delete the line; to shut out a whole host, give that host its own robots.txt"
                if path == "/" and line.kind is Kind.DISALLOW
                else f"if this is your host, write {_directive(line, path)}",
                evidence=_inside(line, *start.span()),
            )


@rule(
    "path-regex",
    WARNING,
    Stage.VALUE,
    "The path is written as a regular expression.",
    why="""Crawlers know two special characters: `*` for any text, and a final `$` for the end of
    the URL. Everything else is matched literally. A plain `[`, `?` or `.` is fine and is not
    reported.""",
    bad="User-agent: *\nDisallow: /page/[0-9]+\n",
    good="User-agent: *\nDisallow: /page/\n",
)
def path_regex(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if syntax := _REGEX.search(line.value):
            effect = "" if line.value[0] in "/*" else f", and {_does_nothing(line)}"
            yield Finding(
                line.value_span,
                f"crawlers know no regular expressions: they match {quote(syntax[0])} as plain "
                f"text{effect}",
                'start with "/", use * for any text and a final $ for the end, '
                "and write one rule for each alternative",
                evidence=_inside(line, *syntax.span()),
            )


@rule(
    "path-start",
    ERROR,
    Stage.VALUE,
    "The path does not start with a slash.",
    why="""Every URL path starts with `/`, so a rule that does not can never match. It is only a
    note if the path starts with `*`, which Google honours though RFC 9309 asks for `/` first.""",
    bad="User-agent: *\nDisallow: admin/\n",
    good=_ADMIN,
)
def path_start(file: File) -> Iterator[Finding]:
    for line in file.paths:
        value = line.value
        if value[0] == "/":
            continue
        first = _inside(line, 0, 1)
        if value[0] == "*":
            # "/*/a" would miss the "/a" that "*/a" matches.
            needs_two = value.lstrip("*").startswith("/") and value.strip("*") != "/"
            same = "/*" if value.strip("*") == "/" else "/" + value
            yield Finding(
                line.value_span,
                'Google honours a leading *, but RFC 9309 asks for "/" first, '
                "so a stricter crawler may skip this rule",
                f"write {_directive(line, same)}"
                + (f" and {_directive(line, value.lstrip('*'))}" if needs_two else ""),
                NOTE,
                fix=None if needs_two else replacement('Add a "/"', line.value_span, same, True),
                evidence=first,
            )
            continue
        is_evident = re.fullmatch(r"\w\S*", value) and not _HOST_OR_KEYWORD.match(value)
        if value[0] in ".?&" and value[1:2] != "/":
            advice = f"write {_directive(line, '/*' + value)} to match it anywhere"
        elif is_evident:
            advice = f"write {_directive(line, '/' + value)}"
        else:
            advice = f"write the path alone, from its first slash: {_directive(line, '/page')}"
        yield Finding(
            line.value_span,
            f'{_does_nothing(line)}: every path starts with "/", and {quote(value)} does not',
            advice,
            fix=replacement('Add a "/"', first, "/" + value[0]) if is_evident else None,
            evidence=first,
        )


@rule(
    "path-space",
    ERROR,
    Stage.VALUE,
    "The path holds white space.",
    why="""A crawler requests a space as `%20`, and Google does not encode the spaces in a rule, so
    the two never match. Nor does a space separate paths: each needs its own line.""",
    bad="User-agent: *\nDisallow: /annual report.pdf\n",
    good="User-agent: *\nDisallow: /annual%20report.pdf\n",
)
def path_space(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if not (space := _SPACE.search(line.value)):
            continue
        words = _SPACE.split(line.value)
        fix = None
        if all(re.fullmatch(r"/[^/>].*", word) for word in words):
            advice = f'write one "{line.kind.value}:" line for each path'
            lines = f"{file.tree.newline}{line.kind.value}: ".join(w.rstrip(",;") for w in words)
            fix = replacement("Give each path its own line", line.value_span, lines)
        elif re.search(r"[/*,;][ \t]|[ \t][/*$(<-]|\t", line.value):
            advice = 'remove the space, or write %20 if the URL has one; start a comment with "#"'
        else:
            encoded = line.value.replace(" ", "%20")
            advice = f"write {_directive(line, encoded)}"
            fix = replacement("Encode the space", line.value_span, encoded)
        yield Finding(
            line.value_span,
            f"{_does_nothing(line)} for Google: {quote(line.value)} has a space, "
            "which a URL has only as %20",
            advice,
            fix=fix,
            # With no text between them, placeholders could be empty and leave no space.
            evidence=_inside(line, space.start() - 1, space.end() + 1),
        )


@rule(
    "misplaced-dollar",
    ERROR,
    Stage.VALUE,
    "A $ stands before the end of the path.",
    why="""`$` marks the end of the URL only as the last character. Anywhere else it is a plain
    dollar sign, and the rule matches only URLs that have one there.""",
    bad="User-agent: *\nDisallow: /*.pdf$/\n",
    good="User-agent: *\nDisallow: /*.pdf$\n",
)
def misplaced_dollar(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if (at := line.value.find("$", 0, -1)) >= 0:
            yield Finding(
                _inside(line, at, at + 1),
                "$ is a plain character unless it comes last, "
                "so this rule matches only URLs with a dollar sign there",
                "to mark the end of the URL, put $ last; "
                f"if your URLs do have a dollar sign, add {comment_for('misplaced-dollar')}",
                claims=(line.value_span,),
                evidence=_inside(line, at, at + 2),
            )


@rule(
    "html-entity",
    WARNING,
    Stage.VALUE,
    "A path or a sitemap holds an HTML entity.",
    why="""A robots.txt is plain text, so `&amp;` stays five characters. It is right inside a
    sitemap's XML and wrong here.""",
    bad="User-agent: *\nDisallow: /*?sort=price&amp;page=\n",
    good="User-agent: *\nDisallow: /*?sort=price&page=\n",
)
def html_entity(file: File) -> Iterator[Finding]:
    for line in (*file.paths, *file.policy.sitemaps):
        if "&" not in line.value:
            continue
        # The "#" of a numeric entity has been taken for the start of a comment.
        text = line.value + (line.comment.split()[0] if _has_glued_comment(line) else "")
        if entities := list(_ENTITY.finditer(text)):
            first = entities[0]
            is_ampersand = all(entity[0].lower() == "&amp;" for entity in entities)
            edits = tuple(Edit(*_inside(line, *entity.span()), "&") for entity in entities)
            reading = "the start of a comment" if "#" in first[0] else "plain text"
            yield Finding(
                _inside(line, *first.span()),
                f"crawlers do not decode {quote(first[0])}: they read {reading} there",
                'write a plain "&"'
                if is_ampersand
                else "write the character, or percent-encode it",
                fix=Fix('Write "&"', edits) if is_ampersand else None,
            )


def _has_glued_comment(line: Line) -> bool:
    return line.comment[:1] == "#" and line.comment_start == line.value_span.end


@rule(
    "path-fragment",
    WARNING,
    Stage.VALUE,
    "A # cuts the path short.",
    why="""`#` starts a comment even in the middle of a path, and crawlers never request a URL's
    fragment. The rule then covers all that starts with what is left. If that is `/`, it covers the
    whole site, which is an error.""",
    bad="User-agent: *\nDisallow: /app#settings\n",
    good="User-agent: *\nDisallow: /app/settings # not public\n",
)
def path_fragment(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if _has_glued_comment(line) and not file.is_claimed(line.value_span):
            is_everything = rules_of(line)[0].matches_everything
            verb = "allows" if line.kind is Kind.ALLOW else "blocks"
            extent = "the whole site" if is_everything else "every URL that starts so"
            yield Finding(
                Span(line.comment_start, line.comment_start + len(line.comment.split()[0])),
                f"# starts a comment, so crawlers read {_directive(line, line.value)}, "
                f"which {verb} {extent}",
                "a fragment cannot be blocked or allowed: delete the rule, "
                'or put a space before "#" if a comment is meant',
                ERROR if is_everything else WARNING,
                claims=(line.value_span,),
                evidence=Span(line.value_start, line.comment_start + 1),
            )
