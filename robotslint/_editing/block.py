"""Blocking crawlers in an existing file, and nobody else."""

from collections.abc import Iterator
from typing import NamedTuple

from robotslint._core.diagnostics import Edit, apply_edits
from robotslint._core.errors import Failure
from robotslint._core.messages import Message, sentences
from robotslint._core.wording import crawler_listing, quote
from robotslint._editing.values import directive, refuse_errors, with_block_marked_as_intentional
from robotslint._inputs.document import Document
from robotslint._matching import crawlers
from robotslint._matching.budget import Budget
from robotslint._matching.layout import body, is_setting, sections
from robotslint._matching.names import STAR, fold, name_of
from robotslint._matching.policy import Policy, relevant_crawlers
from robotslint._matching.proofs.compare import compare
from robotslint._matching.proofs.counterexamples import counterexample, total_block
from robotslint._matching.proofs.globs import EVERY_URL
from robotslint._syntax.edits import insert_after, insert_before, remove_directive
from robotslint._syntax.tree import Line

# Users' files hold this line, and a later run finds its group by it: never reword it.
HEADING = '# These crawlers may fetch nothing ("robotslint block" adds to this group)'


class Blocked(NamedTuple):
    document: Document
    added: list[str]


def block(document: Document, names: list[str]) -> Blocked:
    if reason := document.reason_not_plain():
        raise Failure(reason)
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
        edited = with_block_marked_as_intentional(edited)
    _prove(old, edited.policy, names, budget)
    return Blocked(edited, added)


def _refuse_bad_names(names: list[str]) -> None:
    for name in names:
        if name == STAR:
            raise Failure(
                Message(
                    '"*" is not a crawler. To block the whole site, write "Disallow: /" under '
                    '"User-agent: *".'
                )
            )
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
        removed = list(filter(leaves, group.agents))
        if not removed:
            continue
        is_emptied = len(removed) == len(group.agents)
        for section in sections(tree, group):
            # Under the last section, a setting is the whole group's.
            if all(map(leaves, section.agents)) and (section.gap or is_emptied):
                removed += filter(is_setting, body(tree, section.agents[-1]))
        if is_emptied:
            removed += group.rule_lines
            last = max(line.number for line in removed)
            removed += [line for line in tree.lines[last : last + 1] if line.is_empty]
        yield from map(remove_directive, removed)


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
        raise Failure(
            Message("It would be longer than the 500 KiB that Google reads. Shorten it first.")
        )
    for name in names:
        if path := counterexample(EVERY_URL, False, new.rules_for(name), budget):
            rule = new.rules_for(name).deciding(path)
            problem = Message("{crawler} could still fetch {path}.", crawler=name, path=quote(path))
            if rule:
                cause = Message(
                    "It also follows the group that has {rule}. Edit that group first.",
                    rule=quote(rule.text),
                )
                problem = sentences(problem, cause)
            raise Failure(problem)
    blocked = set(map(fold, names))
    others = [agent for agent in relevant_crawlers(old, new) if fold(agent) not in blocked]
    if changes := compare(old, new, others):
        affected = list(dict.fromkeys(agent for change in changes for agent in change.agents))
        raise Failure(
            Message(
                "The edit would also change whether {path} may be fetched by {crawlers}, since "
                "they follow the same name. Block those as well, or first give them a group of "
                "their own.",
                path=quote(changes[0].example),
                crawlers=crawler_listing(affected),
            )
        )
