"""Pairing each robots.txt of a git revision with what it has become."""

import os
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from robotslint import _filenames
from robotslint._errors import Failure
from robotslint._project.files import absolute, read
from robotslint._project.git import Repository


class Pair(NamedTuple):
    """Paths from the repository's root. None where the file does not exist."""

    old: str | None
    new: str | None


def pairs(
    repository: Repository, base: str | None, paths: list[Path], untracked: bool
) -> list[Pair]:
    wanted = [_inside(repository, path) for path in paths]

    def is_ours(name: str) -> bool:
        *folders, last = name.split("/")
        return name in wanted or (_filenames.is_robots(last) and "node_modules" not in folders)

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
            raise Failure(f"no robots.txt found at {given}, now or in the old revision")
    return [pair for pair in found if not wanted or any(is_under(pair, path) for path in wanted)]


def _inside(repository: Repository, path: Path) -> str:
    full = absolute(path)
    if not full.is_relative_to(repository.root):
        raise Failure(f"{path} is outside the repository at {repository.root}")
    return full.relative_to(repository.root).as_posix()


def _moves(repository: Repository, base: str, gone: set[str], added: set[str]) -> dict[str, str]:
    """The old path of each moved file. A new name gives a file another part: no move."""
    if not gone or not added:
        return {}

    def part(path: str) -> str | None:
        return _filenames.expect_name(PurePosixPath(path).name)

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
