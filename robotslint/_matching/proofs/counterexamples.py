"""Whether all URLs of a glob get one verdict."""

from robotslint._matching.budget import Budget
from robotslint._matching.patterns import END, PathRule, allows
from robotslint._matching.proofs.globs import EVERY_URL, example, sample_urls
from robotslint._matching.ruleset import RuleSet


def counterexample(glob: str, allowed: bool, rules: RuleSet, budget: Budget) -> str | None:
    """A URL path of the glob that does not get the verdict, or None if there is none."""
    if "*" not in glob:
        return None if allows(rules.deciding(glob)) == allowed else glob.removesuffix(END)
    for sample in sample_urls(glob, rules, not allowed, budget):
        if allows(rules.deciding(sample, budget)) != allowed:
            return example(sample, lambda path: allows(rules.deciding(path, budget)) != allowed)
    return None


def total_block(rules: RuleSet, budget: Budget) -> PathRule | None:
    """The rule that blocks the site, if no URL at all is allowed."""
    rule = rules.deciding(EVERY_URL)
    if allows(rule) or counterexample(EVERY_URL, False, rules, budget):
        return None
    return rule
