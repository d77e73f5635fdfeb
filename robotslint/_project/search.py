"""Finding files under a directory."""

import os
from collections.abc import Iterator
from pathlib import Path

from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._core.wording import quote
from robotslint._inputs import filenames
from robotslint._project.files import absolute, repository_root

# In .next, Next.js leaves compiled copies of the source.
_SKIPPED = {".git", ".next", "node_modules"}


def files_under(folder: Path) -> list[Path]:
    """The files that may concern us, without node_modules and what git ignores."""
    root = repository_root(folder)
    names = _listed_by_git(root, folder) if root else None
    return sorted(
        folder / name
        for name in set(_walk(folder) if names is None else names)
        if _may_concern_us(name) and os.path.lexists(folder / name)
    )


def files_in_submodules(folder: Path) -> list[Path]:
    """What `files_under` leaves out because another repository holds it."""
    root = repository_root(folder)
    if not (root and (root / ".gitmodules").exists()):
        return []
    from robotslint._project.git import SUBMODULE, Repository

    full = absolute(folder)
    return [
        path
        for name, entry in Repository(root).entries(None).items()
        if entry.mode == SUBMODULE and (root / name).is_relative_to(full)
        for path in files_under(folder / (root / name).relative_to(full))
        if (root / name / ".git").exists()
    ]


def _may_concern_us(name: str) -> bool:
    *folders, last = name.split("/")
    is_ours = "robot" in "".join([*folders[-1:], last]).lower() or filenames.expect_name(last)
    return bool(is_ours) and _SKIPPED.isdisjoint(folders)


def _listed_by_git(root: Path, folder: Path) -> list[str] | None:
    """None where git cannot say: for an ignored folder named on purpose, or a linked one."""
    from robotslint._project.git import Repository

    inside = absolute(folder).relative_to(root).as_posix()
    repository = Repository(root)
    if inside == ".":
        return repository.files()
    if os.path.realpath(folder) != os.path.join(os.path.realpath(root), *inside.split("/")):
        return None
    if repository.ignores(inside):
        return None
    return [name[len(inside) + 1 :] for name in repository.files(inside)]


def _walk(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _SKIPPED]
        prefix = Path(parent).relative_to(folder).as_posix()
        yield from (f"{prefix}/{name}" for name in names)


def nothing_found(where: str, files: list[Path]) -> Failure:
    generator = next((path for path in files if filenames.is_unread_code(path.as_posix())), None)
    if generator is None:
        return Failure(
            Message(
                'There is no robots.txt in {folder}. "robotslint init" writes one.',
                folder=quote(where),
            )
        )
    return Failure(
        Message(
            "There is no robots.txt, but {file} is source code that generates one. Check what it "
            'serves, as in "curl -s http://localhost:3000/robots.txt | robotslint check -".',
            file=generator,
        )
    )
