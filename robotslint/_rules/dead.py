"""Rules that change no verdict."""

from collections.abc import Iterator

from robotslint._diagnostics import NOTE, WARNING
from robotslint._matching.patterns import Rule
from robotslint._matching.policy import Group
from robotslint._proofs.dead import dead_rules
from robotslint._rules.model import File, Finding, Related, Scope, Stage, rule
from robotslint._wording import count, listing, quote


@rule(
    "dead-rule",
    NOTE,
    Stage.LEFTOVERS,
    "Removing the rule changes no verdict.",
    why="""This is proved for every URL and for every crawler that reads the rule, and all rules
    reported can go at once. Rules that are dead for one reason share a finding. It is a warning
    for a Disallow that an Allow wholly overrides, since what it should block is open. `Allow: /`
    and empty rules state an intent and are not reported, nor is a group's last rule.""",
    bad="User-agent: *\nDisallow: /admin/\nDisallow: /admin/users/\n",
    good="User-agent: *\nDisallow: /admin/\n",
    scope=Scope.OWN_BRANCH,
)
def dead_rule(file: File) -> Iterator[Finding]:
    repeated = {rule.line for repeat in file.repeats for rule in (repeat.rule, repeat.earlier)}

    def is_eligible(rule: Rule) -> bool:
        states_intent = rule.allow and rule.matches_everything
        return not (states_intent or rule.line in repeated or file.is_claimed(rule.node.value_span))

    by_cause: dict[tuple[Group, bool, tuple[Rule | None, ...]], list[Rule]] = {}
    for dead, group, causes in dead_rules(file.policy, is_eligible, file.budget):
        by_cause.setdefault((group, dead.allow, causes), []).append(dead)
    for (_, _, causes), rules in by_cause.items():
        yield _finding(rules, [cause for cause in causes if cause])


def _finding(rules: list[Rule], causes: list[Rule]) -> Finding:
    first, *others = rules
    named = listing([quote(cause.text) for cause in causes], 2)
    subject = f"this rule and {count(len(others), 'more', 'more')}" if others else "this rule"
    them = "them" if others else "it"
    is_overridden = bool(causes) and all(cause.allow != first.allow for cause in causes)
    if is_overridden:
        verdict = "blocked" if first.allow else "allowed"
        reason = f"{named} outranks {them}, so the URLs stay {verdict}"
        advice = (
            f"the longer path wins, and Allow wins a tie: narrow the other rule, or delete {them}"
        )
    elif causes:
        reason = f"{named} already decides the same URLs"
        advice = f"delete {them}, or narrow the broader rule if it covers too much"
    else:
        reason = "what no rule blocks is allowed anyway"
        advice = f"delete {them}; an Allow only makes an exception to a Disallow"
    return Finding(
        first.node.value_span,
        f"{subject} {'change' if others else 'changes'} no verdict: {reason}",
        advice,
        WARNING if is_overridden and not first.allow else NOTE,
        related=(
            *(Related(cause.node.value_span, "this rule decides") for cause in causes[:2]),
            *(Related(other.node.value_span, "changes nothing either") for other in others),
        ),
    )
