"""The command line. Each command is a module, imported when it runs."""

import os
from importlib import import_module

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._core.errors import Failure
from robotslint._core.messages import Message, sentences
from robotslint._core.version import VERSION
from robotslint._core.wording import quote, suggestion

COMMANDS = {
    "check": (
        "[PATH...]",
        Message("Lint, and check the expect file. This is the default command."),
    ),
    "test": (
        "FILE [URL...]",
        Message("Say whether a crawler may fetch each URL, and which rule decides."),
    ),
    "diff": ("OLD NEW | [--base REF] [PATH...]", Message("List what an edit blocks and allows.")),
    "fmt": ("[PATH...]", Message("Tidy the layout.")),
    "init": ("", Message("Write a new robots.txt.")),
    "block": (
        "FILE CRAWLER...",
        Message("Block crawlers, or a @category of them, in an existing file."),
    ),
    "snapshot": ("FILE", Message("Print an expect file that records what a file does today.")),
    "rule": ("[NAME]", Message("List the rules, or explain one.")),
    "crawlers": ("[FILE]", Message("List known crawlers, and what a file lets each do.")),
    "server": ("", Message("Run the language server on standard input and output.")),
}
_INTERRUPTED = 130


def main(argv: list[str]) -> int:
    terminal.set_up()
    try:
        return _run(argv)
    except Failure as failure:
        terminal.print_error(failure)
    except OSError as error:
        reason = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
        terminal.print_error(Failure(Message("Reading or writing failed: {reason}", reason=reason)))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return terminal.EXIT_FAILED


def _run(argv: list[str]) -> int:
    first = argv[0] if argv else ""
    if first in ("-h", "--help") or (first == "help" and not os.path.lexists(first)):
        terminal.print_text(_overview())
        return 0
    if first in ("-V", "--version"):
        terminal.print_text(f"robotslint {VERSION}\n")
        return 0
    name, arguments = (first, argv[1:]) if first in COMMANDS else ("check", argv)
    if arguments is argv and first.isalpha() and not os.path.lexists(first):
        problem = Message("{word} is neither a command nor a file.", word=quote(first))
        raise Failure(sentences(problem, suggestion(first, COMMANDS)))
    operands, summary = COMMANDS[name]
    usage = f"%(prog)s [OPTION...] {operands}".rstrip()
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"robotslint {name}", description=str(summary), usage=usage)
    command.configure(parser)
    return int(command.run(parser.read(arguments)))


def _overview() -> str:
    commands = "".join(f"  {name:10}{summary}\n" for name, (_, summary) in COMMANDS.items())
    paragraphs = [
        Message("usage: {command}", command="robotslint [COMMAND] [OPTION...] [PATH...]"),
        Message("robotslint is the linter and test runner for robots.txt."),
        commands.rstrip(),
        Message('"robotslint COMMAND --help" lists the options, and --version prints the version.'),
    ]
    return "\n\n".join(map(str, paragraphs)) + "\n"
