"""A template as the plain files that it can become."""

from collections.abc import Callable
from itertools import islice

from robotslint._errors import TooLarge
from robotslint._limits import TEMPLATE_CHARACTERS, TEMPLATE_VARIANTS
from robotslint._matching.ruleset import RuleSet
from robotslint._source import Source
from robotslint._syntax import Line
from robotslint._templates.branches import count_ways, covering_ways, every_way, nest
from robotslint._templates.extremes import Case, cases, extremes
from robotslint._templates.tags import Tag
from robotslint._templates.variant import Variant


class Template:
    def __init__(self, source: Source, tags: list[Tag]) -> None:
        self.source = source
        self.root = nest(source, tags)
        most = max(1, min(TEMPLATE_VARIANTS, TEMPLATE_CHARACTERS // len(source.text)))
        # Otherwise each branch is still read, but not in every combination.
        self.is_exhaustive = count_ways(self.root, most) <= most
        if self.is_exhaustive:
            ways = every_way([self.root])
        else:
            ways = list(islice(covering_ways(self.root), most + 1))
        if len(ways) > most:
            raise TooLarge(
                f"{source.name} has more branches than fit in the limit of {TEMPLATE_VARIANTS} "
                f"variants and {TEMPLATE_CHARACTERS:,} characters; check the built file"
            )
        self.variants = [Variant(source, pieces) for pieces in ways]
        self._extremes: dict[Case, tuple[RuleSet, ...]] = {}

    def possible_rules(self, agent: str, strict: bool) -> tuple[RuleSet, ...]:
        found: list[RuleSet] = []
        for variant in self.variants:
            listed = cases(variant, agent, strict)
            if not listed or not self.is_exhaustive:
                return ()
            for case in listed:
                if case not in self._extremes:
                    self._extremes[case] = extremes(case, self._relocator(variant))
                found += self._extremes[case]
        return tuple(found)

    def _relocator(self, variant: Variant) -> Callable[[Line], Line]:
        """Gives a variant's line the number that it has in the template."""
        return lambda line: line._replace(
            number=self.source.position(variant.original(line.key_span).start)[0]
        )
