"""robotslint test"""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, crawler_names
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._errors import Failure
from robotslint._expect.outcomes import agreed_verdict
from robotslint._formats.json import deciding_rule
from robotslint._formats.safety import to_json
from robotslint._limits import SITEMAP_BYTES
from robotslint._matching.crawlers import GOOGLEBOT, disobedience
from robotslint._matching.patterns import Rule, verdict_word
from robotslint._matching.urls import strict_path, typed_path
from robotslint._project import files
from robotslint._wording import escape, shorten

_URL_COLUMN = 50
_CAVEAT = (
    "A blocked page can still be listed in search if other pages link to it; to keep it out, let "
    "it be crawled and mark it noindex.\nrobots.txt is no access control: anyone can still open it."
)


class _Answer(NamedTuple):
    url: str
    agent: str
    allowed: bool | None
    rule: Rule | None


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help='the robots.txt; "-" is stdin')
    add("url", nargs="*", metavar="URL", help="a path or a full URL")
    add("--agent", action="append", metavar="NAME", help="a crawler or @category (Googlebot)")
    add("--urls", type=Path, metavar="FILE", help='one URL a line, or a sitemap; "-" is stdin')
    add("--format", choices=("text", "json"), default="text")
    add("--strict", action="store_true", help="answer exactly as Google's open-source matcher")
    parser.add_input_options()


def run(args: Namespace) -> int:
    if args.file == args.urls == STDIN:
        raise Failure("standard input can hold the file or the URLs, but not both")
    document = Inputs.of(args).document(args.file)
    urls = [*args.url, *(_read_urls(args.urls) if args.urls else [])]
    if not urls:
        raise Failure(f"no URL to test; name one, as in: robotslint test {args.file} /admin/")
    try:
        paths = list(map(strict_path if args.strict else typed_path, urls))
    except ValueError as error:
        raise Failure(str(error)) from None
    agents = [
        name
        for typed in args.agent or [GOOGLEBOT]
        for name in ([typed] if args.strict and typed[:1] != "@" else crawler_names([typed]))
    ]
    possible = {agent: document.possible_rules(agent, args.strict) for agent in agents}
    answers = [
        _Answer(url, agent, *agreed_verdict(rules, path))
        for url, path in zip(urls, paths, strict=True)
        for agent, rules in possible.items()
    ]
    if document.foreign:
        terminal.notify(f"warning: {document.source.name}: {document.reason_to_leave_alone()}")
    if args.format == "json":
        terminal.emit(to_json([{**a._asdict(), "rule": deciding_rule(a.rule)} for a in answers]))
    else:
        terminal.say(_as_text(answers))
    if any(answer.allowed is None for answer in answers):
        raise Failure(
            f"{document.source.name} is a template, and its logic or values decide; "
            "test the built file"
        )
    return 0 if all(answer.allowed for answer in answers) else terminal.FOUND


def _read_urls(path: Path) -> list[str]:
    from robotslint._site.folder import SiteFolder
    from robotslint._site.sitemap import read_sitemap

    def refuse(message: str) -> None:
        raise Failure(message)

    data = terminal.read_stdin(SITEMAP_BYTES) if path == STDIN else files.read(path, SITEMAP_BYTES)
    return list(SiteFolder(path.parent, refuse).urls_of(read_sitemap(str(path), data)))


def _as_text(answers: list[_Answer]) -> str:
    url_width = min(max(len(answer.url) for answer in answers), _URL_COLUMN)
    agent_width = max(len(answer.agent) for answer in answers)
    lines = []
    for url, agent, allowed, rule in answers:
        if allowed is None:
            verdict, reason = "unknown", "depends on the template's logic or values"
        elif rule:
            verdict, reason = verdict_word(allowed), f"by line {rule.line}: {shorten(rule.text)}"
        else:
            verdict, reason = verdict_word(allowed), "by default: no rule matches"
        lines.append(escape(f"{verdict}  {url:{url_width}}  {agent:{agent_width}}  {reason}"))
    if blocked := dict.fromkeys(answer.agent for answer in answers if answer.allowed is False):
        lines += ["", _CAVEAT, *disobedience(blocked)]
    return "\n".join(lines) + "\n"
