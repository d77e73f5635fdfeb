"""What a document lets the known crawlers fetch."""

from robotslint._inputs.document import Document
from robotslint._matching import crawlers
from robotslint._matching.crawlers import Crawler
from robotslint._matching.names import name_of
from robotslint._matching.proofs.access import Access, access_by_crawler

_ALWAYS_SHOWN = ("search", "ai-training", "ai-search", "ai-user")


def crawler_access(document: Document) -> dict[Crawler, Access]:
    """For each search and AI crawler, and each other known one that the file names."""
    wanted = {
        name_of(crawler.name): crawler
        for name, crawler in crawlers.table().items()
        if crawler.purpose in _ALWAYS_SHOWN or name in document.policy.named
    }
    access = access_by_crawler({name: document.possible_rules(name) for name in wanted})
    return {crawler: access[name] for name, crawler in wanted.items()}
