"""What an edit does, as text, Markdown or JSON."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from robotslint._formats.json import deciding_rule
from robotslint._formats.safety import code_span, to_json
from robotslint._matching.names import STAR
from robotslint._matching.patterns import Rule
from robotslint._proofs.compare import Change
from robotslint._wording import count, escape, shorten

# A pull-request comment holds 65,536 characters.
_MARKDOWN_LENGTH = 60_000
_LONGEST_QUOTE = 300
_MOST_AGENTS = 40


class FileDiff(NamedTuple):
    name: str
    changes: list[Change]
    # Such as "new file".
    remark: str = ""
    sitemaps_added: Sequence[str] = ()
    sitemaps_removed: Sequence[str] = ()

    def sitemaps(self) -> Iterator[tuple[str, str]]:
        yield from (("Sitemap added", url) for url in self.sitemaps_added)
        yield from (("Sitemap removed", url) for url in self.sitemaps_removed)


class Comparison(NamedTuple):
    old: str
    new: str
    files: list[FileDiff]
    # Only these crawlers were compared. Empty: all.
    agents: Sequence[str] = ()
    not_compared: Sequence[str] = ()

    def worth_showing(self) -> list[FileDiff]:
        return [file for file in self.files if file.changes or file.remark or any(file.sitemaps())]

    def conclusion(self, show: Callable[[str], str]) -> str:
        changes = [change for file in self.files for change in file.changes]
        blocked = sum(change.after == "blocked" for change in changes)
        sentences = [f"Not compared: {', '.join(map(show, self.not_compared))}."] * bool(
            self.not_compared
        )
        if changes:
            opened = len(changes) - blocked
            sentences.append(f"Changes: {blocked:,} newly blocked, {opened:,} newly allowed.")
        elif not self.not_compared:
            scope = (
                f"{_agents(self.agents, show)}, on any URL" if self.agents else "any crawler or URL"
            )
            sentences.append(f"No verdict changes for {scope}.")
        return " ".join(sentences)


def _cut(text: str) -> str:
    return shorten(text, _LONGEST_QUOTE)


def _code(text: str) -> str:
    return code_span(_cut(text))


def _agents(agents: Sequence[str], show: Callable[[str], str]) -> str:
    names = [
        show(agent) + " (all that follow the default group)" * (agent == STAR) for agent in agents
    ]
    more = [f"{len(names) - _MOST_AGENTS:,} more"] * (len(names) > _MOST_AGENTS)
    return ", ".join(names[:_MOST_AGENTS] + more)


def _rule(rule: Rule | None, show: Callable[[str], str]) -> str:
    return f"line {rule.line}: {show(rule.text)}" if rule else "no rule matches"


def change_lines(change: Change) -> list[str]:
    return [
        f"  now {change.after}: {_cut(change.example)}",
        f"    for     {_agents(change.agents, _cut)}",
        f"    before  {_rule(change.before_rule, _cut)}",
        f"    after   {_rule(change.after_rule, _cut)}",
    ]


def as_text(comparison: Comparison) -> str:
    lines = [f"Compared {escape(comparison.old)} with {escape(comparison.new)}."]
    for file in comparison.worth_showing():
        lines += ["", escape(f"In {file.name}{f' ({file.remark})' if file.remark else ''}:")]
        lines += [line for change in file.changes for line in change_lines(change)]
        lines += [f"  {what}: {_cut(url)}" for what, url in file.sitemaps()]
    return "\n".join([*lines, *[""] * (len(lines) > 1), comparison.conclusion(_cut)]) + "\n"


def as_markdown(comparison: Comparison) -> str:
    head = (
        f"### What this change does to crawlers\n\nCompared {_code(comparison.old)} with "
        f"{_code(comparison.new)}. {comparison.conclusion(_code)}\n"
    )
    parts = [head]
    room = _MARKDOWN_LENGTH - len(head)
    entries = [entry for file in comparison.worth_showing() for entry in _markdown_entries(file)]
    for shown, entry in enumerate(entries):
        room -= len(entry)
        if room < 0:
            left = count(len(entries) - shown, "more entry", "more entries")
            parts.append(f"\n{left} did not fit; `robotslint diff` lists all as text.\n")
            break
        parts.append(entry)
    return "".join(parts)


def _markdown_entries(file: FileDiff) -> Iterator[str]:
    yield f"\n#### {_code(file.name)}{f' ({_code(file.remark)})' if file.remark else ''}\n\n"
    for change in file.changes:
        yield (
            f"- **Now {change.after}**: {_code(change.example)} "
            f"for {_agents(change.agents, _code)}\n"
            f"  - before, {_rule(change.before_rule, _code)}\n"
            f"  - after, {_rule(change.after_rule, _code)}\n"
        )
    yield from (f"- {what}: {_code(url)}\n" for what, url in file.sitemaps())


def as_json(comparison: Comparison) -> str:
    """Nothing unless all was compared, since an empty array means proved equal."""
    if comparison.not_compared:
        return ""
    return to_json(
        [
            {
                "file": file.name,
                "agents": change.agents,
                "before": change.before,
                "after": change.after,
                "example": change.example,
                "before_rule": deciding_rule(change.before_rule),
                "after_rule": deciding_rule(change.after_rule),
            }
            for file in comparison.files
            for change in file.changes
        ]
    )
