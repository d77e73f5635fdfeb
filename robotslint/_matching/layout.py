"""Groups as their author sees them on the page."""

from itertools import pairwise
from typing import NamedTuple

from robotslint._matching.policy import Group
from robotslint._syntax.directives import PER_GROUP, spelling
from robotslint._syntax.tree import Kind, Line, Tree


class Section(NamedTuple):
    """User-agent lines that stand together, and what parts them from the group's next ones."""

    agents: list[Line]
    gap: tuple[Line, ...] = ()

    @property
    def directives(self) -> list[Line]:
        return [line for line in self.gap if line.kind is not Kind.BLANK]


def sections(tree: Tree, group: Group) -> list[Section]:
    found = []
    agents = group.agents[:1]
    for above, below in pairwise(group.agents):
        gap = tree.between(above, below)
        if not all(line.is_comment for line in gap):
            found.append(Section(agents, gap))
            agents = []
        agents.append(below)
    return [*found, Section(agents)]


def is_setting(line: Line) -> bool:
    """Whether a line, like Crawl-delay, speaks to the crawlers above it without being a rule."""
    return line.kind is Kind.OTHER and spelling(line.key) in PER_GROUP


def body(tree: Tree, agent: Line) -> tuple[Line, ...]:
    """The lines below a User-agent line, as far as the last rule or setting before the next."""
    end = index = agent.number
    while index < len(tree.lines) and tree.lines[index].kind is not Kind.AGENT:
        index += 1
        if tree.lines[index - 1].is_rule or is_setting(tree.lines[index - 1]):
            end = index
    return tree.lines[agent.number : end]


def last_line(tree: Tree, agent: Line) -> Line:
    """The end of a User-agent line's body, or that line itself if it has none."""
    return (agent, *body(tree, agent))[-1]
