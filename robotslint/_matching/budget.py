"""The bound on a search."""

from robotslint._core.errors import NotProved
from robotslint._core.limits import PROOF_STEPS
from robotslint._core.messages import Message


class Budget:
    """Steps left for one file. A step is about the work of testing one short pattern."""

    def __init__(self) -> None:
        self.left = PROOF_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise NotProved(
                Message(
                    "The answer could not be proved within the budget of {steps:,} steps. Paths "
                    "with many * take the most steps.",
                    steps=PROOF_STEPS,
                )
            )
