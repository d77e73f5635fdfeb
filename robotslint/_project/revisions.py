"""Pairing each robots.txt of a git revision with what it has become."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._inputs import filenames
from robotslint._inputs.document import Document
from robotslint._lint.comparison import FileEdit, missing_file
from robotslint._project.files import absolute, read, repository_root
from robotslint._project.git import Repository
from robotslint._project.project import Project, excluded_notice


class Pair(NamedTuple):
    """Paths from the repository's root. None where the file does not exist."""

    old: str | None
    new: str | None


def edits_since(
    revision: str,
    paths: list[Path],
    project: Project,
    tracked_only: bool,
    announce: Callable[[Message], None],
) -> tuple[str | Message, list[FileEdit]]:
    """What the old side is, in words, and each file's edit since then."""
    root = repository_root(Path())
    if root is None:
        raise Failure(
            Message(
                'This is not a git repository. To compare two files, run "robotslint diff OLD NEW".'
            )
        )
    repository = Repository(root)
    base = repository.merge_base(revision)
    found = pairs(repository, base, paths, untracked=not tracked_only)
    if not found and not tracked_only:
        raise Failure(
            Message("There is no robots.txt in this repository, now or in the old revision.")
        )

    def local(name: str) -> Path:
        return Path(os.path.relpath(root / name))

    def read_old(name: str | None) -> Document:
        if base and name:
            return project.document(local(name), repository.read(base, name))
        return missing_file()

    def remark(old: str | None, new: str | None) -> Message | None:
        if old and new:
            return Message("It was moved from {path}.", path=local(old)) if old != new else None
        return Message("It is a new file.") if new else Message("It was deleted.")

    edits = []
    for old, new in found:
        path = local(new or old or "")
        if not project.is_excluded(path):
            read_new = partial(project.document, path) if new else missing_file
            edits.append(FileEdit(str(path), remark(old, new), partial(read_old, old), read_new))
        elif path in paths:
            announce(excluded_notice(path))
    if base is None:
        return Message("a repository that has no commit yet"), edits
    if revision == "HEAD":
        return f"HEAD ({base[:7]})", edits
    return Message(
        "the merge base of {revision} and HEAD ({commit})", revision=revision, commit=base[:7]
    ), edits


def pairs(
    repository: Repository, base: str | None, paths: list[Path], untracked: bool
) -> list[Pair]:
    wanted = [_inside(repository, path) for path in paths]

    def is_ours(name: str) -> bool:
        *folders, last = name.split("/")
        return name in wanted or (filenames.is_robots(last) and "node_modules" not in folders)

    old = set(filter(is_ours, repository.files_at(base) if base else []))
    new = {
        name
        for name in filter(is_ours, [*repository.files(untracked=untracked), *wanted])
        if os.path.lexists(repository.root / name) and not (repository.root / name).is_dir()
    }
    moved = _moves(repository, base, old - new, new - old) if base else {}
    found = [Pair(name if name in old else moved.get(name), name) for name in sorted(new)]
    found += [Pair(name, None) for name in sorted(old - new - set(moved.values()))]

    def is_under(pair: Pair, path: str) -> bool:
        return any(name and PurePosixPath(name).is_relative_to(path) for name in pair)

    for given, path in zip(paths, wanted, strict=True):
        if not any(is_under(pair, path) for pair in found):
            raise Failure(
                Message("There is no robots.txt at {path}, now or in the old revision.", path=given)
            )
    return [pair for pair in found if not wanted or any(is_under(pair, path) for path in wanted)]


def _inside(repository: Repository, path: Path) -> str:
    full = absolute(path)
    if not full.is_relative_to(repository.root):
        raise Failure(
            Message("{path} is outside the repository at {root}.", path=path, root=repository.root)
        )
    return full.relative_to(repository.root).as_posix()


def _moves(repository: Repository, base: str, gone: set[str], added: set[str]) -> dict[str, str]:
    """The old path of each moved file. A new name gives a file another part: no move."""
    if not gone or not added:
        return {}

    def part(path: str) -> str | None:
        return filenames.expect_name(PurePosixPath(path).name)

    moves = {
        new: old
        for new, old in repository.renames_since(base).items()
        if new in added and old in gone and part(new) == part(old)
    }
    # Git misses a move that is not staged yet.
    by_content = {
        (part(old), repository.read(base, old)): old for old in sorted(gone - set(moves.values()))
    }
    for new in sorted(added - set(moves)) if by_content else ():
        if old := by_content.pop((part(new), read(repository.root / new)), None):
            moves[new] = old
    return moves
