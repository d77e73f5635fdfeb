"""What an edit to a document changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from robotslint._core.errors import Failure, NotProved
from robotslint._core.messages import Message
from robotslint._core.source import Source
from robotslint._inputs.document import Document
from robotslint._matching.proofs.compare import Change, compare


class FileDiff(NamedTuple):
    name: str
    changes: list[Change]
    # Such as that the file is new.
    remark: Message | None = None
    sitemaps_added: Sequence[str] = ()
    sitemaps_removed: Sequence[str] = ()


class Comparison(NamedTuple):
    old: str | Message
    new: str | Message
    files: list[FileDiff]
    # Only these crawlers were compared. Empty: all.
    agents: Sequence[str] = ()
    not_compared: Sequence[str] = ()


class FileEdit(NamedTuple):
    """Two versions of a file, read on demand so that one unreadable file stops no other."""

    name: str
    remark: Message | None
    read_old: Callable[[], Document]
    read_new: Callable[[], Document]


def missing_file() -> Document:
    """A missing file allows everything, as an empty one does."""
    return Document(Source("", ""))


def compare_documents(
    name: str, old: Document, new: Document, agents: Sequence[str] | None = None
) -> FileDiff:
    if old.source.text == new.source.text and old.is_template == new.is_template:
        return FileDiff(name, [])
    if old.is_template or new.is_template:
        raise Failure(
            Message(
                "{file} was not compared, because it is a template. Compare the built files "
                "instead.",
                file=name,
            )
        )
    try:
        changes = compare(old.policy, new.policy, agents)
    except NotProved as error:
        raise error.with_context(Message("{file} was not compared.", file=name)) from None
    before, after = (dict.fromkeys(s.value for s in each.policy.sitemaps) for each in (old, new))
    added = [url for url in after if url not in before]
    return FileDiff(name, changes, None, added, [url for url in before if url not in after])
