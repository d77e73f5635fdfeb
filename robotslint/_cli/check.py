"""robotslint check"""

from argparse import ArgumentTypeError, Namespace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from robotslint import _reports
from robotslint._cli import terminal
from robotslint._cli.arguments import Parser, warn_of_near_misses
from robotslint._cli.inputs import STDIN, Inputs, Location
from robotslint._core.diagnostics import WEIGHT, Diagnostic
from robotslint._core.errors import Failure, NotProved
from robotslint._core.messages import Message
from robotslint._core.source import encode
from robotslint._editing.check import Checked, check
from robotslint._inputs.document import Document
from robotslint._lint.rules import rule_named
from robotslint._project import files
from robotslint._project.project import Flags, Project

if TYPE_CHECKING:
    from robotslint._inputs.site import Site

# Proving a fix lints the file again, which a hint in the summary is not worth on a large one.
_LARGEST_PROVED_FOR_A_HINT = 100_000


def _rule_names(text: str) -> list[str]:
    try:
        return [rule_named(name.strip()).name for name in text.strip(",").split(",")]
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def configure(parser: Parser) -> None:
    add = parser.add
    add(
        "paths",
        Message('Check these files or directories. "-" is standard input.'),
        nargs="*",
        type=Path,
        metavar="PATH",
    )
    add(
        "--format",
        Message("Print the findings in this format."),
        choices=_reports.NAMES,
        default="text",
    )
    add(
        "--output",
        Message("Write that format to this file, and print text to the screen."),
        type=Path,
        metavar="FILE",
    )
    add("--expect", Message("Use this expect file for every file."), type=Path, metavar="FILE")
    add(
        "--fail-on",
        Message("Exit with 1 for a finding of this level or above. The default is error."),
        choices=list(reversed(WEIGHT)),
    )
    add("--exit-zero", Message("Exit with 0 even if there are findings."), action="store_true")
    for option, meaning in (
        ("--select", Message("Report only these rules.")),
        ("--ignore", Message("Do not report these rules.")),
    ):
        add(option, meaning, type=_rule_names, action="extend", metavar="RULE,...")
    add(
        "--fix",
        Message("Apply the fixes that are proved not to change what crawlers may fetch."),
        action="store_true",
    )
    add(
        "--unsafe-fixes",
        Message("Also apply the fixes that make the file say what was meant."),
        action="store_true",
    )
    add("--diff", Message("Show the fixes, and write nothing."), action="store_true")
    add(
        "--site",
        Message("Also check the sitemaps and pages of the site built in this directory."),
        type=Path,
        metavar="DIR",
    )
    add(
        "--color",
        Message("Choose when to print in colour."),
        choices=("auto", "always", "never"),
        default="auto",
    )
    parser.add_input_options()


def run(args: Namespace) -> int:
    if args.unsafe_fixes and not (args.fix or args.diff):
        raise Failure(
            Message("--unsafe-fixes needs --fix to apply the fixes, or --diff to show them.")
        )
    select = None if args.select is None else frozenset(args.select)
    flags = Flags(args.config, select, frozenset(args.ignore or ()), args.fail_on)
    inputs = Inputs(Project(flags), args.stdin_filename)
    given = args.paths or ([args.site / "robots.txt"] if args.site else [])
    paths = inputs.find(given, follow_expect_files=not args.expect)
    if args.site and len(paths) > 1:
        raise Failure(
            Message("--site is for one robots.txt, but more were found. Name the one to check.")
        )
    job = _Job(args, inputs, stdout_is_taken=args.diff or (args.fix and STDIN in paths))
    for path in paths:
        with inputs.continue_on_error():
            job.check_file(path)
    if job.files or not inputs.failed:
        job.report()
    if inputs.failed:
        return terminal.EXIT_FAILED
    return terminal.EXIT_FOUND if job.fails and not args.exit_zero else 0


