"""robotslint crawlers"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import Inputs
from robotslint._core.messages import Joined, Message
from robotslint._lint.crawler_access import crawler_access
from robotslint._matching import crawlers
from robotslint._reports.crawler_table import crawler_table


def configure(parser: Parser) -> None:
    parser.add(
        "file",
        Message("Show what this robots.txt lets each crawler do."),
        nargs="?",
        type=Path,
        metavar="FILE",
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    if args.file is None:
        terminal.print_text(crawler_table(dict.fromkeys(crawlers.table().values())))
        return 0
    document = Inputs.of(args).document(args.file)
    if reason := document.reason_not_plain():
        terminal.print_warning(Joined(": ", [document.source.name, reason]))
    terminal.print_text(crawler_table(crawler_access(document)))
    return 0
