"""robotslint unblock"""

from argparse import Namespace
from functools import partial

from robotslint._cli.arguments import Parser
from robotslint._cli.crawler_edit import add_arguments, run_edit
from robotslint._core.messages import Message, Plural
from robotslint._core.wording import listing, quote
from robotslint._editing.unblock import unblock
from robotslint._inputs.document import Document
from robotslint._matching.preferences import Preferences
from robotslint._matching.proofs.access import Access, access_by_crawler


def configure(parser: Parser) -> None:
    add_arguments(parser)


def run(args: Namespace) -> int:
    return run_edit(args, partial(_edit, args))


def _edit(args: Namespace, document: Document, names: list[str]) -> tuple[Document, list[Message]]:
    file = document.source.name
    edited, freed, given_a_group = unblock(document, names)
    if freed:
        proof = Message("Proved: they may crawl again, and nothing changes for any other crawler.")
        lines = [_done(file, freed, args.diff), proof]
    else:
        lines = [
            Message(
                "There is nothing to do, because {file} does not block {crawlers} from the whole "
                "site.",
                file=file,
                crawlers=listing(names),
            )
        ]
    if given_a_group:
        lines.append(
            Message(
                "A new group lets in {crawlers}, which another group would have blocked.",
                crawlers=listing(given_a_group),
            )
        )
    return edited, lines + _what_remains(edited, names)


def _done(file: str, freed: list[str], is_trial: bool) -> Message:
    if is_trial:
        return Plural(
            "Would unblock {count} crawler in {file}: {crawlers}.",
            "Would unblock {count} crawlers in {file}: {crawlers}.",
            len(freed),
            file=file,
            crawlers=listing(freed),
        )
    return Plural(
        "Unblocked {count} crawler in {file}: {crawlers}.",
        "Unblocked {count} crawlers in {file}: {crawlers}.",
        len(freed),
        file=file,
        crawlers=listing(freed),
    )


def _what_remains(document: Document, names: list[str]) -> list[Message]:
    lines = []
    access = access_by_crawler({name: document.possible_rules(name) for name in names})
    if limited := [name for name in names if access[name] is Access.PARTLY_BLOCKED]:
        lines.append(
            Message(
                "Other rules still keep {crawlers} out of some URLs.", crawlers=listing(limited)
            )
        )
    preferences = Preferences(document.policy)
    stated = (each for name in names for each in preferences.for_crawler(name))
    if refusals := list(dict.fromkeys(quote(each.text) for each in stated if each.answer == "no")):
        lines.append(Message("The file still states {refusals}.", refusals=listing(refusals)))
    return lines
