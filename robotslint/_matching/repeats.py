"""Rules whose path one crawler has met before, in the same group or in a merged one."""

from typing import NamedTuple

from robotslint._matching.patterns import PathRule
from robotslint._matching.policy import Group, Policy


class Repeat(NamedTuple):
    rule: PathRule
    group: Group
    # The same rule, or else its opposite.
    earlier: PathRule
    # The folded name of a crawler that reads both, and whether all of this group's do.
    agent: str
    is_for_all: bool


def repeats(policy: Policy) -> list[Repeat]:
    # Sets of crawlers are bit masks, or thousands of them sharing thousands of rules would be slow.
    bits: dict[str, int] = {}
    names: list[str] = []
    groups_of: dict[str, list[Group]] = {}
    crawlers_with: dict[tuple[bool, str], int] = {}
    first_in_group: dict[tuple[bool, str], dict[Group, PathRule]] = {}
    found = []
    for group in policy.groups:
        mask = 0
        for name in group.names:
            if name not in bits:
                bits[name] = len(names)
                names.append(name)
            mask |= 1 << bits[name]
            groups_of.setdefault(name, []).append(group)
        last_line = 0
        for rule in group.rules:
            # An Allow of index.htm brings a second rule, which nobody wrote.
            if rule.line == last_line:
                continue
            last_line = rule.line
            for key in (rule.key, (not rule.allow, rule.pattern)):
                if shared := crawlers_with.get(key, 0) & mask:
                    name = names[shared.bit_length() - 1]
                    earlier = _first(first_in_group[key], name, groups_of[name])
                    found.append(Repeat(rule, group, earlier, name, shared == mask))
                    break
            key = rule.key
            crawlers_with[key] = crawlers_with[key] | mask if key in crawlers_with else mask
            first_in_group.setdefault(key, {}).setdefault(group, rule)
    return found


def _first(first_in_group: dict[Group, PathRule], name: str, groups: list[Group]) -> PathRule:
    shorter = first_in_group if len(first_in_group) < len(groups) else groups
    return next(
        first_in_group[group]
        for group in shorter
        if group in first_in_group and name in group.names
    )
