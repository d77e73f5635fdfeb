"""Making sure that what a user typed goes into a file as one correct value."""

from robotslint._diagnostics import ERROR, Diagnostic, apply_edits
from robotslint._document import Document
from robotslint._edits import insert_before
from robotslint._engine import check
from robotslint._errors import Failure
from robotslint._ignores import comment_for
from robotslint._source import LINE_END, Source
from robotslint._wording import quote


def directive(key: str, value: str) -> str:
    if LINE_END.search(value):
        raise Failure(f"{quote(value)} holds a line end, but a value must stay on its line")
    return f"{key}: {value.strip(' ')}".rstrip(" ")


def as_served(text: str) -> Document:
    return Document(Source("robots.txt", text), served_as_is=True)


def describe(diagnostic: Diagnostic) -> str:
    line = quote(diagnostic.place.source.line_text(diagnostic.line))
    return f"{line}: {diagnostic.message} [{diagnostic.rule}]; {diagnostic.help}"


def refuse_errors(text: str) -> None:
    """Fail with what `check` would say. Blocking the whole site is the user's to choose."""
    document = as_served(text)
    errors = [
        describe(diagnostic)
        for diagnostic in check(document).diagnostics
        if diagnostic.severity == ERROR and diagnostic.rule != "site-blocked"
    ]
    errors = errors or [
        f'{quote(line.text)}: "#" would start a comment; if a URL has one, write %23'
        for line in document.policy.tree.lines
        if line.comment
    ]
    if errors:
        raise Failure(*errors)


def with_block_marked_as_meant(document: Document) -> Document:
    tree = document.policy.tree
    edits = [
        insert_before(tree, tree.lines[diagnostic.line - 1], [comment_for(diagnostic.rule)])
        for diagnostic in check(document).diagnostics
        if diagnostic.rule == "site-blocked"
    ]
    return document.with_text(apply_edits(document.source.text, edits))
