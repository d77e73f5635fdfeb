"""The command line. Each command is a module, imported when it runs."""

import os
from importlib import import_module

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._errors import Failure
from robotslint._version import VERSION
from robotslint._wording import quote, suggestion

COMMANDS = {
    "check": ("[PATH...]", "Lint, and check the expect file (the default command)."),
    "test": ("FILE [URL...]", "Say whether a crawler may fetch each URL, and which rule decides."),
    "diff": ("OLD NEW | [--base REF] [PATH...]", "List what an edit blocks and opens."),
    "fmt": ("[PATH...]", "Tidy the layout."),
    "init": ("", "Write a new robots.txt."),
    "block": ("FILE CRAWLER...", "Shut crawlers or a @category out of an existing file."),
    "snapshot": ("FILE", "Print an expect file that pins what a file does today."),
    "rule": ("[NAME]", "List the rules, or explain one."),
    "crawlers": ("[FILE]", "List known crawlers, and what a file lets each do."),
    "server": ("", "Run the language server on stdio."),
}
_INTERRUPTED = 130


def main(argv: list[str]) -> int:
    terminal.set_up()
    try:
        return _run(argv)
    except Failure as failure:
        terminal.complain(failure)
    except OSError as error:
        terminal.complain(Failure(f"{error.filename or 'input or output'}: {error.strerror}"))
    except KeyboardInterrupt:
        return _INTERRUPTED
    return terminal.COULD_NOT


def _run(argv: list[str]) -> int:
    first = argv[0] if argv else ""
    if first in ("-h", "--help") or (first == "help" and not os.path.lexists(first)):
        terminal.say(_overview())
        return 0
    if first in ("-V", "--version"):
        terminal.say(f"robotslint {VERSION}\n")
        return 0
    name, arguments = (first, argv[1:]) if first in COMMANDS else ("check", argv)
    if arguments is argv and first.isalpha() and not os.path.lexists(first):
        raise Failure(f"{quote(first)} is no command and no file{suggestion(first, COMMANDS)}")
    operands, summary = COMMANDS[name]
    usage = f"%(prog)s [OPTION...] {operands}".rstrip()
    command = import_module(f"{__name__}.{name}")
    parser = Parser(prog=f"robotslint {name}", description=summary, usage=usage, allow_abbrev=False)
    command.configure(parser)
    return int(command.run(parser.read(arguments)))


def _overview() -> str:
    commands = "".join(f"  {name:10}{summary}\n" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: robotslint [COMMAND] [OPTION...] [PATH...]\n\n"
        f"The linter and test runner for robots.txt.\n\ncommands:\n{commands}\n"
        '"robotslint COMMAND --help" lists the options, and --version prints the version.\n'
    )
