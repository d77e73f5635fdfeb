"""JSON, for programs."""

import json
import re

from robotslint._core.diagnostics import Diagnostic
from robotslint._matching.patterns import PathRule
from robotslint._reports import Report


def render(report: Report) -> str:
    return to_json([finding_as_json(diagnostic) for diagnostic in report.diagnostics])


def finding_as_json(diagnostic: Diagnostic) -> dict[str, object]:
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
            {"file": other.source.name, "line": other.start[0], "message": str(other.label)}
            for other in diagnostic.related
        ],
        "fix": fix and ("safe" if fix.safe else "unsafe"),
    }


def deciding_rule(rule: PathRule | None) -> dict[str, object] | None:
    return None if rule is None else {"line": rule.line, "text": rule.text}


def to_json(value: object, indent: int | None = 2) -> str:
    # A lone surrogate, which stands for a byte that is not UTF-8, is not valid in JSON.
    text = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, indent=indent, ensure_ascii=False))
    # Escapes keep the value, and work on any terminal.
    text = re.sub(r"[^\n -~]+", lambda match: json.dumps(match[0])[1:-1], text)
    return text.replace("\x7f", "\\u007f").replace("##[", "##\\u005b") + "\n"
