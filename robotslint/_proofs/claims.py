"""Whether all URLs of a shape get one verdict."""

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import END, Rule, allows
from robotslint._matching.ruleset import RuleSet
from robotslint._proofs.shapes import EVERY_URL, example, witnesses


def counterexample(shape: str, allowed: bool, rules: RuleSet, budget: Budget) -> str | None:
    """A URL path of the shape that does not get the verdict, or None if there is none."""
    if "*" not in shape:
        return None if allows(rules.deciding(shape)) == allowed else shape.removesuffix(END)
    for witness in witnesses(shape, rules, not allowed, budget):
        if allows(rules.deciding(witness, budget)) != allowed:
            return example(witness, lambda path: allows(rules.deciding(path, budget)) != allowed)
    return None


def total_block(rules: RuleSet, budget: Budget) -> Rule | None:
    """The rule that blocks the site, if no URL at all is allowed."""
    rule = rules.deciding(EVERY_URL)
    if allows(rule) or counterexample(EVERY_URL, False, rules, budget):
        return None
    return rule
