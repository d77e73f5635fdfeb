"""What a file asks of each crawler about the use of content, and how that differs between files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from robotslint._core.messages import Message, sentences
from robotslint._core.source import Span
from robotslint._core.wording import crawler_listing, quote
from robotslint._matching.budget import Budget
from robotslint._matching.names import STAR, fold, name_of, token_of
from robotslint._matching.patterns import glob_of
from robotslint._matching.policy import Policy, relevant_crawlers
from robotslint._matching.proofs.counterexamples import counterexample
from robotslint._matching.urls import normalise_pattern
from robotslint._syntax.directives import LICENSE, USAGE, is_preference, spelling
from robotslint._syntax.parser import is_license_url
from robotslint._syntax.preferences import ANSWERS, USES, read_preferences
from robotslint._syntax.tree import Kind, Line

ONLY_ASKS = Message(
    "Preferences ask, and do not block: a crawler may ignore them, and few are known to read them."
)
_MEANINGS = {
    ("search", "yes"): Message("The content may be shown in search results."),
    ("search", "no"): Message("The site asks that its content not be shown in search results."),
    ("ai-input", "yes"): Message("The content may be used in AI answers."),
    ("ai-input", "no"): Message("The site asks that its content not be used in AI answers."),
    ("ai-train", "yes"): Message("The content may be used to train AI models."),
    ("ai-train", "no"): Message("The site asks that its content not be used to train AI models."),
    ("use", "immediate"): Message("The site asks that nothing of its content be kept."),
    ("use", "reference"): Message("The content may be indexed, quoted and linked to."),
    ("use", "full"): Message("The content may be summarised and reproduced."),
}


class Preference(NamedTuple):
    """One label's value for a path, or a licence, which has no label and a URL as its value."""

    directive: str
    # Empty for the whole site.
    path: str
    label: str
    value: str
    line: Line
    span: Span

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.directive, normalise_pattern(self.path), self.label

    @property
    def use(self) -> str | None:
        """What the label stands for, by Content-Signal's name for it. None if it is unknown."""
        return USES.get(self.directive, {}).get(self.label)

    @property
    def answer(self) -> str:
        """The value, as Content-Signal would write it."""
        return {"y": "yes", "n": "no"}.get(self.value, self.value)

    @property
    def text(self) -> str:
        """A line that would state this alone."""
        statement = f"{self.label}={self.value}" if self.label else self.value
        return " ".join(filter(None, [f"{self.directive}:", self.path, statement]))

    @property
    def meaning(self) -> Message:
        if self.directive == LICENSE:
            return Message("The site offers its content under the licence at this URL.")
        unknown = Message("This label is not in today's vocabulary, so readers may ignore it.")
        scope = Message("This is for the URLs that match {path}.", path=quote(self.path))
        return sentences(
            _MEANINGS.get((self.use or "", self.answer), unknown), scope if self.path else None
        )


def as_lines(preferences: Iterable[Preference]) -> list[str]:
    """Lines that state these labels, one for each directive and path."""
    statements: dict[str, list[str]] = {}
    for each in preferences:
        start = f"{each.directive}: {each.path}".rstrip()
        statements.setdefault(start, []).append(f"{each.label}={each.value}")
    return [f"{start} {', '.join(labels)}" for start, labels in statements.items()]


def stated_by(line: Line) -> list[Preference]:
    """What a reader keeps of one line."""
    if not is_preference(line):
        return []
    if spelling(line.key) == LICENSE:
        licence = Preference(LICENSE, "", "", line.value, line, line.value_span)
        return [licence] if is_license_url(line.value) else []
    parsed = read_preferences(line)
    path = "" if parsed.path in ("/", "/*") else parsed.path
    return [
        Preference(parsed.directive, path, each.label.lower(), each.value.lower(), line, each.span)
        for each in parsed.kept()
    ]


def agent_lines_of(policy: Policy, agent: str) -> tuple[Line, Line]:
    """The line that a crawler obeys, and the User-agent line below which its preferences go."""
    name, group = policy.name_obeyed(agent), policy.groups_for(agent)[0]
    line = last = next(each for each in group.agents if name in _names(each))
    for below in policy.tree.lines[line.number :]:
        if below.is_rule or is_preference(below):
            break
        if below.kind is Kind.AGENT:
            last = below
    return line, last


def _names(line: Line) -> set[str]:
    return {fold(token_of(line.value)), fold(name_of(line.value))}


class Listing:
    """User-agent lines, and the preferences that are listed under them.

    Google joins User-agent lines across such lines because it does not read them. A crawler that
    does read them has no reason to.
    """

    def __init__(self) -> None:
        self.agents: list[Line] = []
        self.lines: list[Line] = []
        self.preferences: list[Preference] = []


