"""Allow and Disallow rules, and what their patterns match.

A *shape* is a pattern spelled out in full: `*` for each stretch of any text, the implied one at
the end included, and `#` for the end of the URL. Neither can be a literal in a pattern, so a
shape is also a URL path of its own, the one that the fewest other patterns match.
"""

import re

from robotslint._matching.urls import normalise_pattern
from robotslint._syntax import Kind, Line

END = "#"
# More than the lines of any file that we accept.
_LINES = 1 << 24


def shape_of(pattern: str) -> str:
    shape = pattern[:-1] + END if pattern.endswith("$") else pattern + "*"
    if "**" in shape:
        shape = re.sub(r"\*+", "*", shape)
    return shape.removesuffix(END) if shape.endswith("*" + END) else shape


def pieces_of(shape: str) -> list[str]:
    """The literal text at the start, which may be empty, then that between the wildcards."""
    return shape.removesuffix("*").split("*")


class Rule:
    """A rule with a path. The public attributes are `line` and `text`."""

    __slots__ = ("allow", "head", "line", "node", "pattern", "rank", "shape", "tail")

    def __init__(self, node: Line, pattern: str, priority: int | None = None) -> None:
        self.node = node
        self.line = node.number
        self.allow = node.kind is Kind.ALLOW
        self.pattern = pattern
        self.shape = shape_of(pattern)
        self.head, *self.tail = pieces_of(self.shape)
        # The longest pattern wins, then Allow, then the earliest line.
        strength = 2 * (len(pattern) if priority is None else priority) + self.allow
        self.rank = strength * _LINES - self.line

    @property
    def text(self) -> str:
        return self.node.content

    @property
    def key(self) -> tuple[bool, str]:
        """Equal for rules that crawlers cannot tell apart."""
        return self.allow, self.pattern

    @property
    def matches_everything(self) -> bool:
        return self.shape in ("*", "/*", "*/*")

    def tail_matches(self, subject: str) -> bool:
        """Whether a path, with END after it, matches once the head is known to."""
        # Taking the earliest place for each piece is never wrong, so nothing backtracks.
        position = len(self.head)
        for piece in self.tail:
            position = subject.find(piece, position)
            if position < 0:
                return False
            position += len(piece)
        return True

    def __repr__(self) -> str:
        return f"<Rule line {self.line}: {self.text!r}>"


def rules_of(node: Line) -> list[Rule]:
    """What a line stands for: nothing if it is empty, and two rules if it allows index.htm."""
    if not node.value:
        return []
    pattern = normalise_pattern(node.value)
    rules = [Rule(node, pattern)]
    if node.kind is Kind.ALLOW:
        folder, slash, name = pattern.rpartition("/")
        if slash and name.startswith("index.htm"):
            rules.append(Rule(node, folder + "/$"))
    return rules


def allows(deciding: Rule | None) -> bool:
    return deciding is None or deciding.allow


def verdict_word(allowed: bool) -> str:
    return "allowed" if allowed else "blocked"
