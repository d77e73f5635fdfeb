"""robotslint crawlers"""

from argparse import Namespace
from collections.abc import Callable
from functools import cache
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._cli.inputs import Inputs
from robotslint._document import Document
from robotslint._errors import NotProved
from robotslint._matching import crawlers
from robotslint._matching.budget import Budget
from robotslint._matching.crawlers import Crawler
from robotslint._matching.names import name_of
from robotslint._matching.ruleset import RuleSet
from robotslint._proofs.claims import counterexample
from robotslint._proofs.shapes import EVERY_URL

_AT_A_GLANCE = ("search", "ai-training", "ai-search", "ai-user")


def configure(parser: Parser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a robots.txt")
    parser.add_input_options()


def run(args: Namespace) -> int:
    access = None
    document = None
    if args.file:
        document = Inputs.of(args).document(args.file)
        access = _access_in(document)
        if reason := document.reason_to_leave_alone():
            terminal.notify(f"warning: {document.source.name}: {reason}")
    lines = []
    for purpose, meaning in crawlers.PURPOSES.items():
        members = [
            crawler
            for name, crawler in crawlers.table().items()
            if crawler.purpose == purpose
            and (document is None or purpose in _AT_A_GLANCE or name in document.policy.named)
        ]
        if members:
            lines += [f"@{purpose}: {meaning}", *(_row(each, access) for each in members), ""]
    terminal.say("\n".join(lines))
    return 0


def _row(crawler: Crawler, access: Callable[[str], str] | None) -> str:
    column = f"{access(name_of(crawler.name)):16}" if access else ""
    return f"  {crawler.name:30}{column}{'; '.join([crawler.operator, *crawler.remarks()])}"


def _access_in(document: Document) -> Callable[[str], str]:
    budget = Budget()

    @cache
    def of_rules(rules: RuleSet) -> str:
        if not counterexample(EVERY_URL, True, rules, budget):
            return "allowed"
        return "partly blocked" if counterexample(EVERY_URL, False, rules, budget) else "blocked"

    def of_crawler(name: str) -> str:
        try:
            answers = set(map(of_rules, document.possible_rules(name)))
        except NotProved:
            return "not proved"
        return answers.pop() if len(answers) == 1 else "depends"

    return of_crawler
