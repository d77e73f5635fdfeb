"""Doing what a finding's help says, as a reader who takes it at its word."""

import re

from robotslint._core.diagnostics import apply_edits
from robotslint._core.source import LINE_END

_QUOTED_LINE = re.compile(r'"((?:User-agent|Allow|Disallow|Sitemap|Crawl-delay): [^"]+)"')
_WRITE = r"(?:Write|If this is your host, write|To block this path, write) "
_DELETE = (
    r"(?:Delete|To let it in, delete) (?:this line|the line|it|this rule)\b|.* Delete the rule,"
)
_EMPTY_RULE = 'Leave "Disallow:" with nothing after it'


def ways_to_follow(text, diagnostic):
    """The text after the finding's fix, and after each edit that its help spells out."""
    if diagnostic.fix:
        yield apply_edits(text, diagnostic.fix.edits)
    advice = diagnostic.help
    start, end = diagnostic.place.source.line_span(diagnostic.line)
    quoted = _QUOTED_LINE.findall(advice)
    if quoted and re.match(_WRITE + '"', advice):
        yield from (text[:start] + line + text[end:] for line in quoted)
    elif quoted and advice.startswith('Add "'):
        if "beside the rule that blocks it" in advice:
            blocker = diagnostic.related[0]
            end = blocker.source.line_span(blocker.start[0]).end
        yield text[:end] + "".join("\n" + line for line in quoted) + text[end:]
    elif _EMPTY_RULE in advice or advice.startswith('To open the site, write "Disallow:"'):
        yield text[:start] + "Disallow:" + text[end:]
    elif re.match(_DELETE, advice) and diagnostic.rule != "invisible-character":
        line_end = LINE_END.match(text, end)
        yield text[:start] + text[line_end.end() if line_end else end :]
