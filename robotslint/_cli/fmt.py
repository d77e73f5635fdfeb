"""robotslint fmt"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._errors import NotProved
from robotslint._formats.patch import unified_diff
from robotslint._wording import count, escape
from robotslint._writing.formatter import LeftAlone, formatted


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help='files or directories; "-" is stdin')
    add("--check", action="store_true", help="write nothing; exit 1 if a file would change")
    add("--diff", action="store_true", help="show the changes, and write nothing")
    parser.add_input_options()


def run(args: Namespace) -> int:
    inputs = Inputs.of(args)
    paths = inputs.find(args.paths, follow_expect_files=False)
    writes = not (args.check or args.diff)
    aside = args.diff or (writes and STDIN in paths)
    changed = unchanged = 0
    for path in paths:
        with inputs.carrying_on():
            document = inputs.document(path)
            name, text = document.source.name, document.source.text
            try:
                tidy = formatted(document)
            except (LeftAlone, NotProved) as reason:
                terminal.notify(f"{name} was left alone: {reason}")
                tidy = text
            if writes:
                inputs.save(path, document, tidy)
            if tidy == text:
                unchanged += 1
                continue
            changed += 1
            if args.diff:
                terminal.say(unified_diff(name, text, tidy))
            terminal.say(
                f"{'Formatted' if writes else 'Would format'} {escape(name)}\n", aside=aside
            )
    if unchanged:
        terminal.say(f"{count(unchanged, 'file')} unchanged.\n", aside=aside)
    if inputs.failed:
        return terminal.COULD_NOT
    return terminal.FOUND if changed else 0
