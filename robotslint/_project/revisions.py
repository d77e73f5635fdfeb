"""The two sides of a change in git: of a commit, a push, or a branch since it forked."""

import os
import re
from functools import cached_property
from pathlib import Path

from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._inputs import filenames
from robotslint._project.files import absolute, repository_root
from robotslint._project.git import SUBMODULE, Repository
from robotslint._project.git_tree import GitTree, WorkingTree

_PLACE_IN_A_SITE = re.compile(
    r"(?P<site>(.*?/)??)((src|app|server)/)?(public|static|layouts|app|pages|routes)"
    r"/[^/]*robots[^/]*(/[^/]+)?"
)


class Revisions:
    """From the merge base of `base`, or else from HEAD, to the working tree.

    Under pre-commit, a push or a range of commits takes their place.
    """

    def __init__(self, base: str | None = None, *, tracked_only: bool = False) -> None:
        root = repository_root(Path())
        if root is None:
            raise Failure(Message("This is not a git repository."))
        self._repository = repository = Repository(root)
        self._tracked_only = tracked_only
        start, tip = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
        # For a push that holds the first commit, pre-commit names the branch and no range.
        pushed = os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
        self.new_name: str | Message = Message("the working tree")
        self._new_commit = None
        if tip := tip or pushed:
            self._new_commit = repository.known_commit(tip)
            self.new_name = _described(pushed or tip, self._new_commit)

        self.old_name: str | Message
        if pushed and not base:
            # Not the merge base: a forced push also undoes the commits that it drops.
            old = repository.known_commit(start) if start else None
            self.old_name = old[:7] if old else Message("a remote that has no commit of it yet")
        elif (revision := base or start or "HEAD") == "HEAD" and not tip:
            old = repository.commit("HEAD")
            no_commit = Message("a repository that has no commit yet")
            self.old_name = _described("HEAD", old) if old else no_commit
        else:
            old = repository.merge_base(revision, tip or "HEAD")
            self.old_name = Message(
                "the merge base of {revision} and {tip} ({commit})",
                revision=revision,
                tip=tip or "HEAD",
                commit=old[:7],
            )
        self.old = GitTree(repository, old)

    @cached_property
    def new(self) -> GitTree:
        if self._new_commit:
            return GitTree(self._repository, self._new_commit)
        return WorkingTree(self._repository, untracked=not self._tracked_only)

    @property
    def is_checked_out(self) -> bool:
        """False when a branch is pushed whose files are not those on the disk."""
        return self._new_commit in (None, self._repository.commit("HEAD"))

    def local(self, name: str) -> Path:
        """From git's name for a file to its path from the working directory."""
        return Path(os.path.relpath(self._repository.root / name))

    def name_of(self, path: Path) -> str:
        root = self._repository.root
        # The way to the repository may lead through a link.
        for full in (absolute(path), Path(os.path.realpath(path.parent), path.name)):
            if full.is_relative_to(root):
                return full.relative_to(root).as_posix()
        raise Failure(Message("{path} is outside the repository at {root}.", path=path, root=root))

    def is_unchanged(self, old: str, new: str) -> bool:
        """Whether git knows, with no need to read them, that two files are alike."""
        before, after = self.old.find(old), self.new.find(new)
        return bool(before and after and before.blob == after.blob)

    @cached_property
    def changed_names(self) -> list[str]:
        old, new = self.old.entries, self.new.entries
        return sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))

    def old_name_of(self, name: str) -> str | None:
        """Where a file was, or None if it is new."""
        return name if self.old.find(name) else self.moves.get(name)

    @cached_property
    def moves(self) -> dict[str, str]:
        """The old path of each moved file. A new name gives a file another part: no move."""
        old, new = self.old.entries, self.new.entries
        ours = list(filter(_may_concern_us, self.changed_names))
        gone = {name for name in ours if name not in new and old[name].mode != SUBMODULE}
        added = {name for name in ours if name not in old and new[name].mode != SUBMODULE}
        if not (gone and added and self.old.commit):
            return {}
        moves = {
            now: then
            for now, then in self._repository.renames(self.old.commit, self.new.commit).items()
            if now in added and then in gone and _part(now) == _part(then)
        }
        # Git misses a move that is not staged yet.
        by_content = {
            (_part(then), version.read()): then
            for then in sorted(gone - set(moves.values()))
            if (version := self.old.find(then))
        }
        for now in sorted(added - set(moves)) if by_content else ():
            version = self.new.find(now)
            if version and (then := by_content.pop((_part(now), version.read()), "")):
                moves[now] = then
        # A file that gives way to a template or to code has nothing in common with it but the site.
        sites: dict[object, tuple[list[str], list[str]]] = {}
        for side, names in enumerate((gone - set(moves.values()), added - set(moves))):
            for name in names:
                if place := _PLACE_IN_A_SITE.fullmatch(name):
                    sites.setdefault((place["site"], _part(name)), ([], []))[side].append(name)
        return moves | {
            now[0]: then[0] for then, now in sites.values() if len(then) == len(now) == 1
        }


def _described(revision: str, commit: str) -> str:
    name = revision.removeprefix("refs/heads/")
    return commit[:7] if commit.startswith(name) else f"{name} ({commit[:7]})"


def is_robots(name: str) -> bool:
    """Whether a file is, by its path alone, a robots.txt or the source of one."""
    *folders, last = name.split("/")
    is_named_so = filenames.is_robots(last) or filenames.is_source_code(name)
    return is_named_so and "node_modules" not in folders


def _may_concern_us(name: str) -> bool:
    return is_robots(name) or filenames.is_expect(name)


def _part(name: str) -> str | None:
    if filenames.is_expect(name):
        return name.rpartition("/")[2].removesuffix(".expect")
    is_metadata = filenames.is_source_code(name) and filenames.is_metadata_name(name)
    if is_metadata and not f"/{name}".rpartition("/")[0].endswith("/app"):
        # Next.js serves it only from the top of app/.
        return None
    return filenames.expect_name(name)
