"""The few URLs that stand for all others: the intersections of two patterns."""

import re
from collections.abc import Callable, Iterator

from robotslint._core.errors import NotProved
from robotslint._core.messages import Message
from robotslint._matching.budget import Budget
from robotslint._matching.patterns import END, PathRule, pieces_of
from robotslint._matching.readable import lifelike_path
from robotslint._matching.ruleset import RuleSet
from robotslint._matching.urls import normalise_path

EVERY_URL = "/*"
_STEPS_TO_PLACE_A_PIECE = 6
_UNUSUAL = re.compile(r"[^!-$&-~]")
# None starts with a hex digit, which could complete an escape.
_FILLERS = ("page", "x", "z", "q-q", "_", "~", "Z", "%7E", "!", "@", *"ghijklmnopqrstuvwy")


def intersections(left: str, right: str, budget: Budget) -> Iterator[str]:
    """The most general globs whose URLs are, all together, those that both globs match."""
    a, b = pieces_of(left), pieces_of(right)
    if len(a[0]) < len(b[0]):
        a, b = b, a
    budget.spend(_STEPS_TO_PLACE_A_PIECE + (len(a) + len(b)) // 8)
    if not a[0].startswith(b[0]):
        return
    # A state is the text so far; the pattern whose last piece ends that text, and its next piece;
    # the same for the other pattern; and the end of the text that the other has not yet passed.
    stack = [(a[0], a, 1, b, 1, a[0][len(b[0]) :])]
    while stack:
        text, leader, i, trailer, j, overhang = stack.pop()
        budget.spend(_STEPS_TO_PLACE_A_PIECE + len(text) // 256)
        if j == len(trailer):
            if not text.endswith(END):
                glob = "*".join([text, *leader[i:]])
                yield glob if glob.endswith(END) else glob + "*"
            elif i == len(leader):
                yield text
            continue
        piece = trailer[j]
        if (found := overhang.find(piece)) >= 0:
            stack.append((text, leader, i, trailer, j + 1, overhang[found + len(piece) :]))
        elif not text.endswith(END):
            longest = min(len(overhang), len(piece) - 1)
            budget.spend(longest // 2)
            for shared in range(1, longest + 1):
                if overhang.endswith(piece[:shared]):
                    stack.append((text + piece[shared:], trailer, j + 1, leader, i, piece[shared:]))
            if i < len(leader):
                stack.append((f"{text}*{leader[i]}", leader, i + 1, trailer, j, leader[i]))
            stack.append((f"{text}*{piece}", trailer, j + 1, leader, i, piece))


def _can_be_requested(glob: str) -> bool:
    """False with a raw space or a lower-case escape, which no crawler sends."""
    return not _UNUSUAL.search(glob) or normalise_path(glob) == glob


def instances(glob: str, budget: Budget) -> list[str]:
    """A glob as URLs, all of which start with a slash."""
    rooted = [glob] if glob.startswith("/") else intersections(glob, EVERY_URL, budget)
    return [instance for instance in rooted if _can_be_requested(instance)]


def sample_urls(
    glob: str,
    opposing_rules: RuleSet,
    allow: bool,
    budget: Budget,
    matters: Callable[[PathRule], bool] | None = None,
) -> Iterator[str]:
    """A glob's instances, then their intersections with each Allow, or Disallow, that matters."""
    own = instances(glob, budget)
    yield from own
    for instance in own:
        for opposing in opposing_rules.near(pieces_of(instance)[0], allow):
            budget.spend(1)
            if matters is None or matters(opposing):
                yield from filter(_can_be_requested, intersections(instance, opposing.glob, budget))


def example(glob: str, shows_it: Callable[[str], bool]) -> str:
    """A readable URL path of a glob, for which the matcher confirms the point."""
    if shows_it(path := lifelike_path(glob)):
        return path
    # What follows a file's name is a query, as in "/page.pdf?q=1".
    if re.search(r"\.\w+\*\Z", glob) and "?" not in path and shows_it(path + "?q=1"):
        return path + "?q=1"
    for filler in _FILLERS:
        for stem in (glob.removesuffix("*"), glob):
            path = stem.removesuffix(END).replace("*", filler)
            if shows_it(path):
                return path
    raise NotProved(
        Message(
            "The answer could not be proved, because these paths leave no ordinary URL to show."
        )
    )
