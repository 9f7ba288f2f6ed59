"""Generating Survo puzzles: by digging or, for open ones of the smaller shapes, by bounds and walking."""

import math
from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, flag
from gridwright.core.words import counted, dimensions, listed
from gridwright.families.digging import OPEN, DiggingRecipe
from gridwright.families.options import checked_givens, checked_numbers, checked_sides
from gridwright.families.recipe import Random, Shard, UnmetRequest, up_to
from gridwright.logic.rating import Grade
from gridwright.search.deadline import Deadline
from gridwright.survo.puzzle import MAX_CELLS, Survo

# By the shorter side. Beyond these the lists of series outgrow memory, and no solver here can settle an open puzzle.
LONGEST_OPEN_SIDE = {1: MAX_CELLS, 2: 20, 3: 13, 4: 9, 5: 8, 6: 6}

# Likewise, the open shapes that walking suits, and those of which it finds every puzzle in a moment.
LONGEST_WALKED_SIDE = {1: 10, 2: 10, 3: 8, 4: 6, 5: 5}
LONGEST_LISTED_SIDE = {1: 10, 2: 7, 3: 5, 4: 4}
LISTED_SHARDS = 256
TRIES_PER_SHARD = 20
WALKING_PATIENCE = 5000

# By the shape, shorter side first, and whether the puzzle is open. A tiny one is always easy.
HARDEST_GRADE = {((2, 4), True): Grade.HARD, ((3, 3), True): Grade.EXPERT}
RARE_GRADES = {
    ((2, 4), False): (Grade.EXPERT, Grade.EXTREME),
    ((5, 5), True): (Grade.EASY,),
    ((6, 6), True): (Grade.MEDIUM, Grade.HARD, Grade.EXPERT),
}

DIGITS = range(1, 10)
MOST_TINY_CELLS = 6
LEAST_NOISE, MOST_NOISE = 0.01, 3.0  # how far a table strays from one that rises with its rows' and columns' weights


class SurvoRecipe(DiggingRecipe):
    def __init__(
        self,
        grade: Grade | None,
        rated: bool,
        *,
        size: Any = 4,
        givens: Any = None,
        open: bool = False,
        numbers: Any = None,
        repeats: bool = False,
    ) -> None:
        shape = checked_sides(size, 1, MAX_CELLS)
        cells = math.prod(shape)
        if cells > MAX_CELLS:
            raise TooLarge(f"a {dimensions(shape)} table has {cells:,} cells; the limit is {MAX_CELLS}")
        wanted = None if givens is None else checked_givens(givens, cells)
        if flag(open, "open") and wanted not in (None, OPEN):
            raise InvalidInput("an open puzzle has no givens; leave out one of the two options")
        super().__init__(grade, rated, shape, OPEN if open else wanted)
        self._repeats, is_usual = flag(repeats, "repeats"), numbers is None and not repeats
        self._numbers = np.array(
            (DIGITS if repeats else range(1, cells + 1)) if numbers is None else checked_numbers(numbers)
        )
        if not repeats and len(self._numbers) != cells:
            needs = f"a {dimensions(shape)} table needs {counted(cells, 'number')}, not {len(self._numbers)}"
            raise InvalidInput(f"{needs}; add the option repeats to draw from them at random")
        if self.givens == OPEN and not self._is_within(LONGEST_OPEN_SIDE):
            largest = listed(dimensions(sides) for sides in LONGEST_OPEN_SIDE.items() if sides[0] > 1)
            raise UnmetRequest(f"{self.description} are out of reach: the largest that can be solved are {largest}")
        self.is_tiny = cells <= MOST_TINY_CELLS or 1 in shape
        sort = (min(shape), max(shape)), self.givens == OPEN
        if is_usual:
            self.grades = up_to(Grade.EASY if self.is_tiny else HARDEST_GRADE.get(sort, Grade.EXTREME))
            self.rare_grades = RARE_GRADES.get(sort, ())
        self._walks = is_usual and self.givens == OPEN and self._is_within(LONGEST_WALKED_SIDE)
        if self._walks:
            self.patience = WALKING_PATIENCE
            self.shard_count = LISTED_SHARDS if self._is_within(LONGEST_LISTED_SIDE) else None

    def _is_within(self, longest_side: dict[int, int]) -> bool:
        return max(self.shape) <= longest_side.get(min(self.shape), 0)

    @property
    def description(self) -> str:
        words = [self.grade, "open" * (self.givens == OPEN), dimensions(self.shape), "Survo puzzles"]
        return " ".join(filter(None, words)) + self._with_givens

    def random_solution(self, random: Random, deadline: Deadline) -> Grid:
        """Few givens need sums that say more, and so less noise. With none, no other table has the same sums."""
        cells = math.prod(self.shape)
        numbers = np.sort(random.choice(self._numbers, cells)) if self._repeats else self._numbers
        if self.givens is None:
            return numbers[random.permutation(cells)].reshape(self.shape)
        noise = 0 if self.givens == OPEN else LEAST_NOISE * (MOST_NOISE / LEAST_NOISE) ** random.random()
        weights = np.add.outer(*map(random.random, self.shape)) + random.normal(0, noise, self.shape)
        table: Grid = numbers[weights.argsort(axis=None).argsort()].reshape(self.shape)
        return table

    def blank(self, solution: Grid) -> Survo:
        return Survo(solution.sum(axis=1).tolist(), solution.sum(axis=0).tolist(), numbers=solution.ravel())

    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        if not self._walks:
            return super().shard(index, random, deadline)
        from gridwright.survo.open.sampling import every_solution, some_solutions

        upright = max(self.shape), min(self.shape)
        if self.shard_count:
            tables = list(random.permutation(every_solution(upright, deadline)[index :: self.shard_count]))
        else:
            tables = [table for _ in range(TRIES_PER_SHARD) for table in some_solutions(upright, random, deadline)]
        solutions = (self._shuffled(table, random) for table in tables)
        finds = [found for each in solutions for found in self.judged(self.blank(each), each, deadline)]
        return Shard(finds, TRIES_PER_SHARD)

    def _shuffled(self, table: Grid, random: Random) -> Grid:
        """In the shape that was asked for, and with its sums in no order."""
        shuffled = table[np.ix_(*map(random.permutation, table.shape))]
        return shuffled if shuffled.shape == self.shape else shuffled.T
