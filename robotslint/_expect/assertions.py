"""Reading an expect file."""

import re
from typing import NamedTuple

from robotslint._errors import Failure, TooLarge
from robotslint._limits import EXPECT_LINES, check_size
from robotslint._matching import crawlers
from robotslint._matching.patterns import shape_of
from robotslint._matching.urls import is_web_url, typed_path
from robotslint._parser import parse_expect
from robotslint._source import Source, Span
from robotslint._syntax import Word
from robotslint._wording import quote, suggestion

VERDICTS = {
    **dict.fromkeys(["allowed", "allow"], True),
    **dict.fromkeys(["blocked", "block", "disallow", "disallowed"], False),
}
_FORM = 'an assertion is a path, a verdict and optional crawlers, as in "/admin blocked Googlebot"'
_MOST_PROBLEMS_SHOWN = 20


class Assertion(NamedTuple):
    span: Span
    url: str
    shape: str
    allowed: bool
    # Names and @categories as written, and the crawlers that they stand for. Empty: the default.
    named: tuple[Word, ...]
    agents: tuple[str, ...]


class Problem(NamedTuple):
    span: Span
    message: str


class Expectations(NamedTuple):
    source: Source
    assertions: list[Assertion]
    problems: list[Problem]

    def whole(self) -> "Expectations":
        """These expectations, unless a line is malformed."""
        if self.problems:
            raise Failure(
                *(
                    f"{self.source.name}:{self.source.position(span.start)[0]}: {message}"
                    for span, message in self.problems[:_MOST_PROBLEMS_SHOWN]
                )
            )
        return self


def read_expectations(name: str, data: bytes) -> Expectations:
    check_size(len(data), name)
    if max(data.count(b"\n", 0, -1), data.count(b"\r", 0, -2)) >= EXPECT_LINES:
        raise TooLarge(f"{name} has more than the limit of {EXPECT_LINES:,} lines")
    try:
        source = Source(name, data.decode())
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Failure(f"{name}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    found = Expectations(source, [], [])
    for words in parse_expect(source.text):
        span = Span(words[0].span.start, words[-1].span.end)
        try:
            found.assertions.append(_assertion(span, words))
        except ValueError as error:
            found.problems.append(Problem(span, str(error)))
    return found


def _assertion(span: Span, words: list[Word]) -> Assertion:
    for word in words:
        if not word.text.isprintable() and (hidden := _invisible(word.text)):
            raise ValueError(
                f"{quote(word.text)} holds the invisible character U+{ord(hidden):04X}"
            )
    if words[0].text.lower().removesuffix(":") in VERDICTS:
        if len(words) == 1:
            raise ValueError(f"the path is missing; {_FORM}")
        words = [words[1], words[0], *words[2:]]
    url = words[0].text
    path = typed_path(url)
    if len(words) == 1:
        raise ValueError(f'the verdict is missing; write "allowed" or "blocked" after {quote(url)}')
    verdict = words[1].text.lower()
    if verdict not in VERDICTS:
        if any(word.text.lower() in VERDICTS for word in words[2:]):
            hint = "; one path comes first, with %20 for a space, and crawlers come last"
        else:
            hint = suggestion(verdict, ["allowed", "blocked"]) or f"; {_FORM}"
        raise ValueError(f"{quote(words[1].text)} is not a verdict{hint}")
    named = tuple(name for word in words[2:] for name in _names(word))
    agents = tuple(crawlers.expand(name.text for name in named))
    shape = shape_of(path.removesuffix("$") + "$")
    return Assertion(span, url, shape, VERDICTS[verdict], named, agents)


def _invisible(text: str) -> str | None:
    # The two joiners are part of the spelling in Persian and Indic scripts.
    return next((c for c in text if not c.isprintable() and c not in "\u200c\u200d"), None)


def _names(word: Word) -> list[Word]:
    if word.quoted:
        return [word]
    if word.text.lower() in VERDICTS or word.text.startswith("/") or is_web_url(word.text):
        raise ValueError(f"{quote(word.text)} is not a crawler; write one assertion a line")
    if re.search("[\"\u2018\u2019\u201c\u201d]|^'", word.text):
        raise ValueError(f'{quote(word.text)} has a stray quote; write a name as "Kangaroo Bot"')
    if "#" in word.text:
        raise ValueError(f"{quote(word.text)} is not a crawler; put a space before a comment")
    start = word.span.start
    return [
        Word(name[0], Span(start + name.start(), start + name.end()), quoted=False)
        for name in re.finditer("[^,]+", word.text)
    ]
