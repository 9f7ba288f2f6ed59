"""What a Sudoku must be like, and how far its grids are dug."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.families.recipe import Random
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade
from gridwright.logic.technique import Technique
from gridwright.sudoku.generator.orbits import Orbits
from gridwright.sudoku.puzzle import Sudoku

Mask = NDArray[np.bool_]
Band = tuple[float, float]  # the lowest and highest rating that will do

ANY_RATING = (0.0, math.inf)
EASY_SHARE = (0.40, 0.46)  # of the cells are given in an easy puzzle, as in a newspaper
SPARSE = 20  # digging leaves so few givens in one classic puzzle of 30,000
NEWSPAPER_SIZE = 9  # beyond it, random regions are too hard to fill, and forcing chains too slow to rate
TINY = 5  # up to this size minimal puzzles are too few, so later shards stop digging ever sooner
SHARDS_PER_EXTRA_GIVEN = 40


def band_of(grade: Grade | None) -> Band:
    if grade is None:
        return ANY_RATING
    easier = [ceiling for ceiling in CEILINGS.values() if ceiling < CEILINGS.get(grade, math.inf)]
    return round(easier[-1] + 0.1, 1) if easier else 0.0, CEILINGS.get(grade, math.inf)


@dataclass(frozen=True)
class Request:
    blank: Sudoku  # it has the size, boxes, diagonals and windows; a killer's has a cage too
    jigsaw: bool
    killer: bool
    orbits: Orbits
    givens: range | None
    minimal: bool
    grade: Grade | None
    band: Band  # of the grade and the ER together
    needed: tuple[Technique, ...]  # one of these must be on the teaching path
    rated: bool

    @property
    def size(self) -> int:
        return self.blank.layout.size

    @property
    def is_sparse(self) -> bool:
        """Whether to walk down to a classic puzzle's givens. A walk would break any symmetry."""
        return bool(self.givens and self.givens[-1] <= SPARSE and self.orbits.sizes.max() == 1)

    @cached_property
    def needed_ladder(self) -> Ladder:
        """The teaching ladder up to the needed techniques. Unless a rating is asked for, it must solve the puzzle."""
        ladder = self.blank.ladder()
        if self.band != ANY_RATING:
            return ladder
        allowed = ladder.techniques[: ladder.techniques.index(self.needed[-1]) + 1]
        return ladder.where(lambda technique: technique in allowed)

    @property
    def is_sifted_in_bulk(self) -> bool:
        """Whether compiled code can tell by itself which grids need the techniques."""
        ladder = self.needed_ladder
        return self.blank.is_classic and ladder.compiled_start.techniques == ladder.techniques

    def floors(self, index: int, count: int, random: Random) -> NDArray[np.intp]:
        """For that many grids of the shard with this index, the number of givens at which to stop digging."""
        cells, least, most = self.size**2, 0, 0
        if self.minimal:
            return np.zeros(count, np.intp)
        if self.givens:
            least, most = self.givens[0], self.givens[-1]
        elif self.size <= TINY and not self.killer:
            most = min(cells // 3 + index // SHARDS_PER_EXTRA_GIVEN, cells - 1)
        elif self.band[1] <= CEILINGS[Grade.EASY] and not self.killer:
            least, most = (round(share * cells) for share in EASY_SHARE)
        return random.integers(least, most + 1, count)

    def has_right_count(self, grids: NDArray[Any]) -> Mask:
        """Which of the flat grids have as many givens as are wanted, and an empty cell."""
        counts, wanted = np.count_nonzero(grids, axis=-1), self.givens or range(self.size**2)
        return np.asarray((counts >= wanted.start) & (counts < wanted.stop))
