"""robotslint rule"""

from argparse import Namespace

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._errors import Failure
from robotslint._formats import rule_help
from robotslint._rules import all_rules, rule_named


def configure(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the rule to explain")


def run(args: Namespace) -> int:
    if args.name is None:
        width = max(map(len, all_rules()))
        rules = sorted(all_rules().items())
        terminal.say("".join(f"{name:{width}}  {r.severity:7}  {r.summary}\n" for name, r in rules))
        return 0
    try:
        terminal.say(rule_help.as_text(rule_named(args.name)))
    except ValueError as error:
        raise Failure(str(error)) from None
    return 0
