"""Reading and writing files, and finding one's way among folders."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from robotslint._core.errors import Failure, cannot_read
from robotslint._core.limits import FILE_BYTES, check_size
from robotslint._core.messages import Message


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))


def folders_up(folder: Path) -> Iterator[Path]:
    """An absolute folder and its parents, as far as the root of its repository."""
    for candidate in (folder, *folder.parents):
        yield candidate
        if os.path.exists(candidate / ".git"):
            return


def repository_root(folder: Path) -> Path | None:
    *_, top = folders_up(absolute(folder))
    return top if os.path.exists(top / ".git") else None


def path_in_repository(name: str) -> str:
    """A file as code hosts know it: from the repository's root, with links followed."""
    target = Path(os.path.realpath(name))
    root = repository_root(target.parent) or os.getcwd()
    return Path(os.path.relpath(target, root)).as_posix()


def read(path: Path, limit: int = FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        # Opening a FIFO or reading a device can take for ever.
        if not stat.S_ISREG(status.st_mode):
            if stat.S_ISDIR(status.st_mode):
                raise Failure(
                    Message("{file} cannot be read, because it is a directory.", file=path)
                )
            raise Failure(
                Message(
                    "{file} cannot be read, because it is not a regular file. To pipe text in, "
                    'use "-".',
                    file=path,
                )
            )
        check_size(status.st_size, str(path), limit)
        with path.open("rb") as file:
            data = file.read(status.st_size + 1)
            if len(data) > status.st_size:
                data += file.read(limit)
    except OSError as error:
        raise cannot_read(path, error.strerror) from None
    check_size(len(data), str(path), limit)
    return data


def write(path: Path, data: bytes) -> None:
    """Replace a file in one step, keeping its mode, its owner and any link to it."""
    target = Path(os.path.realpath(path))
    try:
        if not os.path.lexists(target):
            _create(target, data)
        elif not target.is_file():
            raise Failure(
                Message("{file} cannot be written, because it is not a regular file.", file=path)
            )
        elif not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise Failure(Message("{file} cannot be written, because it is read-only.", file=path))
        else:
            _replace(target, data, target.stat())
    except OSError as error:
        raise Failure(
            Message(
                "{file} cannot be written: {reason}. Nothing was changed.",
                file=path,
                reason=error.strerror,
            )
        ) from None


def _create(target: Path, data: bytes) -> None:
    target.touch(exist_ok=False)
    try:
        _replace(target, data, target.stat())
    except BaseException:
        target.unlink()
        raise


def _replace(target: Path, data: bytes, status: os.stat_result) -> None:
    handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=".robotslint-")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if hasattr(os, "chown"):
            with suppress(PermissionError):
                os.chown(temporary, status.st_uid, status.st_gid)
        os.chmod(temporary, stat.S_IMODE(status.st_mode))
        os.replace(temporary, target)
    except BaseException:
        os.unlink(temporary)
        raise