class Preferences:
    """The preferences of one file. It is false if the file has no such line."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.above_groups = current = Listing()
        self.listings: list[Listing] = []
        is_ended = True
        for line in policy.tree.lines:
            if line.kind is Kind.AGENT:
                if is_ended:
                    current, is_ended = Listing(), False
                current.agents.append(line)
            elif line.is_rule:
                is_ended = True
            elif is_preference(line):
                is_ended = True
                if current.agents and not current.lines:
                    self.listings.append(current)
                current.lines.append(line)
                current.preferences += stated_by(line)
        self._named: dict[str, dict[Listing, None]] = {}
        for listing in self.listings:
            for line in listing.agents:
                for name in _names(line):
                    self._named.setdefault(name, {})[listing] = None

    def __bool__(self) -> bool:
        return bool(self.listings or self.above_groups.lines)

    def listings_for(self, agent: str) -> tuple[Listing, ...]:
        name = self._policy.name_obeyed(agent)
        return () if name is None else tuple(self._named.get(name, ()))

    def crawlers_by_listings(self, agents: Iterable[str]) -> dict[tuple[Listing, ...], list[str]]:
        classes: dict[tuple[Listing, ...], list[str]] = {}
        for agent in agents:
            classes.setdefault(self.listings_for(agent), []).append(agent)
        return classes

    def disagreements(self, budget: Budget) -> Iterator[tuple[Preference, Preference, list[str]]]:
        """Each earlier and later statement that give the same crawlers two answers on one use."""
        for listings, names in self.crawlers_by_listings(relevant_crawlers(self._policy)).items():
            first: dict[tuple[str, str], dict[str, Preference]] = {}
            for listing in listings:
                budget.spend(4 * len(listing.preferences))
                for each in listing.preferences:
                    if each.use:
                        answers = first.setdefault((each.subject[1], each.use), {})
                        answers.setdefault(each.answer, each)
                        for answer, earlier in answers.items():
                            if answer != each.answer:
                                yield earlier, each, [STAR] if STAR in names else names

    def dropped_refusals(
        self, agents: Iterable[str], budget: Budget
    ) -> Iterator[tuple[str, list[Preference]]]:
        """For each crawler that its own group lets in, what * refuses and that group leaves out."""
        refusals = [each for each in self.for_crawler(STAR) if each.use and each.answer == "no"]
        for agent in agents if refusals else ():
            if self._policy.name_obeyed(agent) in (STAR, None):
                continue
            own, rules = self.for_crawler(agent), self._policy.rules_for(agent, budget)
            budget.spend(len(refusals) * (1 + len(own)))
            dropped = [
                refusal
                for refusal in refusals
                if not any(
                    each.use == refusal.use and refusal.path.startswith(each.path) for each in own
                )
                and counterexample(glob_of(refusal.subject[1] or "/"), False, rules, budget)
            ]
            if dropped:
                yield agent, dropped

    def for_crawler(self, agent: str) -> list[Preference]:
        """A crawler with a group of its own gets none from the * group."""
        return self.in_force(self.listings_for(agent))

    def in_force(self, listings: Iterable[Listing]) -> list[Preference]:
        stated = [each for listing in listings for each in listing.preferences]
        if all(each.directive != LICENSE for each in stated):
            stated += [each for each in self.above_groups.preferences if each.directive == LICENSE]
        # Content-Usage lets a refusal win. Content-Signal does not say, so both values stay.
        refused = {each.subject for each in stated if each.value == ANSWERS[USAGE][False]}
        found: dict[object, Preference] = {}
        for each in stated:
            if each.value != ANSWERS[USAGE][True] or each.subject not in refused:
                found.setdefault((each.subject, each.value), each)
        return list(found.values())


class PreferenceChange(NamedTuple):
    """A preference that is new, gone or different. "*" is all that follow the * group."""

    agents: list[str]
    before: Preference | None
    after: Preference | None

    @property
    def sentence(self) -> Message:
        crawlers = crawler_listing(self.agents)
        old, new = (quote(each.text) if each else "" for each in (self.before, self.after))
        if self.after is None:
            return Message("{old} no longer applies to {crawlers}.", old=old, crawlers=crawlers)
        if self.before is None:
            change = Message("{new} now applies to {crawlers}.", new=new, crawlers=crawlers)
        else:
            change = Message(
                "{old} is now {new} for {crawlers}.", old=old, new=new, crawlers=crawlers
            )
        return sentences(change, self.after.meaning)


def changed_preferences(
    old: Policy, new: Policy, agents: Sequence[str] | None = None
) -> list[PreferenceChange]:
    """Every change, for these crawlers or for all. May raise NotProved."""
    before, after = Preferences(old), Preferences(new)
    if not (before or after):
        return []
    if agents is None:
        agents = [
            agent
            for agent in relevant_crawlers(old, new)
            if agent == STAR or {old.name_obeyed(agent), new.name_obeyed(agent)} != {STAR}
        ]
    classes: dict[tuple[tuple[Listing, ...], tuple[Listing, ...]], list[str]] = {}
    for agent in agents:
        classes.setdefault((before.listings_for(agent), after.listings_for(agent)), []).append(
            agent
        )
    budget = Budget()
    changes: dict[tuple[str | None, str | None], PreferenceChange] = {}
    for (then, now), names in classes.items():
        read = (*then, *now, before.above_groups, after.above_groups)
        budget.spend(sum(len(listing.preferences) for listing in read) * (4 + len(names) // 8))
        for gone, come in _differences(before.in_force(then), after.in_force(now)):
            key = (gone.text if gone else None, come.text if come else None)
            changes.setdefault(key, PreferenceChange([], gone, come)).agents.extend(names)
    return list(changes.values())


def _differences(
    before: list[Preference], after: list[Preference]
) -> Iterator[tuple[Preference | None, Preference | None]]:
    by_subject: dict[tuple[str, str, str], tuple[list[Preference], list[Preference]]] = {}
    for side, (own, other) in enumerate([(before, after), (after, before)]):
        shared = {(each.subject, each.value) for each in other}
        for each in own:
            if (each.subject, each.value) not in shared:
                by_subject.setdefault(each.subject, ([], []))[side].append(each)
    for gone, come in by_subject.values():
        yield from zip_longest(gone, come)
