"""Recognising content that is not a robots.txt, or not yet one."""

import re
from typing import NamedTuple

from robotslint._matching.policy import Policy
from robotslint._syntax import Kind, Line

WIDE_TEXT = "UTF-16 text"
CONFLICT = "an unresolved merge conflict"

_WIDE = re.compile(r"\udcff\udcfe|\udcfe\udcff|\x00?(?:[\t-~]\x00){6}")
_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7}|\|{7})(?: |\Z)|={7}\Z")
_PAGE = re.compile(r"<(?:!doctype|html|head|body)\b", re.IGNORECASE)
_OPENINGS = (
    (r"\{\\rtf", "an RTF document"),
    (r"%PDF-", "a PDF document"),
    (r"<\?php", "PHP source code"),
    (r"<\?xml", "an XML document"),
    (r"<[A-Za-z!]", "an HTML page"),
    (r'[{\[]\s*(?:"|\Z)', "a JSON document"),
)


class Foreign(NamedTuple):
    what: str
    line: Line
    # False where a real robots.txt stands around or before it.
    is_all: bool = True


def conflict_markers(policy: Policy) -> list[Line]:
    markers = [line for line in policy.tree.lines if _CONFLICT_MARKER.match(line.text)]
    # A row of equals signs alone is more likely a ruler.
    return markers if any(line.text[0] in "<>" for line in markers) else []


def foreign_content(text: str, policy: Policy) -> Foreign | None:
    lines = policy.tree.lines
    if _WIDE.match(text):
        return Foreign(WIDE_TEXT, lines[0])
    if ("<<<<<<<" in text or ">>>>>>>" in text) and (markers := conflict_markers(policy)):
        return Foreign(CONFLICT, markers[0], is_all=False)

    has_directives = bool(policy.groups or policy.sitemaps)
    if not has_directives and re.search(r"[\x00-\x08]", text):
        return Foreign("binary data", lines[0])
    strays = [line for line in lines if line.kind is Kind.JUNK or line.kind is Kind.OTHER]
    if not strays:
        return None
    first_agent = policy.agent_lines[0].number if policy.groups else len(lines) + 1
    for line in strays:
        if "<" in line.key and _PAGE.search(line.key):
            return Foreign("an HTML page", line, is_all=line.number < first_agent)
    for opening, what in _OPENINGS:
        if (not has_directives or "RTF" in what) and re.match(opening, strays[0].text.lstrip()):
            return Foreign(what, strays[0])
    return None
