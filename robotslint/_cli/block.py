"""robotslint block"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._core.errors import Failure
from robotslint._core.messages import Message, Plural
from robotslint._core.wording import listing
from robotslint._editing.block import block
from robotslint._matching import crawlers


def configure(parser: Parser) -> None:
    parser.add("file", Message("This is the robots.txt to edit."), type=Path, metavar="FILE")
    parser.add(
        "crawlers",
        Message("Give a crawler's name, or a category such as @ai-training."),
        nargs="+",
        metavar="CRAWLER",
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    document = inputs.document(args.file)
    name = document.source.name
    try:
        names = crawlers.expand(args.crawlers)
        edited, added = block(document, names)
    except Failure as failure:
        raise failure.with_context(Message("{file} was not changed.", file=name)) from None
    inputs.save(args.file, document, edited.source.text)
    if added:
        lines = [
            Plural(
                "Blocked {count} crawler in {file}: {crawlers}.",
                "Blocked {count} crawlers in {file}: {crawlers}.",
                len(added),
                file=name,
                crawlers=listing(added),
            ),
            Message("Proved: they may fetch nothing, and nothing changes for any other crawler."),
        ]
    else:
        lines = [
            Message(
                "There is nothing to do, because {file} already blocks {crawlers}.",
                file=name,
                crawlers=listing(names),
            )
        ]
    terminal.print_lines(*lines, *crawlers.may_ignore_notice(names), to_stderr=args.file == STDIN)
    return 0
