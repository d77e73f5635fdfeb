"""What an edit does, as text, Markdown or JSON."""

from collections.abc import Callable, Iterator

from robotslint._core.messages import Message, Plural, sentences
from robotslint._core.wording import crawler_listing, escape, shorten
from robotslint._lint.comparison import Comparison, FileDiff
from robotslint._matching.proofs.compare import Change
from robotslint._reports.json import deciding_rule, to_json
from robotslint._reports.markdown import code_span

# A pull-request comment holds 65,536 characters.
_MARKDOWN_LENGTH = 60_000
_LONGEST_QUOTE = 300


def _cut(text: str) -> str:
    return shorten(text, _LONGEST_QUOTE)


def _code(text: str) -> str:
    return code_span(_cut(text))


def _worth_showing(comparison: Comparison) -> list[FileDiff]:
    return [
        file
        for file in comparison.files
        if file.changes or file.remark or file.sitemaps_added or file.sitemaps_removed
    ]


def _sitemaps(file: FileDiff, show: Callable[[str], str]) -> Iterator[Message]:
    yield from (Message("Sitemap added: {url}", url=show(url)) for url in file.sitemaps_added)
    yield from (Message("Sitemap removed: {url}", url=show(url)) for url in file.sitemaps_removed)


def _heading(comparison: Comparison, show: Callable[[str], str]) -> Message:
    return Message(
        "Compared {old} with {new}.", old=show(str(comparison.old)), new=show(str(comparison.new))
    )


def _conclusion(comparison: Comparison, show: Callable[[str], str]) -> Message:
    changes = [change for file in comparison.files for change in file.changes]
    allowed = sum(change.is_now_allowed for change in changes)
    parts = [
        Message("{file} was not compared.", file=show(name)) for name in comparison.not_compared
    ]
    if changes:
        parts.append(
            Message(
                "Changes: {blocked:,} newly blocked, {allowed:,} newly allowed.",
                blocked=len(changes) - allowed,
                allowed=allowed,
            )
        )
    elif not parts and comparison.agents:
        parts.append(
            Message(
                "No verdict changes for {crawlers}, on any URL.",
                crawlers=crawler_listing(comparison.agents, show=show),
            )
        )
    elif not parts:
        parts.append(Message("No verdict changes for any crawler or URL."))
    return sentences(*parts)


def _entry(change: Change, show: Callable[[str], str]) -> tuple[Message, Message, Message]:
    values = {"url": show(change.example), "crawlers": crawler_listing(change.agents, show=show)}
    before, after = change.before_rule, change.after_rule
    return (
        Message("{url} is now allowed for {crawlers}.", **values)
        if change.is_now_allowed
        else Message("{url} is now blocked for {crawlers}.", **values),
        Message("Before, line {line} decided: {rule}", line=before.line, rule=show(before.text))
        if before
        else Message("Before, no rule matched."),
        Message("Now, line {line} decides: {rule}", line=after.line, rule=show(after.text))
        if after
        else Message("Now, no rule matches."),
    )


def change_lines(change: Change) -> list[str]:
    verdict, before, after = _entry(change, _cut)
    return [f"  {verdict}", f"    {before}", f"    {after}"]


def as_text(comparison: Comparison) -> str:
    lines = [str(_heading(comparison, escape))]
    for file in _worth_showing(comparison):
        lines += ["", escape(str(sentences(Message("In {file}:", file=file.name), file.remark)))]
        lines += [line for change in file.changes for line in change_lines(change)]
        lines += [f"  {sitemap}" for sitemap in _sitemaps(file, _cut)]
    return "\n".join([*lines, *[""] * (len(lines) > 1), str(_conclusion(comparison, _cut))]) + "\n"


def as_markdown(comparison: Comparison) -> str:
    title = Message("What this change does to crawlers")
    head = f"### {title}\n\n{_heading(comparison, _code)} {_conclusion(comparison, _code)}\n"
    parts = [head]
    room = _MARKDOWN_LENGTH - len(head)
    entries = [entry for file in _worth_showing(comparison) for entry in _markdown_entries(file)]
    for shown, entry in enumerate(entries):
        room -= len(entry)
        if room < 0:
            left = Plural(
                "{count} more entry did not fit. `robotslint diff` lists all of them as text.",
                "{count} more entries did not fit. `robotslint diff` lists all of them as text.",
                len(entries) - shown,
            )
            parts.append(f"\n{left}\n")
            break
        parts.append(entry)
    return "".join(parts)


def _markdown_entries(file: FileDiff) -> Iterator[str]:
    yield f"\n#### {_code(file.name)}{f' ({_code(str(file.remark))})' if file.remark else ''}\n\n"
    for change in file.changes:
        verdict, before, after = _entry(change, _code)
        yield f"- {verdict}\n  - {before}\n  - {after}\n"
    yield from (f"- {sitemap}\n" for sitemap in _sitemaps(file, _code))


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
