"""Recognising content that is not a robots.txt, or not yet one."""

import re
from enum import Enum, auto
from typing import NamedTuple

from robotslint._core.messages import Message
from robotslint._matching.policy import Policy
from robotslint._syntax.tree import Kind, Line


class ContentKind(Enum):
    UTF16 = auto()
    MERGE_CONFLICT = auto()
    BINARY = auto()
    HTML = auto()
    JSON = auto()
    PDF = auto()
    PHP = auto()
    RTF = auto()
    XML = auto()


_DESCRIPTIONS = {
    ContentKind.UTF16: Message("This file is saved as UTF-16 or UTF-32."),
    ContentKind.MERGE_CONFLICT: Message("This file contains an unresolved merge conflict."),
    ContentKind.BINARY: Message("This file is binary data, not a robots.txt."),
    ContentKind.HTML: Message("This file is an HTML page, not a robots.txt."),
    ContentKind.JSON: Message("This file is a JSON document, not a robots.txt."),
    ContentKind.PDF: Message("This file is a PDF document, not a robots.txt."),
    ContentKind.PHP: Message("This file is PHP source code, not a robots.txt."),
    ContentKind.RTF: Message("This file is an RTF document, not a robots.txt."),
    ContentKind.XML: Message("This file is an XML document, not a robots.txt."),
}

_WIDE = re.compile(r"\udcff\udcfe|\udcfe\udcff|\x00?(?:[\t-~]\x00){6}")
_CONFLICT_MARKER = r"(?:<{7}|>{7}|\|{7})(?: |\Z)|={7}\Z"
_PAGE = r"(?i)<(?:!doctype|html|head|body)\b"
_SIGNATURES = (
    (r"\{\\rtf", ContentKind.RTF),
    (r"%PDF-", ContentKind.PDF),
    (r"<\?php", ContentKind.PHP),
    (r"<\?xml", ContentKind.XML),
    (r"<[A-Za-z!]", ContentKind.HTML),
    (r'[{\[]\s*(?:"|\Z)', ContentKind.JSON),
)


class WrongContent(NamedTuple):
    kind: ContentKind
    line: Line
    # False where a real robots.txt comes around or before it.
    is_whole_file: bool = True

    @property
    def description(self) -> Message:
        if self.kind is ContentKind.HTML and not self.is_whole_file:
            return Message("This file contains an HTML page after the rules.")
        return _DESCRIPTIONS[self.kind]


def conflict_markers(policy: Policy) -> list[Line]:
    markers = [line for line in policy.tree.lines if re.match(_CONFLICT_MARKER, line.text)]
    # A row of equals signs alone is more likely a ruler.
    return markers if any(line.text[0] in "<>" for line in markers) else []


def find_wrong_content(text: str, policy: Policy) -> WrongContent | None:
    lines = policy.tree.lines
    if _WIDE.match(text):
        return WrongContent(ContentKind.UTF16, lines[0])
    if ("<<<<<<<" in text or ">>>>>>>" in text) and (markers := conflict_markers(policy)):
        return WrongContent(ContentKind.MERGE_CONFLICT, markers[0], is_whole_file=False)

    has_directives = bool(policy.groups or policy.sitemaps)
    if not has_directives and re.search(r"[\x00-\x08]", text):
        return WrongContent(ContentKind.BINARY, lines[0])
    strays = [line for line in lines if line.kind is Kind.JUNK or line.kind is Kind.OTHER]
    if not strays:
        return None
    first_agent = policy.agent_lines[0].number if policy.groups else len(lines) + 1
    for line in strays:
        if "<" in line.key and re.search(_PAGE, line.key):
            return WrongContent(ContentKind.HTML, line, is_whole_file=line.number < first_agent)
    for signature, kind in _SIGNATURES:
        may_be_it = not has_directives or kind is ContentKind.RTF
        if may_be_it and re.match(signature, strays[0].text.lstrip()):
            return WrongContent(kind, strays[0])
    return None
