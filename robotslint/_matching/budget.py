"""The bound on a search."""

from robotslint._errors import NotProved
from robotslint._limits import PROOF_STEPS


class Budget:
    """Steps left for one file. A step is about the work of testing one short pattern."""

    def __init__(self) -> None:
        self.left = PROOF_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise NotProved(
                f"could not be proved within the budget of {PROOF_STEPS:,} steps; "
                "patterns with many * cost the most"
            )
