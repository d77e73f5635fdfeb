"""Running rules on a template: only what its literal text makes certain is kept."""

from collections import Counter
from collections.abc import Iterator

from robotslint._core.diagnostics import Edit, Fix
from robotslint._core.source import Span
from robotslint._inputs.templates.branches import Branch
from robotslint._inputs.templates.template import Template
from robotslint._inputs.templates.variant import PLACEHOLDER, Variant
from robotslint._lint.model import File, Finding, LintRule, Scope, Stage

_ON_THE_SOURCE = (Stage.CONTENT, Stage.FILE, Stage.ASSERTIONS, Stage.COMMENTS)
# Offsets in the template that make findings in two variants the same one.
_Key = tuple[int, ...]


class TemplateRunner:
    def __init__(self, file: File, template: Template) -> None:
        self._file = file
        self._template = template
        self._files = [
            file.reading(variant.policy, variant.original) for variant in template.variants
        ]

    def run(self, rule: LintRule) -> list[Finding]:
        """The findings that appear whenever one of the branches in their scope is taken."""
        if rule.stage in _ON_THE_SOURCE:
            return list(rule.check(self._file))
        template = self._template
        if rule.stage >= Stage.GROUPS and not template.is_exhaustive:
            return []
        elsewhere: dict[Span, Finding] = {}
        found: dict[_Key, Finding] = {}
        seen_in: dict[_Key, set[Variant]] = {}
        branches: dict[_Key, set[Branch]] = {}
        for variant, file in zip(template.variants, self._files, strict=True):
            if rule.stage > Stage.GROUPS and (variant.unknown_lines or variant.unknown_values):
                continue
            for finding in rule.check(file):
                if finding.source:
                    elsewhere[finding.span] = finding
                elif _is_literal(rule, finding, variant):
                    key = _key(rule, finding, variant)
                    if key not in found:
                        found[key] = self._in_template(rule, finding, variant)
                    seen_in.setdefault(key, set()).add(variant)
                    branches.setdefault(key, set()).update(_scope(rule, finding, variant))
        if rule.scope is Scope.EVERYWHERE:
            return [*elsewhere.values(), *self._in_production(found, seen_in)]
        taken = Counter(branch for variant in template.variants for branch in variant.branches)
        return [*elsewhere.values()] + [
            finding
            for key, finding in found.items()
            if len(seen_in[key]) == len(template.variants)
            or any(
                sum(branch in variant.branches for variant in seen_in[key]) == taken[branch]
                for branch in branches[key]
            )
        ]

    def _in_production(
        self, found: dict[_Key, Finding], seen_in: dict[_Key, set[Variant]]
    ) -> list[Finding]:
        """The findings in production, if it gets one whichever way the other conditions go."""
        production = set(self._template.production_variants)
        keys = [key for key in found if seen_in[key] & production]
        is_certain = production <= {variant for key in keys for variant in seen_in[key]}
        return [found[key] for key in keys] if is_certain else []

    def _in_template(self, rule: LintRule, finding: Finding, variant: Variant) -> Finding:
        original = variant.original
        is_about_one_line = rule.stage < Stage.GROUPS
        return finding._replace(
            span=original(finding.span),
            related=tuple(other._replace(span=original(other.span)) for other in finding.related),
            suppresses=finding.suppresses and tuple(map(original, finding.suppresses)),
            consequences=tuple(map(original, finding.consequences)),
            fix=self._fix(finding.fix, variant) if finding.fix and is_about_one_line else None,
        )

    def _fix(self, fix: Fix, variant: Variant) -> Fix | None:
        """The fix, if it touches only literal text. Nothing about a template can be proved safe."""
        edits = []
        for start, end, text in fix.edits:
            span = variant.original(Span(start, end))
            literal = self._template.source.text[span.start : span.end]
            if literal != variant.source.text[start:end] or PLACEHOLDER in text:
                return None
            edits.append(Edit(*span, text))
        return Fix(fix.title, tuple(edits), safe=False)


def _spans(finding: Finding) -> list[Span]:
    return [finding.span, *(other.span for other in finding.related)]


def _key(rule: LintRule, finding: Finding, variant: Variant) -> _Key:
    spans = _spans(finding) if rule.scope is Scope.OWN_BRANCH else [finding.span]
    return tuple(variant.original(span).start for span in spans)


def _scope(rule: LintRule, finding: Finding, variant: Variant) -> Iterator[Branch]:
    if rule.scope is Scope.OWN_BRANCH:
        yield variant.branch_at(finding.span.start)
    elif rule.scope is Scope.ANY_BRANCH:
        for span in _spans(finding):
            if rule.stage < Stage.GROUPS:
                yield from variant.branches_on(variant.line_at(span.start))
            else:
                # Not a branch that merely ends here, such as a loop that ran no round.
                yield from map(variant.branch_at, (span.start, max(span.start, span.end - 1)))


def _is_literal(rule: LintRule, finding: Finding, variant: Variant) -> bool:
    """Whether a finding stands whatever the placeholders hold."""
    spans = [finding.evidence or finding.span, *_spans(finding)[1:]]
    if any(map(variant.contains_placeholder, spans)):
        return False
    if rule.stage >= Stage.GROUPS:
        return max(span.start for span in spans) < variant.groups_known_until
    return PLACEHOLDER not in variant.line_at(finding.span.start).key
