"""Running rules on a template: only what its literal text makes certain is kept."""

from collections import Counter

from robotslint._diagnostics import Edit, Fix
from robotslint._rules.model import File, Finding, LintRule, Stage
from robotslint._source import Span
from robotslint._templates.branches import Branch
from robotslint._templates.template import Template
from robotslint._templates.variant import PLACEHOLDER, Variant

_ON_THE_SOURCE = (Stage.CONTENT, Stage.FILE, Stage.ASSERTIONS, Stage.COMMENTS)


class TemplateRunner:
    def __init__(self, file: File, template: Template) -> None:
        self._file = file
        self._template = template
        self._files = [
            file.reading(variant.policy, variant.original) for variant in template.variants
        ]

    def run(self, rule: LintRule) -> list[Finding]:
        """The findings that appear whenever one of the branches that they touch is taken."""
        if rule.stage in _ON_THE_SOURCE:
            return list(rule.check(self._file))
        template = self._template
        if rule.stage >= Stage.GROUPS and not template.is_exhaustive:
            return []
        elsewhere: dict[Span, Finding] = {}
        found: dict[int, Finding] = {}
        seen_in: dict[int, set[Variant]] = {}
        branches: dict[int, set[Branch]] = {}
        for variant, file in zip(template.variants, self._files, strict=True):
            if rule.stage > Stage.GROUPS and (variant.open_lines or variant.open_values):
                continue
            for finding in rule.check(file):
                if finding.source:
                    elsewhere[finding.span] = finding
                elif _is_literal(rule, finding, variant):
                    key = variant.original(finding.span).start
                    if key not in found:
                        found[key] = self._in_template(rule, finding, variant)
                    seen_in.setdefault(key, set()).add(variant)
                    touched = branches.setdefault(key, {template.root})
                    if not rule.only_outside_branches:
                        for span in (finding.span, *(other.span for other in finding.related)):
                            touched |= variant.branches_on(variant.line_at(span.start))
        taken = Counter(branch for variant in template.variants for branch in variant.branches)
        return [*elsewhere.values()] + [
            finding
            for key, finding in found.items()
            if any(
                sum(branch in variant.branches for variant in seen_in[key]) == taken[branch]
                for branch in branches[key]
            )
        ]

    def _in_template(self, rule: LintRule, finding: Finding, variant: Variant) -> Finding:
        original = variant.original
        is_about_one_line = rule.stage < Stage.GROUPS
        return finding._replace(
            span=original(finding.span),
            related=tuple(other._replace(span=original(other.span)) for other in finding.related),
            claims=finding.claims and tuple(map(original, finding.claims)),
            explains=tuple(map(original, finding.explains)),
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


def _is_literal(rule: LintRule, finding: Finding, variant: Variant) -> bool:
    """Whether a finding stands whatever the placeholders hold."""
    spans = [finding.evidence or finding.span, *(other.span for other in finding.related)]
    if any(map(variant.holds_placeholder, spans)):
        return False
    if rule.stage >= Stage.GROUPS:
        return max(span.start for span in spans) < variant.groups_known_until
    return PLACEHOLDER not in variant.line_at(finding.span.start).key
