"""User-agent values that do not name the crawler that was meant."""

import re
from collections.abc import Iterator

from robotslint._diagnostics import ERROR, NOTE, WARNING
from robotslint._edits import replacement
from robotslint._matching import crawlers
from robotslint._matching.names import STAR, fold, is_token, name_of, token_of
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._syntax import Line
from robotslint._wording import listing, quote

_ONE_NAME = re.compile(r"\*|[\w.-]+(/[\d.]+)?")
_GPTBOT = "User-agent: GPTBot\nDisallow: /\n"


def _listed_names(value: str) -> list[str]:
    names = [name.strip() for name in re.split("[,;|]", value) if name.strip()]
    if len(names) > 1:
        is_list = all(_ONE_NAME.fullmatch(name) or crawlers.known(name) for name in names)
        return names if is_list else []
    names = [word for word in value.split() if word not in ("and", "&", "/")]
    is_list = len(names) > 1 and all(name == STAR or crawlers.known(name) for name in names)
    return names if is_list and len(set(map(fold, names))) > 1 else []


def _as_google_reads(line: Line) -> str:
    token = token_of(line.value)
    return quote(token) if token else "no name at all"


@rule(
    "agent-list",
    ERROR,
    Stage.VALUE,
    "Several names stand on one User-agent line.",
    why="""A User-agent line holds one name. Google reads the first and drops the rest, so the other
    crawlers never get these rules. Lines that follow one another share a group.""",
    bad="User-agent: GPTBot, CCBot\nDisallow: /\n",
    good="User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n",
)
def agent_list(file: File) -> Iterator[Finding]:
    for line in file.policy.agent_lines:
        if not is_token(line.value) and (names := _listed_names(line.value)):
            lines = f"{file.tree.newline}User-agent: ".join(names)
            yield Finding(
                line.value_span,
                f"Google's parser reads {_as_google_reads(line)} here, "
                f"so this line does not name {listing(names[1:])}",
                'write one "User-agent:" line for each name',
                fix=replacement("Give each name its own line", line.value_span, lines),
            )


@rule(
    "agent-space",
    ERROR,
    Stage.VALUE,
    "A user-agent name holds a space.",
    why="""A name is one word, the crawler's product token, and not its whole User-Agent header.
    Google's parser stops at the space, so `Googlebot Image` shuts out Googlebot itself. It is only
    a note for a known crawler whose operator really spells it with a space.""",
    bad="User-agent: Googlebot Image\nDisallow: /photos/\n",
    good="User-agent: Googlebot-Image\nDisallow: /photos/\n",
)
def agent_space(file: File) -> Iterator[Finding]:
    for line in file.policy.agent_lines:
        if " " not in line.value and "\t" not in line.value:
            continue
        name = name_of(line.value)
        if " " in name and crawlers.known(name):
            yield Finding(
                line.value_span,
                f"{quote(name)} is this crawler's own spelling, but parsers that follow Google's "
                f"stop at the space and read {_as_google_reads(line)}",
                "keep it; there is no other name to write",
                NOTE,
            )
            continue
        right = crawlers.near_miss(line.value)
        inner = (word for word in re.findall(r"[\w-]+", line.value) if crawlers.known(word))
        likely = right or next(inner, None)
        yield Finding(
            line.value_span,
            f"a name cannot hold a space: Google's parser reads {quote(line.value)} as "
            f"{_as_google_reads(line)}",
            f"write {quote('User-agent: ' + likely)} if that crawler is meant"
            if likely
            else "write the one-word name that the crawler's documentation gives",
            fix=replacement(f"Write {right}", line.value_span, right) if right else None,
        )


