"""robotslint rule"""

from argparse import Namespace

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._core.messages import Message
from robotslint._lint.rules import all_rules, rule_named
from robotslint._reports import rule_help


def configure(parser: Parser) -> None:
    parser.add("name", Message("Explain this rule."), nargs="?", metavar="NAME")


def run(args: Namespace) -> int:
    if args.name is None:
        terminal.print_text(rule_help.as_list(all_rules()))
    else:
        terminal.print_text(rule_help.as_text(rule_named(args.name)))
    return 0
