"""Ignore comments that have nothing to ignore."""

from collections.abc import Iterator

from robotslint._diagnostics import WARNING
from robotslint._rules import all_rules
from robotslint._rules.model import File, Finding, Stage, rule
from robotslint._wording import quote, suggestion


@rule(
    "unused-ignore",
    WARNING,
    Stage.COMMENTS,
    "An ignore comment silences nothing, or names no rule.",
    why="""A stale comment would hide the next real mistake on its line. A comment for a rule that
    did not run, because it is off or needs `--site` or an expect file, is left alone.""",
    bad="User-agent: *\nDisallow: /admin/ # robotslint: ignore[site-blocked]\n",
    good="User-agent: *\nDisallow: / # robotslint: ignore[site-blocked]\n",
)
def unused_ignore(file: File) -> Iterator[Finding]:
    for ignore in file.ignores.all:
        name, span = ignore
        if not name:
            yield Finding(
                span,
                "this comment names no rule, so it silences nothing",
                "name the rule in brackets, as in # robotslint: ignore[duplicate-rule]",
            )
        elif name not in all_rules():
            yield Finding(
                span,
                f"{quote(name)} is not a rule, so this silences nothing",
                'write a name that "robotslint rule" lists' + suggestion(name, all_rules()),
            )
        elif ignore not in file.ignores.used and _has_run(file, name):
            yield Finding(
                span,
                f"there is no {name} finding for this comment to silence",
                "delete it, or move it to the line of the finding or the line above",
            )


def _has_run(file: File, name: str) -> bool:
    lacks_input = {Stage.SITE: file.site is None, Stage.ASSERTIONS: file.outcomes is None}
    return name in file.rules_run and not lacks_input.get(all_rules()[name].stage)
