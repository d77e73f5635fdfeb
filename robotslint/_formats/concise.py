"""One line a finding, as editors read it: file:line:column: severity[rule] message."""

from robotslint._diagnostics import Diagnostic
from robotslint._formats import Report
from robotslint._wording import escape


def render(report: Report) -> str:
    return "".join(f"{one_line(diagnostic)}\n" for diagnostic in report.diagnostics)


def one_line(diagnostic: Diagnostic) -> str:
    name = diagnostic.place.source.name
    if name.lstrip().startswith("::"):
        name = "./" + name
    line, column = diagnostic.place.start
    head = f"{name}:{line}:{column}: {diagnostic.severity}[{diagnostic.rule}]"
    return escape(f"{head} {full_message(diagnostic)}")


def full_message(diagnostic: Diagnostic) -> str:
    """The message with the other place and the help, for formats that have no room for them."""
    see = ""
    for other in diagnostic.related[:1]:
        is_here = other.source is diagnostic.place.source
        see = f" (see {'line ' if is_here else other.source.name + ' line '}{other.start[0]})"
    return f"{diagnostic.message}{see}; {diagnostic.help}"
