"""The parts of a file that a program wrote, known by the comments that it leaves."""

import re

from robotslint._core.source import Span
from robotslint._matching.policy import Group, Policy
from robotslint._syntax.tree import WHITE_SPACE, Tree

# Users' files hold this line, and a later run finds its group by it: never reword it.
BLOCK_HEADING = '# These crawlers may fetch nothing ("robotslint block" adds to this group)'
_CLOUDFLARE = r"(?i)#\s*(BEGIN|END)\s+Cloudflare\s+(Managed\s+content|Bot\s+Preference\s+Sync)\s*"


def managed_sections(tree: Tree) -> list[Span]:
    """What Cloudflare put into the file, markers included. One that does not end is no section."""
    sections = []
    start = None
    for line in tree.lines:
        is_candidate = line.comment and "cloudflare" in line.comment.lower() and line.is_comment
        if is_candidate and (marker := re.fullmatch(_CLOUDFLARE, line.comment)):
            if marker[1].upper() == "BEGIN":
                start = line.start
            elif start is not None:
                sections.append(Span(start, line.next_start))
                start = None
    return sections


def block_groups(policy: Policy) -> list[Group]:
    """The groups that `robotslint block` wrote, and that still block everything."""
    tree = policy.tree
    return [
        group
        for group in policy.groups
        if len(group.rules) == 1
        and group.rules[0].key == (False, "/")
        and any(
            line.text.strip(WHITE_SPACE) == BLOCK_HEADING
            for line in tree.lines[tree.top_of(group.agents[0]).number - 1 : group.agents[0].number]
        )
    ]


def blocked_on_purpose(policy: Policy) -> set[str]:
    """The folded names of the crawlers that the user gave to `robotslint block`."""
    return {name for group in block_groups(policy) for name in group.names}
