"""Reading an expect file."""

import re
from typing import NamedTuple

from robotslint._core.errors import Failure, InvalidValue, TooLarge
from robotslint._core.limits import EXPECT_LINES, check_size
from robotslint._core.messages import Message, sentences
from robotslint._core.source import Source, Span
from robotslint._core.wording import at_line, quote, suggestion
from robotslint._matching import crawlers
from robotslint._matching.patterns import VERDICT_KEYWORDS, glob_of
from robotslint._matching.urls import is_web_url, typed_path
from robotslint._syntax.parser import parse_expect
from robotslint._syntax.tree import Word

VERDICTS = {
    **dict.fromkeys(["allowed", "allow"], True),
    **dict.fromkeys(["blocked", "block", "disallow", "disallowed"], False),
}
_FORM = Message(
    'Write a path, a verdict and, if you like, crawlers, as in "/admin blocked Googlebot".'
)
_MOST_PROBLEMS_SHOWN = 20


class Assertion(NamedTuple):
    span: Span
    url: str
    glob: str
    allowed: bool
    # Names and @categories as written, and the crawlers that they stand for. Empty: the default.
    named: tuple[Word, ...]
    agents: tuple[str, ...]

    @property
    def blocks_site(self) -> bool:
        """Whether it says `/* blocked`, or `/ blocked`, as a snapshot puts it."""
        return not self.allowed and self.glob in ("/*", "/#")


class Problem(NamedTuple):
    span: Span
    message: Message


class Expectations(NamedTuple):
    source: Source
    assertions: list[Assertion]
    problems: list[Problem]

    def raise_if_invalid(self) -> "Expectations":
        """These expectations, unless a line is malformed."""
        if self.problems:
            raise Failure(
                *(
                    at_line(self.source.name, self.source.position(span.start)[0], message)
                    for span, message in self.problems[:_MOST_PROBLEMS_SHOWN]
                )
            )
        return self


def read_expectations(name: str, data: bytes) -> Expectations:
    check_size(len(data), name)
    if max(data.count(b"\n", 0, -1), data.count(b"\r", 0, -2)) >= EXPECT_LINES:
        raise TooLarge(
            Message(
                "{file} has more than the limit of {limit:,} lines.", file=name, limit=EXPECT_LINES
            )
        )
    try:
        source = Source(name, data.decode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Failure(
            at_line(name, line, Message("This line is not UTF-8 text. Save the file as UTF-8."))
        ) from None
    found = Expectations(source, [], [])
    for words in parse_expect(source.text):
        span = Span(words[0].span.start, words[-1].span.end)
        try:
            found.assertions.append(_assertion(span, words))
        except InvalidValue as error:
            found.problems.append(Problem(span, error.messages[0]))
    return found


def _assertion(span: Span, words: list[Word]) -> Assertion:
    for word in words:
        if not word.text.isprintable() and (hidden := _invisible(word.text)):
            raise InvalidValue(
                Message(
                    "{word} contains the invisible character U+{code:04X}. Delete it.",
                    word=quote(word.text),
                    code=ord(hidden),
                )
            )
    if words[0].text.lower().removesuffix(":") in VERDICTS:
        if len(words) == 1:
            raise InvalidValue(sentences(Message("The path is missing."), _FORM))
        words = [words[1], words[0], *words[2:]]
    url = words[0].text
    path = typed_path(url)
    if len(words) == 1:
        raise InvalidValue(
            Message(
                'The verdict is missing. Write "allowed" or "blocked" after {url}.', url=quote(url)
            )
        )
    verdict = words[1].text.lower()
    if verdict not in VERDICTS:
        if any(word.text.lower() in VERDICTS for word in words[2:]):
            hint = Message("Write one path first, with %20 for a space, and the crawlers last.")
        else:
            hint = suggestion(verdict, VERDICT_KEYWORDS.values()) or _FORM
        raise InvalidValue(
            sentences(Message("{word} is not a verdict.", word=quote(words[1].text)), hint)
        )
    named = tuple(name for word in words[2:] for name in _names(word))
    agents = tuple(crawlers.expand(name.text for name in named))
    glob = glob_of(path.removesuffix("$") + "$")
    return Assertion(span, url, glob, VERDICTS[verdict], named, agents)


def _invisible(text: str) -> str | None:
    # The two joiners are part of the spelling in Persian and Indic scripts.
    return next((c for c in text if not c.isprintable() and c not in "\u200c\u200d"), None)


def _names(word: Word) -> list[Word]:
    if word.quoted:
        return [word]
    if word.text.lower() in VERDICTS or word.text.startswith("/") or is_web_url(word.text):
        raise InvalidValue(
            Message(
                "{word} is not a crawler. Write each assertion on a line of its own.",
                word=quote(word.text),
            )
        )
    if re.search("[\"\u2018\u2019\u201c\u201d]|^'", word.text):
        raise InvalidValue(
            Message(
                '{word} has a stray quote. Write a name that has a space like "Kangaroo Bot".',
                word=quote(word.text),
            )
        )
    if "#" in word.text:
        raise InvalidValue(
            Message("{word} is not a crawler. Put a space before a comment.", word=quote(word.text))
        )
    start = word.span.start
    return [
        Word(name[0], Span(start + name.start(), start + name.end()), quoted=False)
        for name in re.finditer("[^,]+", word.text)
    ]
