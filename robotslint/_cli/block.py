"""robotslint block"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._errors import Failure
from robotslint._matching import crawlers
from robotslint._wording import count, escape, listing
from robotslint._writing.block import block


def configure(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the robots.txt to edit")
    parser.add_argument(
        "crawlers", nargs="+", metavar="CRAWLER", help="a name, or a category such as @ai-training"
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    document = inputs.document(args.file)
    name = document.source.name
    try:
        names = crawlers.expand(args.crawlers)
        edited, added = block(document, names)
    except (Failure, ValueError) as error:
        raise Failure(*(f"{name} was not changed: {reason}" for reason in error.args)) from None
    inputs.save(args.file, document, edited.source.text)
    if added:
        lines = [
            f"Blocked {count(len(added), 'crawler')} in {escape(name)}: {listing(added, 100)}.",
            "Proved: they may fetch nothing, and no verdict changes for any other crawler.",
        ]
    else:
        lines = [f"Nothing to do: {escape(name)} already blocks {listing(names)}."]
    terminal.say(
        "\n".join([*lines, *crawlers.disobedience(names)]) + "\n", aside=args.file == STDIN
    )
    return 0
