"""robotslint snapshot"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import Inputs
from robotslint._core.errors import Failure
from robotslint._core.messages import Message
from robotslint._editing.snapshot import snapshot


def configure(parser: Parser) -> None:
    parser.add(
        "file", Message('This is the robots.txt. "-" is standard input.'), type=Path, metavar="FILE"
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    document = inputs.document(args.file)
    settings = inputs.project.settings(inputs.place_of(args.file))
    try:
        text = snapshot(document, settings.agents)
    except Failure as failure:
        raise failure.with_context(
            Message("No snapshot of {file} was taken.", file=document.source.name)
        ) from None
    terminal.print_bytes(text)
    return 0
