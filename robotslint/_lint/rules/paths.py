"""Paths that do not match what they seem to."""

import re
from collections.abc import Iterator

from robotslint._core.diagnostics import ERROR, NOTE, WARNING, Edit, Fix
from robotslint._core.messages import Message, sentences
from robotslint._core.source import Span
from robotslint._core.wording import quote
from robotslint._lint.model import File, Finding, Stage, rule
from robotslint._matching.patterns import rules_of
from robotslint._matching.urls import strict_path
from robotslint._syntax.edits import replacement
from robotslint._syntax.ignores import comment_for
from robotslint._syntax.tree import Kind, Line

_ADMIN = "User-agent: *\nDisallow: /admin/\n"
_URL = re.compile(r"https?://|www\.[\w-]+\.", re.IGNORECASE)
_REGEX = re.compile(
    r"\A/?\^|\\[.?/dws]|\[\^|\[[^\[\]]{0,20}(?:0-9|a-z|A-Z)[^\[\]]{0,20}\]|\(\?|\(\.[*+]\)"
    r"|\([\w./-]+(?:\|[\w./$-]*)+\)|(?:\A|/)\.\+|\A\.\*|/\.\*(?=\.|/.)"
)
_ENTITY = re.compile(r"&(?:amp|quot|apos|lt|gt|nbsp|#[0-9]{1,7}|#x[0-9a-f]{1,6});", re.IGNORECASE)
_SPACE = re.compile(r"[ \t]+")
_ADD_A_SLASH = Message('Add a "/"')
_HOST_OR_KEYWORD = re.compile(
    r"[\w.-]+\.(com|org|net|edu|gov|io|[a-z]{2}(?=/))(/|\Z)|(all|none|true|false|yes|no)\Z", re.I
)


def _inside(line: Line, start: int, end: int) -> Span:
    return Span(line.value_start + start, line.value_start + end)


def _directive(line: Line, path: str) -> str:
    return quote(f"{line.kind.value}: {path}")


def _does_nothing(line: Line) -> Message:
    if line.kind is Kind.ALLOW:
        return Message("This rule allows nothing.")
    return Message("This rule blocks nothing.")


def _write(line: Line, path: str) -> Message:
    return Message("Write {line}.", line=_directive(line, path))


