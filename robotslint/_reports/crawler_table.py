"""The known crawlers by category, with what a file lets each do."""

from collections.abc import Mapping

from robotslint._core.messages import Message, sentences
from robotslint._matching import crawlers
from robotslint._matching.crawlers import Crawler
from robotslint._matching.proofs.access import Access

_ACCESS_NAMES = {
    Access.ALLOWED: Message("allowed"),
    Access.PARTLY_BLOCKED: Message("partly blocked"),
    Access.BLOCKED: Message("blocked"),
    Access.UNKNOWN: Message("unknown"),
    Access.NOT_PROVED: Message("not proved"),
}


def crawler_table(shown: Mapping[Crawler, Access | None]) -> str:
    lines = []
    for purpose, meaning in crawlers.PURPOSES.items():
        if rows := [
            _row(each, access) for each, access in shown.items() if each.purpose == purpose
        ]:
            lines += [f"@{purpose}: {meaning}", *rows, ""]
    return "\n".join(lines)


def _row(crawler: Crawler, access: Access | None) -> str:
    column = f"{_ACCESS_NAMES[access]!s:16}" if access else ""
    remarks = f". {sentences(*crawler.remarks())}" if crawler.remarks() else ""
    return f"  {crawler.name:30}{column}{crawler.operator}{remarks}"
