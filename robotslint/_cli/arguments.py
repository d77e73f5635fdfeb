"""Argument parsing, and the options that commands share."""

import argparse
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from robotslint._cli import terminal
from robotslint._errors import Failure
from robotslint._matching import crawlers


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f'{message} (see "{self.prog} --help")')

    def read(self, arguments: list[str]) -> argparse.Namespace:
        end = arguments.index("--") if "--" in arguments else len(arguments)
        # pre-commit passes "-docs/robots.txt" with no "--" before it.
        marked = [self._marked(argument) for argument in arguments[:end]]
        marked += [_as_path(argument) for argument in arguments[end + 1 :]]
        return self.parse_intermixed_args(marked)

    def _marked(self, argument: str) -> str:
        option = argument.partition("=")[0]
        if not argument.startswith("-") or option in self._option_string_actions:
            return argument
        return _as_path(argument) if "/" in option or os.path.lexists(argument) else argument

    def add_input_options(self) -> None:
        self.add_argument("--config", type=Path, metavar="FILE", help="use this configuration")
        self.add_argument(
            "--stdin-filename", type=Path, metavar="NAME", help='the path that "-" stands for'
        )


def _as_path(argument: str) -> str:
    return f"./{argument}" if argument.startswith("-") and argument != "-" else argument


def crawler_names(typed: Iterable[str]) -> list[str]:
    """The crawlers that names and @categories stand for, with a warning for each near miss."""
    try:
        names = crawlers.expand(typed)
    except ValueError as error:
        raise Failure(str(error)) from None
    warn_of_near_misses(names)
    return names


def warn_of_near_misses(names: Iterable[str]) -> None:
    for name in names:
        if right := crawlers.near_miss(name):
            terminal.notify(f"warning[misspelled-agent]: {crawlers.did_you_mean(name, right)}")
