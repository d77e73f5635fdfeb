"""Asking git. Users' text goes after `--` or `--end-of-options`, or through stdin."""

import os
import subprocess
from pathlib import Path

from robotslint._core.errors import Failure
from robotslint._core.limits import check_size
from robotslint._core.messages import Message, sentences
from robotslint._core.wording import quote


class Repository:
    def __init__(self, root: Path) -> None:
        self.root = root

    def _run(self, *args: str, stdin: str = "", may_fail: bool = False) -> bytes:
        try:
            # From the root, since a hook's GIT_DIR would make any other folder the work tree.
            result = subprocess.run(
                ["git", *args], cwd=self.root, input=os.fsencode(stdin), capture_output=True
            )
        except OSError as error:
            raise Failure(Message("git cannot be run: {reason}", reason=error.strerror)) from None
        if result.returncode > may_fail:
            raise Failure(
                Message(
                    '"git {command}" failed: {reason}',
                    command=args[0],
                    reason=os.fsdecode(result.stderr).strip(),
                )
            )
        return result.stdout

    def _names(self, *args: str) -> list[str]:
        return os.fsdecode(self._run(*args)).split("\0")[:-1]

    def ignores(self, path: str) -> bool:
        return bool(self._run("check-ignore", "--stdin", "-z", stdin=f"./{path}\0", may_fail=True))

    def files(self, folder: str = ".", untracked: bool = True) -> list[str]:
        others = ["--others", "--exclude-standard"] if untracked else []
        return self._names("ls-files", "-z", "--cached", *others, "--", f":(literal){folder}")

    def commit(self, revision: str) -> str | None:
        arguments = ("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return self._run(*arguments, may_fail=True).decode().strip() or None

    def merge_base(self, revision: str) -> str | None:
        """The commit to compare with, or None before the first commit."""
        head = self.commit("HEAD")
        if revision == "HEAD":
            return head
        advice = Message('In CI, check out the whole history, with "fetch-depth: 0".')
        other = self.commit(revision)
        if other is None:
            raise Failure(
                sentences(
                    Message("git does not know the revision {revision}.", revision=quote(revision)),
                    advice,
                )
            )
        base = self._run("merge-base", other, head or other, may_fail=True).decode().strip()
        if not base:
            raise Failure(
                sentences(
                    Message(
                        "{revision} and HEAD have no commit in common.", revision=quote(revision)
                    ),
                    advice,
                )
            )
        return base

    def touched(self) -> list[str]:
        """What the push or the commit under pre-commit changes, deleted files included."""
        old, new = (os.environ.get(f"PRE_COMMIT_{side}_REF") for side in ("FROM", "TO"))
        scope = ["--end-of-options", f"{old}...{new}"] if old and new else ["--cached"]
        return self._names("diff", "-z", "--name-only", "--no-renames", *scope, "--")

    def files_at(self, commit: str) -> list[str]:
        return self._names("ls-tree", "-r", "-z", "--name-only", commit)

    def renames_since(self, commit: str) -> dict[str, str]:
        """The old name of each file that has moved."""
        fields = self._names("diff", "-z", "-M", "--name-status", "--diff-filter=R", commit, "--")
        return dict(zip(fields[2::3], fields[1::3], strict=True))

    def read(self, commit: str, path: str) -> bytes:
        """A file as it was, with symbolic links followed."""
        request = f"{commit}:{path}"
        if "\n" in path:
            request = self._run("rev-parse", request).decode().strip()
        answer = self._run("cat-file", "--batch-check", "--follow-symlinks", stdin=request + "\n")
        fields = os.fsdecode(answer).partition("\n")[0].split(" ")
        if fields[1:2] != ["blob"]:
            raise Failure(
                Message(
                    "{file} cannot be read at commit {commit}, because it leads to no file in git.",
                    file=path,
                    commit=commit[:7],
                )
            )
        check_size(int(fields[2]), f"{commit[:7]}:{path}")
        return self._run("cat-file", "blob", fields[0])
