"""Google's limits, and ours."""

from robotslint._core.errors import TooLarge
from robotslint._core.messages import Message

MIB = 1024 * 1024

GOOGLE_FILE_BYTES = 500 * 1024
GOOGLE_LINE_BYTES = 16_663
GOOGLE_REDIRECTS = 5

FILE_BYTES = 10 * MIB
EXPECT_LINES = 100_000
# Steps, not seconds, so that every machine gives the same answer.
PROOF_STEPS = 3_000_000
TEMPLATE_DEPTH = 50
TEMPLATE_TAGS = 20_000
TEMPLATE_VARIANTS = 128
TEMPLATE_CHARACTERS = 2_000_000
SITEMAP_BYTES = 50 * MIB
SITEMAP_DEPTH = 5
XML_DEPTH = 100
PAGE_BYTES = 50 * MIB
ROW_CHARACTERS = MIB
FETCH_SECONDS = 30


def check_size(size: int, name: str | Message, limit: int = FILE_BYTES) -> None:
    if size > limit:
        raise TooLarge(
            Message(
                "{name} is larger than the limit of {mebibytes} MiB, or {limit:,} bytes.",
                name=name,
                mebibytes=limit // MIB,
                limit=limit,
            )
        )
