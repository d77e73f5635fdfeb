"""Rules that reach other crawlers than the ones that they stand under."""

from collections.abc import Iterator
from typing import NamedTuple

from robotslint._diagnostics import ERROR, WARNING, Fix
from robotslint._directives import looks_like_agent, near_misses
from robotslint._edits import insert_after
from robotslint._layout import Section, last_line, sections
from robotslint._matching.crawlers import GOOGLEBOT
from robotslint._matching.names import STAR, fold, name_of
from robotslint._matching.patterns import Rule
from robotslint._matching.policy import Group, Groups
from robotslint._proofs.claims import total_block
from robotslint._proofs.openings import openings
from robotslint._rules.model import File, Finding, Related, Stage, rule
from robotslint._source import Span
from robotslint._syntax import Line
from robotslint._wording import crawler_listing, quote, shorten


@rule(
    "rule-outside-group",
    ERROR,
    Stage.GROUPS,
    "A rule comes before any User-agent line.",
    why="""A rule belongs to the User-agent lines above it. With none, it is for nobody, and
    crawlers skip it.""",
    bad="Disallow: /admin/\n",
    good="User-agent: *\nDisallow: /admin/\n",
)
def rule_outside_group(file: File) -> Iterator[Finding]:
    if not file.policy.orphans:
        return
    first, *others = file.policy.orphans
    if not any(map(looks_like_agent, file.tree.lines[: first.number])):
        more = f" and the {len(others):,} after it" if others else ""
        yield Finding(
            first.key_span,
            f"crawlers skip this rule{more}, because no User-agent line comes first",
            'put "User-agent: *" above, or move the rule below the line that it is for',
            related=tuple(Related(line.key_span, "skipped too") for line in others[:2]),
        )


class _Harm(NamedTuple):
    loses_all: bool
    path: str
    rule: Rule


@rule(
    "joined-groups",
    ERROR,
    Stage.GROUPS,
    "User-agent lines look like separate groups, but share the next rules.",
    why="""For Google and RFC 9309, only an Allow or a Disallow ends a run of User-agent lines.
    Crawl-delay, Sitemap, comments and blank lines do not, so the crawlers above get the rules
    meant for those below. Other crawlers may differ. It is a warning if only blank lines stand
    between, or if no crawler loses the whole site; it is silent if nothing is blocked by it.""",
    bad="User-agent: *\nCrawl-delay: 5\n\nUser-agent: BadBot\nDisallow: /\n",
    good="User-agent: *\nCrawl-delay: 5\nDisallow:\n\nUser-agent: BadBot\nDisallow: /\n",
)
def joined_groups(file: File) -> Iterator[Finding]:
    for group in file.policy.groups:
        if len(group.agents) < 2 or not group.rules:
            continue
        *earlier, last = sections(file.tree, group)
        # A misspelled rule was meant to end its group, and has a finding of its own.
        if any(_is_broken_rule(line) for section in earlier for line in section.directives):
            continue
        meant = {fold(name_of(line.value)) for line in last.agents}
        harms: dict[Groups, _Harm | None] = {}
        victims = []
        divider = None
        for section in reversed(earlier):
            divider = next(iter(section.directives), divider)
            for line in reversed(section.agents):
                name = fold(name_of(line.value))
                if name and name not in meant:
                    groups = file.policy.named[name]
                    if groups not in harms:
                        harms[groups] = _harm(file, groups, group)
                    if harm := harms[groups]:
                        victims.append((line, divider, harm))
        if victims:
            worst = max(reversed(victims), key=lambda victim: _weight(*victim))
            yield _joined(file, earlier, last, *worst)


def _is_broken_rule(line: Line) -> bool:
    word = line.key.split()[0] if line.key.split() else ""
    return not {"Allow", "Disallow"}.isdisjoint(near_misses(word))


def _harm(file: File, groups: Groups, joined: Group) -> _Harm | None:
    file.budget.spend(len(groups))
    now = file.policy.merged(groups, file.budget)
    apart = file.policy.merged(tuple(group for group in groups if group is not joined), file.budget)
    blocker = total_block(now, file.budget)
    if blocker and not total_block(apart, file.budget):
        return _Harm(True, "/", blocker)
    for path, blocker, _ in openings(now, apart, file.budget):
        if blocker:
            return _Harm(False, path, blocker)
    return None


def _weight(line: Line, divider: Line | None, harm: _Harm) -> tuple[bool, ...]:
    is_important = fold(name_of(line.value)) in (STAR, fold(GOOGLEBOT))
    return harm.loses_all and divider is not None, harm.loses_all, is_important


def _joined(
    file: File,
    earlier: list[Section],
    last: Section,
    line: Line,
    divider: Line | None,
    harm: _Harm,
) -> Finding:
    name = name_of(line.value)
    victim = GOOGLEBOT if file.policy.name_obeyed(GOOGLEBOT) == fold(name) else name
    loss = "the whole site" if harm.loses_all else quote(harm.path)
    cause = shorten(divider.key, 30) if divider else "a blank line"
    meant = crawler_listing([name_of(agent.value) for agent in last.agents], 2)
    ends = tuple(
        insert_after(file.tree, last_line(file.tree, section.agents[-1]), ["Disallow:"])
        for section in earlier
        if section.directives
    )
    # A crawler that runs on into * may well be meant to share its rules, short of a total block.
    joins_star = any(name_of(agent.value) == STAR for agent in last.agents)
    is_evident = divider is not None and (harm.loses_all or not joins_star)
    if divider and not is_evident:
        advice = (
            f"a crawler that ends the group at {cause} gets no rules at all, so repeat those that "
            f'{shorten(name)} should obey under its own name, or write an empty "Disallow:" there'
        )
    else:
        advice = (
            f'end the {shorten(name)} group with a rule of its own, such as an empty "Disallow:"; '
            "if the rules are meant for both, put the User-agent lines together"
        )
    return Finding(
        line.value_span,
        f"for Google and RFC 9309 this group runs on into the next, "
        f"which blocks {crawler_listing([victim])} from {loss}",
        advice,
        ERROR if harm.loses_all and divider else WARNING,
        label=f"{cause} does not end a group",
        related=(
            Related(
                harm.rule.node.value_span, f"stands under {meant}, applies to {shorten(name)} too"
            ),
        ),
        fix=Fix("End each group with an empty rule", ends) if is_evident else None,
        explains=(
            Span(earlier[0].agents[0].start, earlier[-1].agents[-1].end),
            harm.rule.node.value_span,
        ),
    )
