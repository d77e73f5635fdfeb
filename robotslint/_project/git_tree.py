"""A repository's files as git sees them, at one commit or in the working tree.

The disk alone would mislead: git leaves files out of a sparse checkout, converts line ends, runs
filters, and may write a link as a plain file. So only what git calls changed is read from there.
"""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._project import files
from robotslint._project.git import LINK, SUBMODULE, Entry, Repository

_FILE = "100644"
_MOST_LINKS = 40


class Version(NamedTuple):
    """The content of a file: a blob, or with none, what is on the disk."""

    repository: Repository
    path: str
    blob: str | None

    def read(self) -> bytes:
        if self.blob:
            return self.repository.read(self.blob, self.path)
        return files.read(Path(os.path.relpath(self.repository.root / self.path)))


class GitTree:
    """Paths are from the repository's root, with / between folders."""

    def __init__(self, repository: Repository, commit: str | None) -> None:
        """With no commit it is empty, like a repository before its first one."""
        self.repository = repository
        self.commit = commit
        self.entries = repository.entries(commit) if commit else {}
        self._submodules: dict[str, GitTree] = {}

    def resolve(self, path: str) -> str:
        """The path with each link in it followed."""
        for _ in range(_MOST_LINKS):
            link, rest = self._split(path, LINK)
            if not link:
                break
            target = self._link_target(link)
            if os.path.isabs(target) and Path(target).is_relative_to(self.repository.root):
                target = os.path.relpath(target, (self.repository.root / link).parent)
            folder = posixpath.dirname(link)
            path = posixpath.normpath(posixpath.join(folder, Path(target).as_posix(), rest))
        return path

    def find(self, path: str) -> Version | None:
        """What a path leads to, through links and into submodules."""
        path = self.resolve(path)
        submodule, rest = self._split(path, SUBMODULE)
        if submodule:
            return self.submodule(submodule).find(rest) if rest else None
        entry = self.entries.get(path)
        if entry is None or entry.mode == LINK:
            return None
        return Version(self.repository, path, entry.object_id)

    def read(self, path: str) -> bytes:
        if version := self.find(path):
            return version.read()
        raise Failure(
            Message(
                "{file} cannot be read at commit {commit}, because it leads to no file in git.",
                file=path,
                commit=(self.commit or "")[:7],
            )
        )

    def submodule(self, path: str) -> "GitTree":
        if path not in self._submodules:
            repository = Repository(self.repository.root / path, is_submodule=True)
            commit = self.entries[path].object_id
            if not (repository.root / ".git").exists() or (
                commit and not repository.commit(commit)
            ):
                raise Failure(
                    Message(
                        "The submodule {path} was not compared, because its commits are not here. "
                        '"git submodule update --init" fetches them.',
                        path=path,
                    )
                )
            tree = GitTree(repository, commit) if commit else WorkingTree(repository)
            self._submodules[path] = tree
        return self._submodules[path]

    def _split(self, path: str, mode: str) -> tuple[str, str]:
        """The first part of a path that is an entry of this mode, and the rest."""
        parts = path.split("/")
        for end in range(1, len(parts) + 1):
            entry = self.entries.get(head := "/".join(parts[:end]))
            if entry and entry.mode == mode:
                return head, "/".join(parts[end:])
        return "", path

    def _link_target(self, link: str) -> str:
        if blob := self.entries[link].object_id:
            return self.repository.link_target(blob)
        path = self.repository.root / link
        return os.readlink(path) if path.is_symlink() else os.fsdecode(files.read(path))


class WorkingTree(GitTree):
    def __init__(self, repository: Repository, untracked: bool = False) -> None:
        super().__init__(repository, None)
        self.entries = repository.entries(None)
        for name in [*repository.unstaged(), *(repository.untracked() if untracked else ())]:
            staged = self.entries.pop(name, None)
            if mode := self._mode_on_disk(name, staged and staged.mode):
                self.entries[name] = Entry(mode, None)

    def _mode_on_disk(self, name: str, staged: str | None) -> str | None:
        path = self.repository.root / name
        if os.path.islink(path):
            return LINK
        if os.path.isdir(path):
            return staged if staged == SUBMODULE else None
        if not os.path.exists(path):
            return None
        return LINK if staged == LINK and not self.repository.has_symbolic_links() else _FILE

    def find(self, path: str) -> Version | None:
        """Also what git does not track, if a user names it or a link leads to it."""
        if version := super().find(path):
            return version
        path = self.resolve(path)
        is_there = os.path.isfile(self.repository.root / path)
        return Version(self.repository, path, None) if is_there else None

    def read(self, path: str) -> bytes:
        return (self.find(path) or Version(self.repository, self.resolve(path), None)).read()
