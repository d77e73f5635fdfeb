"""Building a target. Nothing else in the package runs a command that a project names."""

import os
import signal
import subprocess
import sys
import time
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from robotslint._core.errors import Failure
from robotslint._core.limits import FILE_BYTES, check_size
from robotslint._core.messages import Message, sentences
from robotslint._core.wording import listing, quote, suggestion
from robotslint._project import files
from robotslint._project.config import Config, Target
from robotslint._project.signals import exit_on_termination

_TAIL_BYTES = 4000
_TAIL_LINES = 20
_POLL_SECONDS = 0.05
_LONG_AGO = 1_000_000_000
_KEYS = (b"user-agent", b"allow:", b"disallow:", b"sitemap:")
# Under a hook these point at the commit in progress, and would mislead a build that calls git.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_PREFIX")


class Built(NamedTuple):
    # None where the command printed the file.
    path: Path | None
    data: bytes


def target_named(config: Config, name: str) -> Target:
    targets = {target.name: target for target in config.targets}
    if name in targets:
        return targets[name]
    if not targets:
        raise no_targets()
    known = Message("The targets are {names}.", names=listing([quote(each) for each in targets]))
    problem = Message("There is no target {name}.", name=quote(name))
    raise Failure(sentences(problem, suggestion(name, targets) or known))


def no_targets() -> Failure:
    return Failure(
        Message(
            'No target is configured. Add a table such as "[targets.production]" to '
            "robotslint.toml."
        )
    )


def build(target: Target) -> Built:
    path = target.output or (target.site and target.site / "robots.txt")
    path = path and files.relative(path)
    if target.command is None:
        assert path
        return Built(path, files.read(path))
    with (
        exit_on_termination(),
        _backdated(path) as before,
        TemporaryFile() as stdout,
        TemporaryFile() as stderr,
    ):
        problem = _run(target, target.command, stdout, stderr)
        if problem is None and path and _version(path) not in (None, before):
            return Built(path, files.read(path))
        if problem is None and not target.output:
            check_size(_size(stdout), target.command)
            stdout.seek(0)
            if not (data := stdout.read()).strip():
                problem = Message('It printed nothing. If it writes a file, name that as "output".')
            elif _is_log(data):
                problem = Message(
                    'It printed no rules. If it writes a file, name that as "output".'
                )
            else:
                return Built(None, data)
            if _version(path):
                problem = None
        if problem is None:
            problem = (
                Message("It did not write {file}, which is left from an earlier build.", file=path)
                if _version(path)
                else Message("It did not write {file}.", file=path)
            )
        summary = Message(
            "The target {name} was not checked, because its command {command} gave no robots.txt.",
            name=quote(target.name),
            command=quote(target.command),
        )
        # Some build tools print their errors to stdout.
        tail = _tail(stderr) or _tail(stdout)
        ending = Message("Its output ends with these lines:") if tail else None
        raise Failure(sentences(summary, problem, ending), *(f"| {line}" for line in tail))


def _is_log(printed: bytes) -> bool:
    """Whether it has text besides comments, but none of the lines that make a robots.txt."""
    lines = [line.strip() for line in printed.removeprefix(BOM_UTF8).lower().splitlines()]
    content = [line for line in lines if line and not line.startswith(b"#")]
    return bool(content) and not any(line.startswith(_KEYS) for line in content)


@contextmanager
def _backdated(path: Path | None) -> Iterator[tuple[int, ...] | None]:
    """Give an earlier output an old date, and yield its version.

    Then even a copy that keeps its source's date shows, and tools like make build it again.
    """
    if path is None or not path.is_file():
        yield None
        return
    status = path.stat()
    with suppress(OSError):
        os.utime(path, (_LONG_AGO, _LONG_AGO))
    version = _version(path)
    try:
        yield version
    finally:
        if _version(path) == version:
            with suppress(OSError):
                os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def _version(path: Path | None) -> tuple[int, ...] | None:
    if path is None or not path.is_file():
        return None
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _run(target: Target, command: str, stdout: IO[bytes], stderr: IO[bytes]) -> Message | None:
    """What went wrong, if anything."""
    deadline = time.monotonic() + target.timeout
    with _process(target, command, stdout, stderr) as process:
        while process.returncode is None:
            if time.monotonic() > deadline:
                return Message(
                    'It was stopped after {limit:g} seconds. Set "timeout" to give it longer.',
                    limit=target.timeout,
                )
            if not (target.output or target.site):
                check_size(_size(stdout), command, FILE_BYTES)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
    code = process.returncode
    return Message("It failed with exit code {code}.", code=code) if code else None


@contextmanager
def _process(
    target: Target, command: str, stdout: IO[bytes], stderr: IO[bytes]
) -> Iterator[subprocess.Popen[bytes]]:
    inherited = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=target.folder,
            env={**inherited, **target.env},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise Failure(
            Message("{command} cannot be run: {reason}", command=quote(command), reason=error)
        ) from None
    try:
        yield process
    finally:
        if process.poll() is None:
            _kill_with_children(process.pid)
            process.kill()
            process.wait()


def _kill_with_children(pid: int) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            for child in psutil.Process(pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    else:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def _tail(stream: IO[bytes]) -> list[str]:
    stream.seek(max(_size(stream) - _TAIL_BYTES, 0))
    text = stream.read().decode("utf-8", "replace")
    return [line for line in text.splitlines() if line.strip()][-_TAIL_LINES:]
