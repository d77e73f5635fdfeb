"""robotslint test"""

from argparse import Namespace
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, crawler_names
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._core.errors import Failure
from robotslint._core.limits import SITEMAP_BYTES
from robotslint._core.messages import Joined, Message
from robotslint._matching.crawlers import GOOGLEBOT
from robotslint._matching.verdicts import answer_urls
from robotslint._project import files
from robotslint._reports.answers import answers_as_json, answers_as_text


def configure(parser: Parser) -> None:
    add = parser.add
    add(
        "file", Message('This is the robots.txt. "-" is standard input.'), type=Path, metavar="FILE"
    )
    add("url", Message("Test this path or full URL."), nargs="*", metavar="URL")
    add(
        "--agent",
        Message("Test for this crawler or @category. The default is Googlebot."),
        action="append",
        metavar="NAME",
    )
    add(
        "--urls",
        Message('Test the URLs in this list or sitemap. "-" is standard input.'),
        type=Path,
        metavar="FILE",
    )
    add(
        "--format",
        Message("Print the verdicts in this format."),
        choices=("text", "json"),
        default="text",
    )
    add(
        "--strict",
        Message("Answer exactly as Google's open-source matcher does."),
        action="store_true",
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    if args.file == args.urls == STDIN:
        raise Failure(Message("Standard input can carry the file or the URLs, but not both."))
    document = Inputs.of(args).document(args.file)
    urls = [*args.url, *(_read_urls(args.urls) if args.urls else [])]
    if not urls:
        raise Failure(
            Message(
                'There is no URL to test. Name one, as in "robotslint test {file} /admin/".',
                file=args.file,
            )
        )
    agents = [
        name
        for typed in args.agent or [GOOGLEBOT]
        for name in ([typed] if args.strict and typed[:1] != "@" else crawler_names([typed]))
    ]
    possible = {agent: document.possible_rules(agent, args.strict) for agent in agents}
    answers = list(answer_urls(urls, possible, args.strict))
    name = document.source.name
    if document.wrong_content:
        terminal.print_warning(Joined(": ", [name, document.wrong_content.description]))
    if args.format == "json":
        terminal.print_bytes(answers_as_json(answers))
    else:
        terminal.print_text(answers_as_text(answers))
    if any(answer.allowed is None for answer in answers):
        raise Failure(
            Message(
                "{file} is a template, and its conditions or values decide. Test the built file "
                "instead.",
                file=name,
            )
        )
    return 0 if all(answer.allowed for answer in answers) else terminal.EXIT_FOUND


def _read_urls(path: Path) -> list[str]:
    from robotslint._inputs.sitemap import read_sitemap
    from robotslint._project.site_folder import SiteFolder

    def refuse(message: Message) -> None:
        raise Failure(message)

    data = terminal.read_stdin(SITEMAP_BYTES) if path == STDIN else files.read(path, SITEMAP_BYTES)
    return list(SiteFolder(path.parent, refuse).urls_of(read_sitemap(str(path), data)))