@rule(
    "path-is-url",
    ERROR,
    Stage.VALUE,
    order=60,
    summary=Message("A rule has a full URL where a path belongs."),
    why=Message(
        "Rules are matched against the part of a URL from its first slash on, so one that starts "
        "with a scheme or a host matches nothing. A robots.txt applies only to the host that "
        "serves it. There is no automatic fix, since the URL may be another host's."
    ),
    bad="User-agent: *\nDisallow: https://example.com/admin/\n",
    good=_ADMIN,
    silent=["User-agent: *\nDisallow: /https://a.example/"],
)
def path_is_url(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if start := _URL.match(line.value):
            path = strict_path(line.value)
            yield Finding(
                line.value_span,
                sentences(
                    _does_nothing(line),
                    Message("Crawlers compare only the path of a URL with it, never the host."),
                ),
                Message(
                    "Delete the line. To block a whole host, give that host its own robots.txt."
                )
                if path == "/" and line.kind is Kind.DISALLOW
                else Message("If this is your host, write {line}.", line=_directive(line, path)),
                evidence=_inside(line, *start.span()),
            )


@rule(
    "path-regex",
    WARNING,
    Stage.VALUE,
    order=70,
    summary=Message("The path is written as a regular expression."),
    why=Message(
        "Crawlers know two special characters: `*` for any text, and a final `$` for the end of "
        "the URL. Everything else is matched literally. A plain `[`, `?` or `.` is fine and is "
        "not reported."
    ),
    bad="User-agent: *\nDisallow: /page/[0-9]+\n",
    good="User-agent: *\nDisallow: /page/\n",
    silent=[
        "User-agent: *\nDisallow: /*?f[0]=\nDisallow: /b[\nDisallow: /a.*\nDisallow: "
        "/.*\nDisallow: /*|"
    ],
)
def path_regex(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if syntax := _REGEX.search(line.value):
            problem = Message(
                "Crawlers match {syntax} as plain text, because they do not know regular "
                "expressions.",
                syntax=quote(syntax[0]),
            )
            yield Finding(
                line.value_span,
                sentences(None if line.value[0] in "/*" else _does_nothing(line), problem),
                Message(
                    'Start the path with "/". Use * for any text and a final $ for the end of the '
                    "URL, and write one rule for each alternative."
                ),
                evidence=_inside(line, *syntax.span()),
            )


@rule(
    "path-start",
    ERROR,
    Stage.VALUE,
    order=80,
    summary=Message("The path does not start with a slash."),
    why=Message(
        "Every URL path starts with `/`, so a rule that does not can never match. It is only a "
        "note if the path starts with `*`, which Google honours though RFC 9309 asks for `/` "
        "first."
    ),
    bad="User-agent: *\nDisallow: admin/\n",
    good=_ADMIN,
    silent=["User-agent: *\nDisallow:\nDisallow:\nAllow:"],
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
                Message(
                    "A strict crawler may skip this rule, because the robots.txt standard asks "
                    'for "/" first. Google accepts a leading *.'
                ),
                Message(
                    "Write the two rules {first} and {second}.",
                    first=_directive(line, same),
                    second=_directive(line, value.lstrip("*")),
                )
                if needs_two
                else _write(line, same),
                NOTE,
                fix=None if needs_two else replacement(_ADD_A_SLASH, line.value_span, same, True),
                evidence=first,
            )
            continue
        is_evident = re.fullmatch(r"\w\S*", value) and not _HOST_OR_KEYWORD.match(value)
        if value[0] in ".?&" and value[1:2] != "/":
            advice = Message(
                "Write {line} to match it anywhere in a URL.", line=_directive(line, "/*" + value)
            )
        elif is_evident:
            advice = _write(line, "/" + value)
        else:
            advice = Message(
                "Write the path alone, from its first slash, as in {line}.",
                line=_directive(line, "/page"),
            )
        yield Finding(
            line.value_span,
            sentences(
                _does_nothing(line),
                Message('Every path starts with "/", and {value} does not.', value=quote(value)),
            ),
            advice,
            fix=replacement(_ADD_A_SLASH, first, "/" + value[0]) if is_evident else None,
            evidence=first,
        )


@rule(
    "path-space",
    ERROR,
    Stage.VALUE,
    order=90,
    summary=Message("The path contains white space."),
    why=Message(
        "A crawler requests a space as `%20`, and Google does not encode the spaces in a rule, so "
        "the two never match. Nor does a space separate paths: each needs its own line."
    ),
    bad="User-agent: *\nDisallow: /annual report.pdf\n",
    good="User-agent: *\nDisallow: /annual%20report.pdf\n",
    silent=["User-agent: *\nDisallow:   /a/   # why"],
)
def path_space(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if not (space := _SPACE.search(line.value)):
            continue
        words = _SPACE.split(line.value)
        fix = None
        if all(re.fullmatch(r"/[^/>].*", word) for word in words):
            advice = Message(
                'Write one "{directive}:" line for each path.', directive=line.kind.value
            )
            lines = f"{file.tree.newline}{line.kind.value}: ".join(w.rstrip(",;") for w in words)
            fix = replacement(Message("Give each path its own line"), line.value_span, lines)
        elif re.search(r"[/*,;][ \t]|[ \t][/*$(<-]|\t", line.value):
            advice = Message(
                "Remove the space, or write %20 if the URL has one. If a comment is meant, start "
                'it with "#".'
            )
        else:
            encoded = line.value.replace(" ", "%20")
            advice = _write(line, encoded)
            fix = replacement(Message("Encode the space"), line.value_span, encoded)
        yield Finding(
            line.value_span,
            Message(
                "Google matches no URL with this rule, because {value} contains a space, and a "
                "URL has %20 in its place.",
                value=quote(line.value),
            ),
            advice,
            fix=fix,
            # With no text between them, placeholders could be empty and leave no space.
            evidence=_inside(line, space.start() - 1, space.end() + 1),
        )


@rule(
    "misplaced-dollar",
    ERROR,
    Stage.VALUE,
    order=100,
    summary=Message("A $ comes before the end of the path."),
    why=Message(
        "`$` marks the end of the URL only as the last character. Anywhere else it is a plain "
        "dollar sign, and the rule matches only URLs that have one there."
    ),
    bad="User-agent: *\nDisallow: /*.pdf$/\n",
    good="User-agent: *\nDisallow: /*.pdf$\n",
    silent=["User-agent: *\nDisallow: /a$ # why\nDisallow: /%24b"],
)
def misplaced_dollar(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if (at := line.value.find("$", 0, -1)) >= 0:
            yield Finding(
                _inside(line, at, at + 1),
                Message(
                    "This rule matches only URLs that have a dollar sign here, because $ marks "
                    "the end of a URL only when it comes last."
                ),
                Message(
                    "To mark the end of the URL, put $ last. If your URLs do have a dollar sign, "
                    'end this line with "{comment}".',
                    comment=comment_for("misplaced-dollar"),
                ),
                suppresses=(line.value_span,),
                evidence=_inside(line, at, at + 2),
            )


@rule(
    "html-entity",
    WARNING,
    Stage.VALUE,
    order=110,
    summary=Message("A path or a sitemap contains an HTML entity."),
    why=Message(
        "A robots.txt is plain text, so `&amp;` stays five characters. It is right inside a "
        "sitemap's XML and wrong here."
    ),
    bad="User-agent: *\nDisallow: /*?sort=price&amp;page=\n",
    good="User-agent: *\nDisallow: /*?sort=price&page=\n",
    silent=["User-agent: *\nDisallow: /*?a&copy=\nDisallow: /*&amp="],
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
            yield Finding(
                _inside(line, *first.span()),
                Message(
                    "Crawlers take the # in {entity} for the start of a comment, because they do "
                    "not decode HTML.",
                    entity=quote(first[0]),
                )
                if "#" in first[0]
                else Message(
                    "Crawlers read {entity} as plain text, because they do not decode HTML.",
                    entity=quote(first[0]),
                ),
                Message('Write a plain "&".')
                if is_ampersand
                else Message("Write the character itself, or percent-encode it."),
                fix=Fix(Message('Write "&"'), edits) if is_ampersand else None,
            )


def _has_glued_comment(line: Line) -> bool:
    return line.comment[:1] == "#" and line.comment_start == line.value_span.end


@rule(
    "path-fragment",
    WARNING,
    Stage.VALUE,
    order=120,
    summary=Message("A # cuts the path short."),
    why=Message(
        "`#` starts a comment even in the middle of a path, and crawlers never request a URL's "
        "fragment. The rule then covers all that starts with what is left. If that is `/`, it "
        "covers the whole site, which is an error."
    ),
    bad="User-agent: *\nDisallow: /app#settings\n",
    good="User-agent: *\nDisallow: /app/settings # not public\n",
    silent=["User-agent: *\nDisallow: /a%23b"],
)
def path_fragment(file: File) -> Iterator[Finding]:
    for line in file.paths:
        if _has_glued_comment(line) and not file.is_reported(line.value_span):
            is_everything = rules_of(line)[0].matches_everything
            cause = Message(
                "Crawlers read this rule as {line}, because # starts a comment.",
                line=_directive(line, line.value),
            )
            yield Finding(
                Span(line.comment_start, line.comment_start + len(line.comment.split()[0])),
                sentences(cause, _reach(line, is_everything)),
                Message(
                    "The part of a URL after # cannot be blocked or allowed. Delete the rule, or "
                    'put a space before "#" if a comment is meant.'
                ),
                ERROR if is_everything else WARNING,
                suppresses=(line.value_span,),
                evidence=Span(line.value_start, line.comment_start + 1),
            )


def _reach(line: Line, is_everything: bool) -> Message:
    if line.kind is Kind.ALLOW:
        return (
            Message("It allows the whole site.")
            if is_everything
            else Message("It allows every URL that starts with that path.")
        )
    return (
        Message("It blocks the whole site.")
        if is_everything
        else Message("It blocks every URL that starts with that path.")
    )
