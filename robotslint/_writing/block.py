"""Shutting crawlers out of an existing file, and nobody else."""

from collections.abc import Iterator
from typing import NamedTuple

from robotslint._diagnostics import Edit, apply_edits
from robotslint._document import Document
from robotslint._edits import insert_after, insert_before, remove_directive
from robotslint._errors import Failure
from robotslint._layout import body, is_setting, sections
from robotslint._matching import crawlers
from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR, fold, name_of
from robotslint._matching.policy import Policy, audience
from robotslint._proofs.claims import counterexample, total_block
from robotslint._proofs.compare import compare
from robotslint._proofs.shapes import EVERY_URL
from robotslint._syntax import Line
from robotslint._wording import listing, quote
from robotslint._writing.values import directive, refuse_errors, with_block_marked_as_meant

# Users' files hold this line, and a later run finds its group by it: never reword it.
HEADING = '# These crawlers may fetch nothing ("robotslint block" adds to this group)'


class Blocked(NamedTuple):
    document: Document
    added: list[str]


def block(document: Document, names: list[str]) -> Blocked:
    if reason := document.reason_to_leave_alone():
        raise Failure(f"{reason}, so no edit can be proved")
    _refuse_bad_names(names)
    old = document.policy
    budget = Budget()
    # Being shut out by * is not enough: that ends when the site opens.
    added = [
        name
        for name in names
        if fold(name) not in old.named or not total_block(old.rules_for(name), budget)
    ]
    if not added:
        return Blocked(document, [])
    text = apply_edits(document.source.text, _removals(old, set(map(fold, added))))
    edited = document.with_text(apply_edits(text, [_addition(Policy(text), added)]))
    if fold(crawlers.GOOGLEBOT) in map(fold, added):
        edited = with_block_marked_as_meant(edited)
    _prove(old, edited.policy, names, budget)
    return Blocked(edited, added)


def _refuse_bad_names(names: list[str]) -> None:
    for name in names:
        if name == STAR:
            raise Failure('"*" is not a crawler; to block the site, write "Disallow: /" under it')
        if right := crawlers.near_miss(name):
            raise Failure(crawlers.did_you_mean(name, right))
    refuse_errors("".join(f"{line}\n" for line in [*_agent_lines(names), "Disallow: /"]))


def _agent_lines(names: list[str]) -> list[str]:
    """In the operator's spelling, where we know it."""
    spelled = (name_of(known.name) if (known := crawlers.known(name)) else name for name in names)
    return [directive("User-agent", name) for name in spelled]


def _removals(policy: Policy, names: set[str]) -> Iterator[Edit]:
    """Take the crawlers out of their groups, with whatever was there for them alone."""
    tree = policy.tree

    def leaves(line: Line) -> bool:
        # A line that lists other names too is not ours to delete.
        return fold(line.value.partition("/")[0]) in names

    for group in policy.groups:
        doomed = list(filter(leaves, group.agents))
        if not doomed:
            continue
        is_emptied = len(doomed) == len(group.agents)
        for section in sections(tree, group):
            # Under the last section, a setting is the whole group's.
            if all(map(leaves, section.agents)) and (section.gap or is_emptied):
                doomed += filter(is_setting, body(tree, section.agents[-1]))
        if is_emptied:
            doomed += group.rule_lines
            last = max(line.number for line in doomed)
            doomed += [line for line in tree.lines[last : last + 1] if line.is_empty]
        yield from map(remove_directive, doomed)


def _addition(policy: Policy, names: list[str]) -> Edit:
    tree, agents = policy.tree, _agent_lines(names)
    for group in policy.groups:
        is_ours = any(
            line.text == HEADING
            for line in tree.lines[tree.top_of(group.agents[0]).number - 1 : group.agents[0].number]
        )
        if is_ours and [rule.key for rule in group.rules] == [(False, "/")]:
            return insert_after(tree, group.agents[-1], agents)
    lines = [HEADING, *agents, "Disallow: /"]
    if policy.groups and not policy.groups[-1].rule_lines:
        # Below a group that has no rule, ours would be joined to it.
        return insert_before(tree, tree.top_of(policy.groups[-1].agents[0]), [*lines, ""])
    if not tree.lines:
        return Edit(len(tree.bom), len(tree.bom), "".join(f"{line}\n" for line in lines))
    return insert_after(tree, tree.lines[-1], lines if tree.lines[-1].is_empty else ["", *lines])


def _prove(old: Policy, new: Policy, names: list[str], budget: Budget) -> None:
    if new.tree.cut_at is not None:
        raise Failure("it would be over the 500 KiB that Google reads; shorten it first")
    for name in names:
        if path := counterexample(EVERY_URL, False, new.rules_for(name), budget):
            rule = new.rules_for(name).deciding(path)
            cause = (
                f", by {quote(rule.text)} in a group whose User-agent line it matches"
                if rule
                else ""
            )
            raise Failure(f"{name} could still fetch {quote(path)}{cause}; edit that group first")
    blocked = set(map(fold, names))
    others = [agent for agent in audience(old, new) if fold(agent) not in blocked]
    if changes := compare(old, new, others):
        affected = list(dict.fromkeys(agent for change in changes for agent in change.agents))
        raise Failure(
            f"{quote(changes[0].example)} would become {changes[0].after} for "
            f"{listing(affected, 10)} too, through a fall-back or a shared name; "
            "block those as well, or first give them a group of their own"
        )
