"""Finding the tags of Liquid, Jinja, Django, Go, Handlebars, ERB and the shell."""

import re
from enum import Enum, auto
from typing import NamedTuple

from robotslint._core.errors import TooLarge
from robotslint._core.limits import TEMPLATE_TAGS
from robotslint._core.messages import Message
from robotslint._core.source import Source, Span
from robotslint._inputs.filenames import has_template_suffix


class Role(Enum):
    VALUE = auto()
    NOTHING = auto()
    IF = auto()
    LOOP = auto()
    ELSE_IF = auto()
    ELSE = auto()
    BLOCK = auto()
    HIDDEN_BLOCK = auto()
    END = auto()


class Unreadable(NamedTuple):
    """The first piece of syntax that we cannot follow, and a sentence that says why."""

    span: Span
    reason: Message


class Tag(NamedTuple):
    span: Span
    role: Role
    # The tag and the white space that its trim markers remove.
    reach: Span
    # Whether its condition holds in production, if it plainly tests the environment.
    in_production: bool | None = None
    # If set, this is the only tag: a value that stands for the whole text.
    unreadable: Unreadable | None = None


def _roles(**words: str) -> dict[str, Role]:
    return {word: Role[role] for role, listed in words.items() for word in listed.split()}


# A `case` is an `if` whose first branch is empty.
_STATEMENTS = _roles(
    IF="if unless case switch ifequal ifnotequal ifchanged",
    LOOP="for tablerow",
    ELSE_IF="elif elsif elseif when",
    ELSE="else empty",
    BLOCK="block with autoescape spaceless language cache localize",
    HIDDEN_BLOCK="capture macro",
    NOTHING="assign set load import from do layout",
)
_BLOCK_ENDS = {
    f"end{word}": Role.END for word, role in _STATEMENTS.items() if role is not Role.NOTHING
} | {"endset": Role.END}
_ACTIONS = _roles(IF="if with", LOOP="range", BLOCK="block define", END="end")
_RUBY = _roles(
    IF="if unless case", LOOP="for while until", ELSE_IF="elsif when", ELSE="else", END="end"
)
_CLOSERS = {"{{{": "}}}", "{{": "}}", "{%": "%}", "{#": "#}", "<%": "%>"}
_OPENER = r"\{\{\{?|\{[%#]|<%|\$\{[A-Za-z_][^{}\r\n]{0,200}\}"
# In a file that is not named as a template, this is more likely a misplaced dollar.
_BARE_VARIABLE = r"|\$[A-Z_][A-Z0-9_]+"
_FRONT_MATTER = re.compile(r"\ufeff?(---\w*[ \t]*\r?\n(?:[^\n]*\n)*?---[ \t]*(?:\r?\n|\Z))")
# Their content is a comment, or is not looked into for tags.
_OPAQUE_BLOCKS = ("comment", "raw", "verbatim")
_SPACE = " \t\r\n"


def scan(source: Source) -> list[Tag]:
    text = source.text
    if other := re.search(r"<#(if|list|assign)\b|\{(if|foreach) ", text):
        reason = Message("robotslint cannot read this template language.")
        whole = Span(0, len(text))
        return [Tag(whole, Role.VALUE, whole, unreadable=Unreadable(Span(*other.span()), reason))]
    tags = []
    position = 0
    if front_matter := _FRONT_MATTER.match(text, 0, 100_000):
        span = Span(*front_matter.span(1))
        tags.append(Tag(span, Role.NOTHING, span))
        position = span.end
    # What is missing from here on is not looked for again, which keeps the scan linear.
    absent: set[str] = set()
    openers = re.compile(_OPENER + _BARE_VARIABLE * has_template_suffix(source.name))
    while opener := openers.search(text, position):
        start, position = opener.span()
        closer = _CLOSERS.get(opener[0], "")
        end = -1 if closer in absent else text.find(closer, position)
        if end < 0:
            absent.add(closer)
            continue
        body = text[position:end]
        span = Span(start, end + len(closer))
        tags.append(Tag(span, _role(opener[0], body), _reach(text, span, opener[0], body)))
        if re.search(r'if (hugo.IsProduction|jekyll.environment == "production")\W*\Z', body):
            tags[-1] = tags[-1]._replace(in_production=True)
        position = span.end
        word = _first_word(body)
        if opener[0] == "{%" and word in _OPAQUE_BLOCKS and word not in absent:
            ending = re.compile(rf"\{{%(-?\s*end{word}\s*-?)%\}}").search(text, position)
            if ending is None:
                absent.add(word)
                continue
            span = Span(*ending.span())
            tags[-1] = tags[-1]._replace(
                role=Role.HIDDEN_BLOCK if word == "comment" else Role.BLOCK
            )
            tags.append(Tag(span, Role.END, _reach(text, span, "{%", ending[1])))
            position = span.end
        if len(tags) > TEMPLATE_TAGS:
            raise TooLarge(
                Message(
                    "{file} has more than the limit of {limit:,} template tags.",
                    file=source.name,
                    limit=TEMPLATE_TAGS,
                )
            )
    return tags


def _first_word(body: str) -> str:
    return str(re.findall(r"\A[-+~\s]*(\w*)", body)[0])


def _role(opener: str, body: str) -> Role:
    code = body.strip("-+~" + _SPACE)
    if opener == "{#":
        return Role.NOTHING
    if opener == "{%":
        return _statement_role(code)
    if opener == "{{":
        return _action_role(code)
    return _embedded_role(code) if opener == "<%" else Role.VALUE


def _statement_role(code: str) -> Role:
    word = _first_word(code)
    if word == "set" and "=" not in code:
        return Role.HIDDEN_BLOCK
    if code.startswith("#"):
        return Role.NOTHING
    # Any other tag, such as include or url, may print something.
    return _STATEMENTS.get(word) or _BLOCK_ENDS.get(word) or Role.VALUE


def _action_role(code: str) -> Role:
    word, *rest = code.split(maxsplit=1) or [""]
    if code.startswith(("/*", "!")) or re.match(r"\$\w+\s*:?=", code):
        return Role.NOTHING
    if word == "else":
        return Role.ELSE_IF if rest else Role.ELSE
    if code.startswith(("#", "^")):
        return Role.IF if word in ("#if", "#unless") else Role.LOOP
    return Role.END if code.startswith("/") else _ACTIONS.get(word, Role.VALUE)


def _embedded_role(code: str) -> Role:
    if code.startswith("#"):
        return Role.NOTHING
    if code.startswith("}"):
        if "else" not in code:
            return Role.END
        return Role.ELSE_IF if "if" in code else Role.ELSE
    if role := _RUBY.get(_first_word(code.lstrip("="))):
        return role
    if re.search(r"(\bdo|\{)\s*(\|[^|]*\|)?\Z", code[-200:]):
        return Role.LOOP
    is_assignment = re.match(r"(const |let |var )?[\w@]+\s*(\|\|)?=", code)
    return Role.NOTHING if is_assignment else Role.VALUE


def _reach(text: str, span: Span, opener: str, body: str) -> Span:
    start, end = span
    is_erb = opener == "<%"
    if body.startswith(("-", "~")):
        while start and text[start - 1] in (" \t" if is_erb else _SPACE):
            start -= 1
        # ERB trims only a tag's indentation.
        if is_erb and start and text[start - 1] != "\n":
            start = span.start
    if body.endswith(("-", "~")) and is_erb:
        end += 2 if text.startswith("\r\n", end) else text.startswith("\n", end)
    elif body.endswith(("-", "~")):
        while end < len(text) and text[end] in _SPACE:
            end += 1
    return Span(start, end)