@rule(
    "misspelled-agent",
    WARNING,
    Stage.VALUE,
    "The name is a near miss of a well-known crawler's.",
    why="""A crawler obeys only a group that spells its name, in any letter case, so a typo leaves
    it with the rules for `*`. A name that is merely unknown is never reported. Names in the expect
    file are checked too.""",
    bad="User-agent: GTPBot\nDisallow: /\n",
    good=_GPTBOT,
)
def misspelled_agent(file: File) -> Iterator[Finding]:
    for line in file.policy.agent_lines:
        name = name_of(line.value)
        right = crawlers.near_miss(name)
        if right is None or crawlers.known(token_of(line.value)):
            continue
        # Beside the right name, this is another crawler or a deliberate second spelling.
        if fold(right) not in file.policy.named:
            yield Finding(
                line.value_span,
                f"{right} does not answer to {quote(name)}, so it does not get these rules",
                f'write "User-agent: {right}"',
                fix=replacement(f"Write {right}", line.value_span, right),
            )
    if file.outcomes:
        source, assertions, _ = file.outcomes.expectations
        for word in (word for assertion in assertions for word in assertion.named):
            name = name_of(word.text)
            if fold(name) not in file.policy.named and (right := crawlers.near_miss(name)):
                yield Finding(
                    word.span,
                    f"{quote(name)} is no known crawler, so this does not check {right}",
                    f'write "{right}"',
                    source=source,
                )


@rule(
    "agent-token",
    WARNING,
    Stage.VALUE,
    "The name is empty, or holds a wildcard or a version.",
    why="""Only a `*` on its own is a wildcard. Google's parser ends a name at the first character
    that is not a letter, `_` or `-`. It is only a note where that leaves the name that was meant,
    as with `Googlebot/2.1` or `Mediapartners-Google*`.""",
    bad="User-agent: GPT*\nDisallow: /\n",
    good=_GPTBOT,
)
def agent_token(file: File) -> Iterator[Finding]:
    for line in file.policy.agent_lines:
        value, token, name = line.value, token_of(line.value), name_of(line.value)
        if value and value == token:
            continue
        rest = value[len(name) :]
        is_spelled_out = (
            bool(name)
            and name == token
            and (STAR not in rest or rest[0] == "/" or (rest == STAR and crawlers.known(name)))
        )
        if is_spelled_out or (rest[:1] == "/" and re.fullmatch(r"[\w.-]+", name)):
            yield Finding(
                line.value_span,
                f"Google's parser reads {quote(value)} as {_as_google_reads(line)}; "
                "other crawlers may not find their name in it",
                f"write the name alone: {quote('User-agent: ' + name)}",
                NOTE,
            )
        elif STAR in value:
            yield Finding(
                line.value_span,
                f"* is no wildcard in a name: Google's parser reads {quote(value)} as "
                f"{_as_google_reads(line)}",
                'write each crawler\'s whole name on its own line, or "User-agent: *" for all',
            )
        elif not value or (not value[0].isalnum() and not token):
            yield Finding(
                line.value_span,
                f"Google's parser reads {quote(value)} as no name at all, so no crawler is named"
                if value
                else "this line names no crawler, so none obeys the rules because of it",
                'write a name with nothing around it, or "User-agent: *" for all',
            )


@rule(
    "retired-agent",
    NOTE,
    Stage.VERDICTS,
    "The operator has replaced this name, and the new one is missing.",
    why="""Rules under a retired name may no longer reach the operator's crawler. Keeping the old
    name does no harm once the new one is there.""",
    bad="User-agent: anthropic-ai\nDisallow: /\n",
    good="User-agent: anthropic-ai\nUser-agent: ClaudeBot\nDisallow: /\n",
)
def retired_agent(file: File) -> Iterator[Finding]:
    covered = set(file.policy.named)
    for line in file.policy.agent_lines:
        crawler = crawlers.known(name_of(line.value))
        if crawler and crawler.successor and fold(crawler.successor) not in covered:
            covered.add(fold(crawler.successor))
            still_counts = fold(crawler.name) in crawlers.names_obeyed(crawler.successor)
            yield Finding(
                line.value_span,
                f"{crawler.operator} has replaced {crawler.name} with {crawler.successor}, which "
                + (
                    "gets these rules only through a fall-back to its old name"
                    if still_counts
                    else "does not get these rules"
                ),
                f'add "User-agent: {crawler.successor}" below this line',
                claims=(),
            )
