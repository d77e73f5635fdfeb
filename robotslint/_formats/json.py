"""Findings for programs."""

from robotslint._diagnostics import Diagnostic
from robotslint._formats import Report
from robotslint._formats.safety import to_json
from robotslint._matching.patterns import Rule


def render(report: Report) -> str:
    return to_json([_finding(diagnostic) for diagnostic in report.diagnostics])


def _finding(diagnostic: Diagnostic) -> dict[str, object]:
    place, fix = diagnostic.place, diagnostic.fix
    return {
        "file": place.source.name,
        "line": place.start[0],
        "column": place.start[1],
        "end_line": place.end[0],
        "end_column": place.end[1],
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "related": [
            {"file": other.source.name, "line": other.start[0], "message": other.label}
            for other in diagnostic.related
        ],
        "fix": fix and ("safe" if fix.safe else "unsafe"),
    }


def deciding_rule(rule: Rule | None) -> dict[str, object] | None:
    return None if rule is None else {"line": rule.line, "text": rule.text}
