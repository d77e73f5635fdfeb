"""robotslint check"""

from argparse import ArgumentTypeError, Namespace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from robotslint import _formats
from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, warn_of_near_misses
from robotslint._cli.inputs import STDIN, Inputs
from robotslint._diagnostics import WEIGHT, Diagnostic
from robotslint._document import Document
from robotslint._engine import Result, check
from robotslint._errors import Failure, NotProved
from robotslint._project import files
from robotslint._project.project import Flags, Project
from robotslint._rules import rule_named
from robotslint._source import encode
from robotslint._wording import count, escape

if TYPE_CHECKING:
    from robotslint._site.facts import Site
    from robotslint._writing.fixer import Lint


def _rule_names(text: str) -> list[str]:
    try:
        return [rule_named(name.strip()).name for name in text.strip(",").split(",")]
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def configure(parser: Parser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help='files or directories; "-" is stdin')
    add("--format", choices=_formats.NAMES, default="text")
    add("--output", type=Path, metavar="FILE", help="write the format here, and text to the screen")
    add("--expect", type=Path, metavar="FILE", help="use this expect file for every file")
    add("--fail-on", choices=list(reversed(WEIGHT)), help="exit 1 from this level (default: error)")
    add("--exit-zero", action="store_true", help="exit 0 despite findings")
    for option, what in (("--select", "report only"), ("--ignore", "do not report")):
        add(option, type=_rule_names, action="extend", metavar="RULE,...", help=f"{what} these")
    add("--fix", action="store_true", help="apply the fixes that are proved to change no verdict")
    add("--unsafe-fixes", action="store_true", help="also those that make it say what was meant")
    add("--diff", action="store_true", help="show the fixes, and write nothing")
    add("--site", type=Path, metavar="DIR", help="also check the built site's sitemaps and pages")
    add("--color", choices=("auto", "always", "never"), default="auto")
    parser.add_input_options()


def run(args: Namespace) -> int:
    if args.unsafe_fixes and not (args.fix or args.diff):
        raise Failure("--unsafe-fixes needs --fix to apply them, or --diff to show them")
    select = None if args.select is None else frozenset(args.select)
    flags = Flags(args.config, select, frozenset(args.ignore or ()), args.fail_on)
    inputs = Inputs(Project(flags), args.stdin_filename)
    given = args.paths or ([args.site / "robots.txt"] if args.site else [])
    paths = inputs.find(given, follow_expect_files=not args.expect)
    if args.site and len(paths) > 1:
        raise Failure(f"--site is for one robots.txt, but {len(paths)} were given; name one")
    job = _Job(args, inputs, stdout_is_taken=args.diff or (args.fix and STDIN in paths))
    for path in paths:
        with inputs.carrying_on():
            job.check_file(path)
    if job.files or not inputs.failed:
        job.report()
    if inputs.failed:
        return terminal.COULD_NOT
    return terminal.FOUND if job.fails and not args.exit_zero else 0


class _Job:
    def __init__(self, args: Namespace, inputs: Inputs, stdout_is_taken: bool) -> None:
        self._args = args
        self._inputs = inputs
        self._stdout_is_taken = stdout_is_taken
        # Several files can share an expect file, and so the findings in it.
        self._diagnostics: dict[object, Diagnostic] = {}
        self._assertions = 0
        self._warn_of_near_misses = cache(warn_of_near_misses)
        self.files = 0
        self.fails = False

    def check_file(self, path: Path) -> None:
        args, inputs = self._args, self._inputs
        settings = inputs.project.settings(inputs.place_of(path))
        self._warn_of_near_misses(settings.agents)
        document = inputs.document(path, is_built=args.site is not None)
        # A broken expect file or site fails the run, but the file is still linted.
        expectations = site = None
        with inputs.carrying_on():
            if expect_file := args.expect or inputs.expect_file(path):
                expectations = inputs.project.expectations(expect_file).whole()
        with inputs.carrying_on():
            site = _read_site(args.site, document) if args.site else None

        def lint_all(document: Document) -> Result:
            return check(document, settings, expectations, site)

        def lint(document: Document) -> list[Diagnostic]:
            return lint_all(document).diagnostics

        if args.fix or args.diff:
            with inputs.carrying_on():
                document = self._fix(path, document, lint)
        diagnostics, assertions, unproved = lint_all(document)
        if unproved:
            inputs.fail(NotProved(*unproved[:20]))
        if args.format in ("json", "sarif") or args.fix:
            from robotslint._writing.fixer import with_proved_fixes

            diagnostics = with_proved_fixes(document, diagnostics, lint)
        for each in diagnostics:
            key = (each.place.source.name, each.place.span, each.rule, each.message, each.related)
            self._diagnostics[key] = each
            self.fails |= WEIGHT[each.severity] >= WEIGHT[settings.fail_on]
        self.files += 1
        self._assertions += assertions

    def _fix(self, path: Path, document: Document, lint: "Lint") -> Document:
        """Apply or show the fixes, and return the document as it now is."""
        from robotslint._formats.changes import change_lines
        from robotslint._formats.patch import unified_diff
        from robotslint._writing.fixer import fix

        name = document.source.name
        try:
            fixed, fixes, changes = fix(document, lint, self._args.unsafe_fixes)
        except NotProved as error:
            raise NotProved(f"{name} was not fixed: what the fixes change {error}") from None
        if self._args.diff:
            terminal.say(unified_diff(name, document.source.text, fixed.source.text))
        else:
            self._inputs.save(path, document, fixed.source.text)
            self.fails |= fixes > 0
        if fixes:
            if changes is None:
                effect = "It is a template, so verdicts were not compared."
            else:
                effect = "These verdicts change:" if changes else "No verdict changes."
            verb = "Would apply" if self._args.diff else "Applied"
            lines = [f"{verb} {count(fixes, 'fix', 'fixes')} to {escape(name)}. {effect}"]
            lines += [line for change in changes or () for line in change_lines(change)]
            is_machine = self._args.format != "text" and not self._args.output
            terminal.say("\n".join(lines) + "\n\n", aside=self._stdout_is_taken or is_machine)
        return document if self._args.diff else fixed

    def report(self) -> None:
        args = self._args
        report = _formats.Report(
            list(self._diagnostics.values()),
            self.files,
            self._assertions,
            terminal.wants_color(args.color),
            cache(files.path_in_repository),
            terminal.notify,
        )
        name = "text" if args.output else args.format
        if name in ("text", "concise") or self._stdout_is_taken:
            terminal.say(_render(name, report), aside=self._stdout_is_taken)
        else:
            terminal.emit(_render(name, report))
        if args.output:
            # Written in place, so that /dev/stdout and a step summary work.
            args.output.write_bytes(encode(_render(args.format, report._replace(color=False))))


def _render(name: str, report: _formats.Report) -> str:
    return str(import_module(f"robotslint._formats.{name}").render(report))


def _read_site(folder: Path, document: Document) -> "Site":
    from robotslint._site.folder import SiteFolder

    sitemaps = [line.value for line in document.policy.sitemaps]
    with terminal.progress("Reading pages") as progress:
        return SiteFolder(folder, terminal.notify).read(sitemaps, progress)
