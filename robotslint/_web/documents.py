"""From the page's text to the engine's document."""

from functools import lru_cache

from robotslint._core.messages import Message
from robotslint._core.source import decode
from robotslint._editing.values import as_served
from robotslint._inputs.document import Document


# One keystroke brings several questions about the same text, and a comparison needs two texts.
@lru_cache(maxsize=3)
def document_of(text: str) -> Document:
    return as_served(decode(text, "robots.txt"))


def caveats(document: Document) -> list[Message]:
    """What must be said beside any answer about a document."""
    return [document.wrong_content.description] if document.wrong_content else []
