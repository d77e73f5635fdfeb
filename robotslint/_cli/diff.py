"""robotslint diff"""

import os
from argparse import Namespace
from functools import partial
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, crawler_names
from robotslint._cli.inputs import Inputs
from robotslint._core.errors import Failure
from robotslint._core.messages import Joined, Message
from robotslint._lint.comparison import (
    Comparison,
    FileDiff,
    FileEdit,
    compare_documents,
    missing_file,
)
from robotslint._reports import changes


def configure(parser: Parser) -> None:
    add = parser.add
    add(
        "paths",
        Message("Give the old and the new file, or the paths to compare with git."),
        nargs="*",
        type=Path,
        metavar="PATH",
    )
    add(
        "--base",
        Message("Compare with the merge base of REF and HEAD. The default is HEAD."),
        metavar="REF",
    )
    add(
        "--format",
        Message("Print the changes in this format."),
        choices=("text", "json", "markdown"),
        default="text",
    )
    add(
        "--agent",
        Message("Compare only for this crawler or @category."),
        action="append",
        metavar="NAME",
    )
    add("--verbose", Message("Also print every entry, with its two rules."), action="store_true")
    add("--exit-zero", Message("Exit with 0 even if there are changes."), action="store_true")
    add(
        "--hook",
        Message("Run as a pre-commit hook: compare tracked files only, and always pass."),
        action="store_true",
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    agents = crawler_names(args.agent) if args.agent else None
    comparison = None
    with inputs.continue_on_error():
        comparison = _compare_all(args, inputs, agents)
    if comparison and args.format == "json":
        terminal.print_bytes(changes.as_json(comparison))
    elif comparison:
        terminal.print_text(
            (changes.as_text if args.format == "text" else changes.as_markdown)(
                comparison, args.verbose
            )
        )
    if args.hook:
        return 0
    if comparison is None or inputs.failed:
        return terminal.EXIT_FAILED
    has_changes = any(file.changes for file in comparison.files)
    return terminal.EXIT_FOUND if has_changes and not args.exit_zero else 0


def _compare_all(args: Namespace, inputs: Inputs, agents: list[str] | None) -> Comparison:
    old: str | Message
    new: str | Message
    if len(args.paths) == 2 and args.base is None and not args.hook:
        old, new = map(str, args.paths)
        read_old, read_new = (
            missing_file if str(path) == os.devnull else partial(inputs.document, path)
            for path in args.paths
        )
        edits = [FileEdit(new, None, read_old, read_new)]
    else:
        from robotslint._project.revisions import edits_since

        revision = args.base or os.environ.get("PRE_COMMIT_FROM_REF") or "HEAD"
        old, edits = edits_since(
            revision, args.paths, inputs.project, args.hook, terminal.print_notice
        )
        new = Message("the working tree")
    compared, not_compared = [], []
    for edit in edits:
        try:
            compared.append(_compare(edit, agents))
        except Failure as failure:
            inputs.fail(failure)
            not_compared += failure.messages
    return Comparison(old, new, compared, agents or (), not_compared)


def _compare(edit: FileEdit, agents: list[str] | None) -> FileDiff:
    old, new = edit.read_old(), edit.read_new()
    if new.wrong_content and old.source.text != new.source.text:
        terminal.print_warning(Joined(": ", [edit.name, new.wrong_content.description]))
    return compare_documents(edit.name, old, new, agents)._replace(remark=edit.remark)
