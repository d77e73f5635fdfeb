"""A template as the plain files that it can become."""

from collections.abc import Callable
from itertools import islice

from robotslint._core.errors import TooLarge
from robotslint._core.limits import TEMPLATE_CHARACTERS, TEMPLATE_VARIANTS
from robotslint._core.messages import Message
from robotslint._core.source import Source
from robotslint._inputs.templates.bounds import Case, bounds, cases
from robotslint._inputs.templates.branches import (
    count_combinations,
    covering_combinations,
    every_combination,
    nest,
)
from robotslint._inputs.templates.tags import Tag
from robotslint._inputs.templates.variant import Variant
from robotslint._matching.ruleset import RuleSet
from robotslint._syntax.tree import Line


class Template:
    def __init__(self, source: Source, tags: list[Tag]) -> None:
        self.source = source
        self.root = nest(source, tags)
        most = max(1, min(TEMPLATE_VARIANTS, TEMPLATE_CHARACTERS // len(source.text)))
        # Otherwise each branch is still read, but not in every combination.
        self.is_exhaustive = count_combinations(self.root, most) <= most
        if self.is_exhaustive:
            branch_combinations = every_combination([self.root])
        else:
            branch_combinations = list(islice(covering_combinations(self.root), most + 1))
        if len(branch_combinations) > most:
            raise TooLarge(
                Message(
                    "{file} has more branches than fit in the limit of {variants} versions and "
                    "{characters:,} characters. Check the built file instead.",
                    file=source.name,
                    variants=TEMPLATE_VARIANTS,
                    characters=TEMPLATE_CHARACTERS,
                )
            )
        self.variants = [Variant(source, pieces) for pieces in branch_combinations]
        self._bounds: dict[Case, tuple[RuleSet, ...]] = {}

    def possible_rules(self, agent: str, strict: bool) -> tuple[RuleSet, ...]:
        found: list[RuleSet] = []
        for variant in self.variants:
            listed = cases(variant, agent, strict)
            if not listed or not self.is_exhaustive:
                return ()
            for case in listed:
                if case not in self._bounds:
                    self._bounds[case] = bounds(case, self._relocator(variant))
                found += self._bounds[case]
        return tuple(found)

    def _relocator(self, variant: Variant) -> Callable[[Line], Line]:
        """Gives a variant's line the number that it has in the template."""
        return lambda line: line._replace(
            number=self.source.position(variant.original(line.key_span).start)[0]
        )
