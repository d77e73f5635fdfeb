"""robotslint init"""

import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from robotslint._cli import terminal
from robotslint._cli.arguments import Parser
from robotslint._diagnostics import WARNING
from robotslint._document import Document
from robotslint._engine import check
from robotslint._errors import Failure
from robotslint._matching.crawlers import disobedience, expand
from robotslint._project import files
from robotslint._project.project import Project
from robotslint._source import encode
from robotslint._version import VERSION
from robotslint._wording import escape
from robotslint._writing.generator import AGENT, ALLOW, DEFAULT_PATH, DISALLOW, Request, generate
from robotslint._writing.snapshot import assertion_line, snapshot
from robotslint._writing.values import describe

_NEXT_STEP = """
Next, check it at each commit. Add this to .pre-commit-config.yaml:

repos:
  - repo: <the git URL or path of robotslint>
    rev: <a commit or tag of robotslint {version}>
    hooks:
      - id: robotslint
"""


def _keyed(key: str, value: str) -> tuple[str, str]:
    return key, value


def configure(parser: Parser) -> None:
    add = parser.add_argument
    for option, key, value, meaning in (
        ("--agent", AGENT, "NAME", "start a group; the paths after it belong to it"),
        ("--allow", ALLOW, "PATH", "an exception to a --disallow"),
        ("--disallow", DISALLOW, "PATH", "keep the group's crawlers out of this path"),
    ):
        add(
            option,
            dest="lines",
            action="append",
            type=partial(_keyed, key),
            metavar=value,
            help=meaning,
        )
    add("--sitemap", action="append", metavar="URL", help="the full URL of a sitemap")
    add("--block", action="append", metavar="CRAWLER", help="shut out a crawler or @category")
    add("--expect", type=Path, metavar="FILE", help="write the matching assertions here")
    add("--output", type=Path, metavar="FILE", help="write here, not to stdout")
    add("--force", action="store_true", help="overwrite existing files")


def run(args: Namespace) -> int:
    is_interactive = terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stdout)
    if is_interactive and not any(vars(args).values()):
        return _interview()
    request = Request(args.lines or (), args.sitemap or (), args.block or ())
    _save(request, _generate(request), args.output, args.expect, args.force)
    return 0


def _generate(request: Request) -> Document:
    try:
        return generate(request)
    except ValueError as error:
        raise Failure(str(error)) from None


def _save(
    request: Request, document: Document, output: Path | None, expect: Path | None, force: bool
) -> None:
    contents = {output: document.source.text} if output else {}
    if expect:
        if output and files.absolute(expect) == files.absolute(output):
            raise Failure("--output and --expect name the same file")
        agents = Project().settings(expect).agents
        closed = assertion_line("/*", False, request.blocked) if request.blocked else ""
        contents[expect] = snapshot(document, agents) + closed
    for path in contents:
        if os.path.lexists(path) and not force:
            raise Failure(f"{path} already exists; --force overwrites it")
        if not path.parent.is_dir():
            raise Failure(f"cannot write {path}: there is no directory {path.parent}")
    for path, text in contents.items():
        files.write(path, encode(text))
        terminal.say(f"Wrote {escape(str(path))}\n", aside=True)
    if not output:
        terminal.emit(document.source.text)
    for diagnostic in check(document).diagnostics:
        if diagnostic.severity == WARNING:
            terminal.notify(f"warning: {describe(diagnostic)}")
    for sentence in disobedience(expand(request.blocked)):
        terminal.notify(sentence)
    terminal.say(_NEXT_STEP.format(version=VERSION), aside=True)


def _ask(question: str, default: str = "") -> str:
    try:
        return input(f"{question} [{default or 'none'}] ").strip() or default
    except EOFError:
        raise Failure("no answer was given, so nothing was written") from None


def _confirm(question: str, default: bool) -> bool:
    while True:
        answer = _ask(f"{question} (y/n)", "y" if default else "n").lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


def _ask_until_valid(question: str, default: str, key: str) -> list[str]:
    while True:
        values = [word.rstrip(",") for word in _ask(question, default).split() if word != "none"]
        try:
            _generate(Request([(key, v) for v in values]) if key else Request(sitemaps=values))
        except Failure as failure:
            terminal.complain(failure)
        else:
            return values


def _interview() -> int:
    question = 'Paths that crawlers should stay out of, with spaces between, or "none"?'
    paths = _ask_until_valid(question, DEFAULT_PATH, DISALLOW)
    sitemaps = _ask_until_valid("Full URL of your sitemap?", "", "")
    blocked = ["@ai-training"] * _confirm("Block crawlers that collect AI training data?", False)
    request = Request([(DISALLOW, path) for path in paths or [""]], sitemaps, blocked)
    document = _generate(request)
    terminal.say(f"\n{document.source.text}\n")
    output, expect = Path("robots.txt"), Path("robots.expect")
    exists = os.path.lexists(output)
    if not _confirm(f"{'Overwrite' if exists else 'Write'} {output} with this?", not exists):
        terminal.say("Nothing was written.\n")
        return 0
    is_wanted = not os.path.lexists(expect) and _confirm(f"Write its tests to {expect}?", True)
    _save(request, document, output, expect if is_wanted else None, force=True)
    return 0
