"""Tidying the layout."""

from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._inputs.document import Document
from robotslint._matching.policy import Policy
from robotslint._matching.proofs.compare import same_verdicts
from robotslint._syntax.directives import spelling
from robotslint._syntax.tree import WHITE_SPACE, Line


class LeftAlone(Failure):
    """The file is not one that can be formatted without risk."""


def formatted(document: Document) -> str:
    if reason := document.reason_not_plain():
        raise LeftAlone(reason)
    if document.policy.tree.cut_at is not None:
        raise LeftAlone(
            Message("It is over 500 KiB, so a new layout would change how much of it Google reads.")
        )
    edited = document.with_text(_tidy(document.policy))
    if edited.source.text == document.source.text:
        return document.source.text
    if edited.policy.tree.bom != document.policy.tree.bom:
        raise LeftAlone(Message("A new layout would move a stray byte order mark to the start."))
    if edited.reason_not_plain() or not same_verdicts(document.policy, edited.policy):
        raise LeftAlone(Message("A new layout would change what it means."))
    return edited.source.text


def _tidy(policy: Policy) -> str:
    tree = policy.tree
    group_tops = {tree.top_of(group.agents[0]).number for group in policy.groups[1:]}
    pieces: list[str] = []
    # A blank line among User-agent lines stays: it is what shows that groups have been joined.
    wants_blank = False
    eol = tree.newline
    for line in tree.lines:
        if line.is_empty:
            wants_blank = True
            continue
        if pieces and (wants_blank or line.number in group_tops):
            # The end of the line above, since a CR and a LF would fuse into one.
            pieces.append(eol)
        eol = line.eol or eol
        pieces.append(_tidy_line(line) + eol)
        wants_blank = False
    return tree.bom + "".join(pieces)


def _tidy_line(line: Line) -> str:
    if line.is_cut:
        return line.text
    key = spelling(line.key)
    if key is None or not line.has_colon:
        return line.text.rstrip(WHITE_SPACE)
    # The gap before a comment stays as it is: a "#" glued to a path is a finding.
    rest = line.text[line.content_span.end - line.start :].rstrip(WHITE_SPACE)
    return f"{key}: {line.value}{rest}" if line.value else f"{key}:{rest}"
