"""What `--fix` did, or would do."""

from robotslint._core.messages import Message, Plural, sentences
from robotslint._core.wording import escape
from robotslint._editing.fixer import Fixed
from robotslint._reports.changes import change_lines


def fixes_as_text(name: str, fixed: Fixed, is_applied: bool) -> str:
    if is_applied:
        action = Plural(
            "Applied {count} fix to {file}.",
            "Applied {count} fixes to {file}.",
            fixed.fixes,
            file=escape(name),
        )
    else:
        action = Plural(
            "Would apply {count} fix to {file}.",
            "Would apply {count} fixes to {file}.",
            fixed.fixes,
            file=escape(name),
        )
    if fixed.changes is None:
        effect = Message("It is a template, so verdicts were not compared.")
    else:
        effect = (
            Message("These verdicts change:") if fixed.changes else Message("No verdict changes.")
        )
    lines = [line for change in fixed.changes or () for line in change_lines(change)]
    return "\n".join([str(sentences(action, effect)), *lines]) + "\n\n"
