"""Code actions: quick fixes, ignore comments and fix-all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from robotslint._diagnostics import Diagnostic, Edit
from robotslint._edits import insert_before
from robotslint._errors import NotProved
from robotslint._ignores import comment_for
from robotslint._proofs.compare import compare
from robotslint._server.session import Analysis
from robotslint._source import Span
from robotslint._wording import count, crawler_listing, shorten
from robotslint._writing.fixer import fix, with_fixes, with_proved_fixes

# Each fix is proved on its own, which reads the whole file.
_MOST_FINDINGS = 8


class Action(NamedTuple):
    title: str
    edits: Sequence[Edit]
    diagnostic: Diagnostic
    is_preferred: bool = False


def quick_fixes(analysis: Analysis, span: Span) -> Iterator[Action]:
    document = analysis.document
    source = document.source
    first, last = source.position(span.start)[0], source.position(span.end)[0]
    here = [
        diagnostic
        for diagnostic in analysis.diagnostics
        if diagnostic.place.source is source and first <= diagnostic.line <= last
    ][:_MOST_FINDINGS]
    for diagnostic in here:
        (proved,) = with_proved_fixes(document, analysis.diagnostics, analysis.lint, [diagnostic])
        if proved.fix and proved.fix.safe:
            yield Action(proved.fix.title, proved.fix.edits, diagnostic, is_preferred=True)
        elif proved.fix:
            title = f"{proved.fix.title} (unsafe: {_effect(analysis, diagnostic)})"
            yield Action(title, proved.fix.edits, diagnostic)
    tree = document.policy.tree
    for diagnostic in here:
        line = tree.lines[min(diagnostic.line, len(tree.lines)) - 1] if tree.lines else None
        # Above a tag, a comment could end up in front matter or be trimmed onto a directive.
        if line and not any(line.start <= tag.span.start <= line.end for tag in document.tags):
            edit = insert_before(tree, line, [comment_for(diagnostic.rule)])
            yield Action(f"Ignore {diagnostic.rule} here", [edit], diagnostic)


def _effect(analysis: Analysis, diagnostic: Diagnostic) -> str:
    document = analysis.document
    if document.is_template:
        return "a template cannot be compared"
    try:
        changes = compare(document.policy, with_fixes(document, [diagnostic]).policy)
    except NotProved:
        return "what it changes could not be proved"
    if not changes:
        return "no verdict changes for Google, but may for other crawlers"
    first, *others = changes
    more = f", and {count(len(others), 'more change')}" if others else ""
    who = crawler_listing(first.agents, 2)
    return f"{shorten(first.example, 40)} becomes {first.after} for {who}{more}"


def safely_fixed(analysis: Analysis) -> str:
    if not any(each.fix and each.fix.safe for each in analysis.diagnostics):
        return analysis.document.source.text
    return fix(analysis.document, analysis.lint, unsafe=False).document.source.text