class _Job:
    def __init__(self, args: Namespace, inputs: Inputs, stdout_is_taken: bool) -> None:
        self._args = args
        self._inputs = inputs
        self._stdout_is_taken = stdout_is_taken
        # Several files can share an expect file, and so the findings in it.
        self._diagnostics: dict[object, Diagnostic] = {}
        self._assertions = 0
        self._notices: list[Message] = inputs.notices
        self._has_safe_fix = False
        self._warn_of_near_misses = cache(warn_of_near_misses)
        self.files = 0
        self.fails = False

    def check_file(self, path: Location) -> None:
        args, inputs = self._args, self._inputs
        settings = inputs.project.settings(inputs.place_of(path))
        self._warn_of_near_misses(settings.agents)
        document = inputs.document(path, is_built=args.site is not None)
        # A broken expect file or site fails the run, but the file is still linted.
        expectations = site = None
        with inputs.continue_on_error():
            if expect_file := args.expect or inputs.expect_file(path):
                expectations = inputs.project.expectations(expect_file).raise_if_invalid()
        with inputs.continue_on_error():
            site = _read_site(args.site, document) if args.site else None

        checked = check(document, settings, expectations, site)
        if args.fix or args.diff:
            with inputs.continue_on_error():
                checked = self._fix(path, checked)
        if checked.unproved:
            inputs.fail(NotProved(*checked.unproved[:20]))
        for each in self._with_fixes_to_show(checked):
            others = tuple((other.source.name, other.span) for other in each.related)
            key = (each.place.source.name, each.place.span, each.rule, each.message, others)
            self._diagnostics[key] = each
            self.fails |= WEIGHT[each.severity] >= WEIGHT[settings.fail_on]
        self.files += 1
        self._assertions += checked.assertions_checked

    def _with_fixes_to_show(self, checked: Checked) -> list[Diagnostic]:
        """JSON and SARIF give every fix. The text only says whether --fix would do anything."""
        if self._args.format in ("json", "sarif"):
            return checked.with_safe_fixes()
        shows_text = self._args.format == "text" or self._args.output
        if not shows_text or self._has_safe_fix or not checked.may_have_safe_fixes:
            return checked.diagnostics
        source = checked.document.source
        if len(source.text) > _LARGEST_PROVED_FOR_A_HINT:
            self._notices.append(
                Message(
                    '{file} is large, so its fixes were not tried. "--diff" shows whether there '
                    "are any.",
                    file=source.name,
                )
            )
            return checked.diagnostics
        diagnostics = checked.with_safe_fixes()
        self._has_safe_fix = any(each.fix and each.fix.safe for each in diagnostics)
        return diagnostics

    def _fix(self, path: Location, checked: Checked) -> Checked:
        """Apply or show the fixes, and return the findings in the file as it now is."""
        from robotslint._reports.fixes import fixes_as_text
        from robotslint._reports.patch import unified_diff

        args, old = self._args, checked.document.source
        try:
            left, fixed = checked.fix(args.unsafe_fixes)
        except NotProved as error:
            raise error.with_context(Message("{file} was not fixed.", file=old.name)) from None
        if args.diff:
            terminal.print_patch(unified_diff(old.name, old.text, fixed.document.source.text))
        else:
            self._inputs.save(path, checked.document, fixed.document.source.text)
            self.fails |= fixed.fixes > 0
        if fixed.fixes:
            is_machine = args.format != "text" and not args.output
            summary = fixes_as_text(old.name, fixed, is_applied=not args.diff)
            terminal.print_text(summary, to_stderr=self._stdout_is_taken or is_machine)
        return checked if args.diff else left

    def report(self) -> None:
        args = self._args
        report = _reports.Report(
            list(self._diagnostics.values()),
            self.files,
            self._assertions,
            terminal.wants_color(args.color),
            cache(files.path_in_repository),
            terminal.print_notice,
            self._notices,
        )
        name = "text" if args.output else args.format
        if name in ("text", "concise") or self._stdout_is_taken:
            terminal.print_text(_render(name, report), to_stderr=self._stdout_is_taken)
        else:
            terminal.print_bytes(_render(name, report))
        if args.output:
            # Written in place, so that /dev/stdout and a step summary work.
            args.output.write_bytes(encode(_render(args.format, report._replace(color=False))))


def _render(name: str, report: _reports.Report) -> str:
    return str(import_module(f"robotslint._reports.{name}").render(report))


def _read_site(folder: Path, document: Document) -> "Site":
    from robotslint._project.site_folder import SiteFolder

    sitemaps = [line.value for line in document.policy.sitemaps]
    with terminal.progress(Message("Reading pages")) as progress:
        return SiteFolder(folder, terminal.print_notice).read(sitemaps, progress)
