"""robotslint diff"""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, crawler_names
from robotslint._cli.inputs import Inputs
from robotslint._document import Document
from robotslint._errors import Failure, NotProved
from robotslint._formats import changes
from robotslint._formats.changes import Comparison, FileDiff
from robotslint._project.files import repository_root
from robotslint._project.project import Project
from robotslint._proofs.compare import compare
from robotslint._source import Source


class _Edit(NamedTuple):
    name: str
    remark: str
    read_old: Callable[[], Document]
    read_new: Callable[[], Document]


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="OLD NEW, or what to compare with git")
    add("--base", metavar="REF", help="compare with the merge base of REF and HEAD (default: HEAD)")
    add("--format", choices=("text", "json", "markdown"), default="text")
    add("--agent", action="append", metavar="NAME", help="compare for this crawler or @category")
    add("--exit-zero", action="store_true", help="exit 0 despite changes")
    add("--hook", action="store_true", help="for pre-commit: tracked files only, and always pass")
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    agents = crawler_names(args.agent) if args.agent else None
    comparison = None
    with inputs.carrying_on():
        comparison = _compare_all(args, inputs, agents)
    if comparison and args.format == "json":
        terminal.emit(changes.as_json(comparison))
    elif comparison:
        terminal.say(
            (changes.as_text if args.format == "text" else changes.as_markdown)(comparison)
        )
    if args.hook:
        return 0
    if comparison is None or inputs.failed:
        return terminal.COULD_NOT
    has_changes = any(file.changes for file in comparison.files)
    return terminal.FOUND if has_changes and not args.exit_zero else 0


def _compare_all(args: Namespace, inputs: Inputs, agents: list[str] | None) -> Comparison:
    if len(args.paths) == 2 and args.base is None and not args.hook:
        old, new = map(str, args.paths)
        read_old, read_new = (
            _missing if str(path) == os.devnull else partial(inputs.document, path)
            for path in args.paths
        )
        edits = [_Edit(new, "", read_old, read_new)]
    else:
        old, edits = _edits_since(args, inputs.project)
        new = "the working tree"
    compared, not_compared = [], []
    for edit in edits:
        try:
            compared.append(_compare(edit, agents))
        except Failure as failure:
            inputs.fail(failure)
            not_compared.append(edit.name)
    return Comparison(old, new, compared, agents or (), not_compared)


def _missing() -> Document:
    """A missing file allows everything, as an empty one does."""
    return Document(Source("", ""))


def _compare(edit: _Edit, agents: list[str] | None) -> FileDiff:
    old, new = edit.read_old(), edit.read_new()
    if old.source.text == new.source.text and old.is_template == new.is_template:
        return FileDiff(edit.name, [], edit.remark)
    if old.is_template or new.is_template:
        raise Failure(f"{edit.name} was not compared: it is a template; compare the built files")
    if new.foreign:
        terminal.notify(f"warning: {edit.name}: {new.reason_to_leave_alone()}")
    try:
        found = compare(old.policy, new.policy, agents)
    except NotProved as error:
        raise NotProved(f"{edit.name} was not compared: what changes {error}") from None
    before, after = (dict.fromkeys(s.value for s in each.policy.sitemaps) for each in (old, new))
    added = [url for url in after if url not in before]
    return FileDiff(
        edit.name, found, edit.remark, added, [url for url in before if url not in after]
    )


def _edits_since(args: Namespace, project: Project) -> tuple[str, list[_Edit]]:
    """What the old side is, in words, and each file's edit since then."""
    from robotslint._project.git import Repository
    from robotslint._project.revisions import pairs

    root = repository_root(Path())
    if root is None:
        raise Failure("this is not a git repository; to compare two files: robotslint diff OLD NEW")
    repository = Repository(root)
    revision = args.base or os.environ.get("PRE_COMMIT_FROM_REF") or "HEAD"
    base = repository.merge_base(revision)
    found = pairs(repository, base, args.paths, untracked=not args.hook)
    if not found and not args.hook:
        raise Failure("no robots.txt found in this repository, now or in the old revision")

    def local(name: str) -> Path:
        return Path(os.path.relpath(root / name))

    def read_old(name: str | None) -> Document:
        return (
            project.document(local(name), repository.read(base, name))
            if base and name
            else _missing()
        )

    def edits() -> Iterator[_Edit]:
        for old, new in found:
            path = local(new or old or "")
            remark = "new file" if not old else "deleted" if not new else ""
            remark = f"moved from {local(old)}" if old and new and old != new else remark
            if not project.is_excluded(path):
                read_new = partial(project.document, path) if new else _missing
                yield _Edit(str(path), remark, partial(read_old, old), read_new)
            elif path in args.paths:
                terminal.notify(f'{path} was skipped: "exclude" covers it')

    if base is None:
        return "an empty repository (there is no commit yet)", list(edits())
    what = "HEAD" if revision == "HEAD" else f"the merge base of {revision} and HEAD"
    return f"{what} ({base[:7]})", list(edits())
