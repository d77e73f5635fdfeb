"""From paths on the command line to the files to work on."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from robotslint._cli import terminal
from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._core.source import Source, decode, encode
from robotslint._inputs import filenames
from robotslint._inputs.document import Document
from robotslint._project import files
from robotslint._project.project import Flags, Project, excluded_notice, unused_expect_file
from robotslint._project.search import files_under, nothing_found

STDIN = Path("-")


class Inputs:
    """The files of one run. A failure with one is told once, and does not stop the others."""

    def __init__(self, project: Project, stdin_name: Path | None = None) -> None:
        self.project = project
        self._stdin_name = stdin_name
        self._told: set[tuple[object, ...]] = set()

    @classmethod
    def of(cls, args: Namespace) -> "Inputs":
        """As the options from `Parser.add_input_options` ask."""
        return cls(Project(Flags(args.config)), args.stdin_filename)

    @property
    def failed(self) -> bool:
        return bool(self._told)

    def fail(self, failure: Failure) -> None:
        if failure.args not in self._told:
            self._told.add(failure.args)
            terminal.print_error(failure)

    @contextmanager
    def continue_on_error(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.fail(failure)

    def place_of(self, path: Path) -> Path:
        """Where a file stands, for finding its configuration."""
        return (self._stdin_name or Path("robots.txt")) if path == STDIN else path

    def expect_file(self, path: Path) -> Path | None:
        is_unnamed = path == STDIN and not self._stdin_name
        return None if is_unnamed else self.project.expect_file(self.place_of(path))

    def document(self, path: Path, *, is_built: bool = False) -> Document:
        if path != STDIN:
            if filenames.is_source_code(path.as_posix()):
                raise nothing_found(str(path), [path])
            return self.project.document(path, is_built=is_built)
        data = terminal.read_stdin()
        if self._stdin_name:
            return self.project.document(self._stdin_name, data, is_built=is_built)
        return Document(Source("<stdin>", decode(data)), served_as_is=True)

    def save(self, path: Path, old: Document, text: str) -> None:
        if path == STDIN:
            terminal.print_bytes(text)
        elif text != old.source.text:
            files.write(path, encode(text))

    def find(self, paths: list[Path], *, follow_expect_files: bool) -> list[Path]:
        found: dict[Path, Path] = {}
        for path in paths or [Path()]:
            with self.continue_on_error():
                for each in self._expand(path, follow_expect_files):
                    found.setdefault(files.absolute(each), each)
        return list(found.values())

    def _expand(self, path: Path, follow_expect_files: bool) -> Iterator[Path]:
        if path == STDIN:
            yield path
        elif os.path.isdir(path):
            yield from self._search(path, follow_expect_files)
        elif self.project.is_excluded(path):
            terminal.print_notice(excluded_notice(path))
        elif not filenames.is_expect(path.name):
            yield path
        elif follow_expect_files:
            self.project.expectations(path).raise_if_invalid()
            covered = self.project.files_covered_by(path)
            if not covered:
                raise unused_expect_file(path)
            for each in covered:
                yield from self._expand(each, follow_expect_files=False)
        else:
            terminal.print_notice(
                Message("{file} was skipped, because it is an expect file.", file=path)
            )

    def _search(self, folder: Path, follow_expect_files: bool) -> Iterator[Path]:
        everything = files_under(folder)
        robots = [path for path in everything if filenames.is_robots(path.name)]
        if not robots:
            raise nothing_found(str(folder), everything)
        wanted = []
        for path in robots:
            with self.continue_on_error():
                if not self.project.is_excluded(path):
                    wanted.append(path)
        if not wanted and not self.failed:
            terminal.print_notice(
                Message('The setting "exclude" covers every robots.txt in {folder}.', folder=folder)
            )
        yield from wanted
        if follow_expect_files:
            in_use = set(map(self.project.expect_file, robots))
            for path in everything:
                if filenames.is_robots_expect(path.name) and path not in in_use:
                    self._refuse_if_unused(path)

    def _refuse_if_unused(self, expect_file: Path) -> None:
        with self.continue_on_error():
            if not (
                self.project.is_excluded(expect_file) or self.project.files_covered_by(expect_file)
            ):
                raise unused_expect_file(expect_file)
