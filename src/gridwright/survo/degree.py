"""Our estimate of Seppo Mustonen's degree of difficulty, MD: how many mutations the swapping method needs.

He published neither his order of swaps nor his size of mutation, so the count is ours, brought to his scale.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gridwright.kernels.pool import stop_if_abandoned

if TYPE_CHECKING:
    from gridwright.survo.puzzle import Survo

SOLVES = 64  # he took 1,000; with these, chance moves the figure by about an eighth
SEED = 0
MOST_PAIRS = 100_000_000  # looked at in each lane, in all its solves together; a hard puzzle gets fewer solves
SLICES = 20
SCALE = 3.8  # the median ratio of his published figures to our counts
STAR_CEILINGS = (30, 150, 600, 1500)


@dataclass(frozen=True)
class Degree:
    """It is worked out when first asked for, since it takes far longer than the rest of a rating."""

    puzzle: "Survo"

    @cached_property
    def _tally(self) -> tuple[int, int]:
        """The mutations, and the solves that they were spent on."""
        from gridwright.survo.swap_start import first_state, first_table
        from gridwright.survo.swaps import solve_again

        empty = np.argwhere(self.puzzle.givens == 0)
        if len(empty) < 2:
            return 0, SOLVES
        boxed, solves = first_state(self.puzzle, first_table(self.puzzle), empty, SEED), -1
        for _ in range(SLICES):
            stop_if_abandoned()
            solves = solve_again(boxed, MOST_PAIRS // SLICES // (len(empty) * (len(empty) - 1) // 2), solves, SOLVES)
            if solves >= SOLVES:
                break
        return int(boxed[0]["mutations"]), solves

    @property
    def md(self) -> int:
        mutations, solves = self._tally
        return round(SCALE * mutations / max(solves, 1))

    @property
    def is_lower_bound(self) -> bool:
        return self._tally[1] < 1

    @property
    def stars(self) -> int:
        return 1 + sum(self.md > ceiling for ceiling in STAR_CEILINGS)
