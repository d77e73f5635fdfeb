"""Choosing the language of messages."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from robotslint._cli.arguments import Parser
from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._project.project import Flags, Project


def add_language_option(parser: Parser) -> None:
    parser.add(
        "--lang", Message('Write messages in this language, such as "mr".'), metavar="LANGUAGE"
    )


def split_language(argv: list[str]) -> tuple[str | None, list[str]]:
    """The value of --lang, which applies to the help too, and the other arguments."""
    end = argv.index("--") if "--" in argv else len(argv)
    if not any(argument.partition("=")[0] == "--lang" for argument in argv[:end]):
        return None, argv
    parser = Parser("robotslint", "", "", add_help=False)
    add_language_option(parser)
    known, others = parser.parse_known_args(argv[:end])
    return known.lang, others + argv[end:]


def configured_language(args: Namespace) -> str | None:
    """The setting that applies to the first file named, or else in the working directory."""
    named = [*getattr(args, "paths", ()), getattr(args, "file", None)]
    path = next((each for each in named if isinstance(each, Path)), Path())
    # A command that needs the configuration reports what is wrong with it.
    with suppress(Failure, OSError):
        project = Project(Flags(getattr(args, "config", None)))
        return project.config(path / "robots.txt" if path.is_dir() else path).language
    return None


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    if language is None:
        yield
        return
    from robotslint._core.catalogues import ENGLISH, use_language

    use_language(language)
    try:
        yield
    finally:
        use_language(ENGLISH)
