"""The few URLs that stand for all others: the merges of two patterns."""

import re
from collections.abc import Callable, Iterator

from robotslint._errors import NotProved
from robotslint._matching.budget import Budget
from robotslint._matching.patterns import END, Rule, pieces_of
from robotslint._matching.ruleset import RuleSet
from robotslint._matching.urls import normalise_path

EVERY_URL = "/*"
_STEPS_TO_PLACE_A_PIECE = 6
_UNUSUAL = re.compile(r"[^!-$&-~]")
# None starts with a hex digit, which could complete an escape.
_FILLERS = ("page", "x", "z", "q-q", "_", "~", "Z", "%7E", "!", "@", *"ghijklmnopqrstuvwy")


def merges(left: str, right: str, budget: Budget) -> Iterator[str]:
    """The most general shapes whose URLs are, all together, those that both shapes match."""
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
                shape = "*".join([text, *leader[i:]])
                yield shape if shape.endswith(END) else shape + "*"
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


def _can_be_requested(shape: str) -> bool:
    """False with a raw space or a lower-case escape, which no crawler sends."""
    return not _UNUSUAL.search(shape) or normalise_path(shape) == shape


def instances(shape: str, budget: Budget) -> list[str]:
    """A shape as URLs, all of which start with a slash."""
    rooted = [shape] if shape.startswith("/") else merges(shape, EVERY_URL, budget)
    return [instance for instance in rooted if _can_be_requested(instance)]


def witnesses(
    shape: str,
    rivals: RuleSet,
    allow: bool,
    budget: Budget,
    matters: Callable[[Rule], bool] | None = None,
) -> Iterator[str]:
    """A shape's instances, then their merges with each Allow, or Disallow, that matters."""
    own = instances(shape, budget)
    yield from own
    for instance in own:
        for rival in rivals.near(pieces_of(instance)[0], allow):
            budget.spend(1)
            if matters is None or matters(rival):
                yield from filter(_can_be_requested, merges(instance, rival.shape, budget))


def example(shape: str, shows_it: Callable[[str], bool]) -> str:
    """A readable URL path of a shape, for which the matcher confirms the point."""
    for filler in _FILLERS:
        for stem in (shape.removesuffix("*"), shape):
            path = stem.removesuffix(END).replace("*", filler)
            if shows_it(path):
                return path
    raise NotProved("could not be proved: the patterns leave no ordinary URL to show")
