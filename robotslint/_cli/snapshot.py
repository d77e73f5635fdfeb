"""robotslint snapshot"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import Inputs
from robotslint._errors import NotProved
from robotslint._writing.snapshot import snapshot


def configure(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help='the robots.txt; "-" is stdin')
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    document = inputs.document(args.file)
    settings = inputs.project.settings(inputs.place_of(args.file))
    try:
        terminal.emit(snapshot(document, settings.agents))
    except NotProved as error:
        raise NotProved(f"which rules of {document.source.name} are live {error}") from None
    return 0
