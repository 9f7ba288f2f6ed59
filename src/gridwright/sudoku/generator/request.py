"""What a Sudoku must be like, and how far its grids are dug."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.types.pairs import Negative
from gridwright.core.values import Mask
from gridwright.families.recipe import Random
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade
from gridwright.logic.technique import Technique, Tier
from gridwright.sudoku.generator.orbits import Orbits
from gridwright.sudoku.layout import Layout, empty_rules
from gridwright.sudoku.puzzle import Sudoku

Band = tuple[float, float]  # the lowest and highest rating that will do

ANY_RATING = (0.0, math.inf)
EASY_SHARE = (0.40, 0.46)  # of the cells are given in an easy puzzle, as in a newspaper
FEW_GIVENS = 0.1  # of the cells
SPARSE = 20  # digging leaves so few givens in one classic puzzle of 30,000
NEWSPAPER_SIZE = 9  # beyond it, random regions are too hard to fill, and forcing chains too slow to rate
TINY = 5  # up to this size minimal puzzles are too few, so later shards stop digging ever sooner
SHARDS_PER_EXTRA_GIVEN = 40


def ratings_of(grade: Grade | None) -> Band:
    if grade is None:
        return ANY_RATING
    easier = [ceiling for ceiling in CEILINGS.values() if ceiling < CEILINGS.get(grade, math.inf)]
    return round(easier[-1] + 0.1, 1) if easier else 0.0, CEILINGS.get(grade, math.inf)


@dataclass(frozen=True, eq=False)
class Request:
    blank: Sudoku  # it has the size, boxes, diagonals and windows; a killer's has a cage too
    jigsaw: bool
    killer: bool
    types: tuple[type[Constraint], ...]
    orbits: Orbits
    givens: range | None
    minimal: bool
    grade: Grade | None
    band: Band  # of the grade and the ER together
    needed: Mapping[str, Technique]  # by their names; one of them must be on the teaching path
    rated: bool

    @property
    def size(self) -> int:
        return self.blank.layout.size

    @property
    def is_sparse(self) -> bool:
        """Whether to walk down to a classic puzzle's givens. A walk would break any symmetry."""
        return bool(self.givens and self.givens[-1] <= SPARSE and self.orbits.sizes.max() == 1)

    @property
    def is_drawn(self) -> bool:
        """Whether the puzzle has constraints or cages."""
        return bool(self.types or self.killer)

    @cached_property
    def is_proved_by_logic(self) -> bool:
        """Whether the player's ladder stands in for a search, which is slow when there are few givens."""
        return self.is_drawn and not any(technique.needs_uniqueness for technique in self.needed.values())

    @property
    def most_givens(self) -> int:
        return self.givens[-1] if self.givens else self.size**2 - 1

    @property
    def wants_few_givens(self) -> bool:
        """So that the constraints must do nearly all the work."""
        return self.givens[-1] <= FEW_GIVENS * self.size**2 if self.givens else self.minimal

    @property
    def must_defeat_the_player(self) -> bool:
        """Whether to seek a puzzle that an expert cannot solve. That is quicker than following extreme techniques."""
        return self.grade is Grade.EXTREME and self.is_drawn and not self.needed

    @cached_property
    def all_marked(self) -> tuple[type[Constraint], ...]:
        """The types that are drawn wherever they hold, since their negative is asked for too."""
        return tuple(kind for kind in self.types if kind in Negative.marks and Negative in self.types)

    def global_rules(self, layout: Layout) -> tuple[Constraint, ...]:
        """Those that a full grid must obey from the start."""
        frame = empty_rules(layout).frame
        kinds = (kind for kind in self.types if kind.is_global and not (kind is Negative and self.all_marked))
        return tuple(kind.of(frame, usual) for kind in kinds for usual in kind.usual(frame))

    @cached_property
    def needed_ladder(self) -> Ladder:
        return self.up_to_needed(self.blank.ladder())

    @property
    def needs_expert(self) -> bool:
        """The expert techniques, which are slow, count only if nothing else is asked for."""
        return bool(self.needed) and all(each.tier is not Tier.COMMON for each in self.needed.values())

    def up_to_needed(self, ladder: Ladder) -> Ladder:
        """Unless a rating is asked for, the rungs up to the needed techniques must solve the puzzle."""
        ladder = ladder if self.needs_expert else ladder.common
        if self.band != ANY_RATING:
            return ladder
        last = max((rung for rung, each in enumerate(ladder.techniques, 1) if each.name in self.needed), default=0)
        return ladder.where(set(ladder.techniques[:last]).__contains__)

    @property
    def is_sifted_in_bulk(self) -> bool:
        """Whether compiled code can tell by itself which grids need the techniques."""
        ladder = self.needed_ladder
        return self.blank.is_classic and not self.types and ladder.compiled_start.techniques == ladder.techniques

    def floors(self, index: int, count: int, random: Random) -> NDArray[np.intp]:
        """For that many grids of the shard with this index, the number of givens at which to stop digging."""
        cells, least, most = self.size**2, 0, 0
        if self.minimal:
            return np.zeros(count, np.intp)
        if self.givens:
            least, most = self.givens[0], self.givens[-1]
        elif self.size <= TINY and not self.is_drawn:
            most = min(cells // 3 + index // SHARDS_PER_EXTRA_GIVEN, cells - 1)
        elif self.band[1] <= CEILINGS[Grade.EASY] and not self.is_drawn:
            least, most = (round(share * cells) for share in EASY_SHARE)
        return random.integers(least, most + 1, count)

    def has_right_count(self, grids: NDArray[Any]) -> Mask:
        """Which of the flat grids have as many givens as are wanted, and an empty cell."""
        counts, wanted = np.count_nonzero(grids, axis=-1), self.givens or range(self.size**2)
        return np.asarray((counts >= wanted.start) & (counts < wanted.stop))
