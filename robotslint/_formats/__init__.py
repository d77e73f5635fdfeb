"""One module for each output format of `check`, with a function `render(report) -> str`."""

from collections.abc import Callable
from typing import NamedTuple

from robotslint._diagnostics import WEIGHT, Diagnostic

NAMES = ("text", "concise", "json", "sarif", "github", "gitlab")


class Report(NamedTuple):
    diagnostics: list[Diagnostic]
    files: int
    assertions: int
    color: bool
    # From a file's name to its path in the repository.
    repository_path: Callable[[str], str]
    # For what a format has to say besides its output.
    announce: Callable[[str], None]

    def most_severe_first(self) -> list[Diagnostic]:
        return sorted(self.diagnostics, key=lambda diagnostic: -WEIGHT[diagnostic.severity])
