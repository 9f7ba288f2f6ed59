"""Generating arrangements, such as Survo puzzles and magic squares, by emptying the cells of a filled grid."""

import math
from abc import abstractmethod

import numpy as np

from gridwright.core.results import GAVE_UP
from gridwright.core.values import Grid, Mask
from gridwright.families.arrangement import Arrangement
from gridwright.families.family import Family
from gridwright.families.options import span_in_words
from gridwright.families.recipe import Generated, Random, Recipe, Shard, in_time, up_to
from gridwright.families.setting import dig, ladder_within
from gridwright.logic.rating import Grade
from gridwright.logic.ties.reach import reach
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import QUICK_LIMIT

OPEN = range(1)  # as numbers of givens

# A try costs roughly as the square of its cells. These are in those units.
WORK_PER_SHARD = 2500
WORK_OF_PATIENCE = 400_000
MOST_TRIES_PER_SHARD = 20
LEAST_PATIENCE, MOST_PATIENCE = 20, 2000


class DiggingRecipe(Recipe):
    is_tiny = False  # so that the sparse puzzles soon run out, and later shards must keep more givens
    usual_grade = Grade.EXTREME  # as far as digging goes when no grade is asked for

    def __init__(self, grade: Grade | None, rated: bool, shape: tuple[int, int], givens: range | None) -> None:
        super().__init__(grade, rated)
        self.shape, self.givens, work = shape, givens, math.prod(shape) ** 2
        self._tries_per_shard = min(max(WORK_PER_SHARD // work, 1), MOST_TRIES_PER_SHARD)
        self.patience = min(max(WORK_OF_PATIENCE // work, LEAST_PATIENCE), MOST_PATIENCE)

    @abstractmethod
    def random_solution(self, random: Random, deadline: Deadline) -> Grid: ...

    @abstractmethod
    def blank(self, solution: Grid) -> Arrangement:
        """The puzzle that it solves, without any given."""

    @property
    def _with_givens(self) -> str:
        """The end of the description."""
        givens = self.givens
        return f" with {span_in_words(givens[0], givens[-1])} givens" if givens and givens != OPEN else ""

    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        tries = self._tries_per_shard
        return Shard([found for _ in range(tries) for found in self._try(index, random, deadline)], tries)

    def _try(self, index: int, random: Random, deadline: Deadline) -> list[Generated]:
        solution = self.random_solution(random, deadline)
        blank = self.blank(solution)

        def showing(given: Mask) -> Family:
            return blank.with_givens(solution * given.reshape(solution.shape))

        def will_do(given: Mask) -> bool:
            puzzle = showing(given)
            return _is_unique(puzzle, solution, deadline) and self._is_easy_enough(puzzle, deadline)

        order, most = random.permutation(solution.size).tolist(), solution.size - self._fewest_givens(index, random)
        given = np.full(solution.size, self.givens != OPEN)
        is_dug = will_do(given) if self.givens == OPEN else dig(given, order, will_do, most)
        if not is_dug or (self.givens and int(given.sum()) not in self.givens):
            return []
        return self.judged(showing(given), solution, deadline)

    def _fewest_givens(self, index: int, random: Random) -> int:
        allowed = self.givens or range(min(index + 1, math.prod(self.shape)) if self.is_tiny else 1)
        return int(random.integers(allowed.start, allowed.stop))

    def _is_easy_enough(self, puzzle: Family, deadline: Deadline) -> bool:
        hardest = self.grade or self.usual_grade
        if hardest is Grade.EXTREME:
            return True
        if not puzzle.rules.is_arrangement:  # whose whole rating may take long chains
            return reach(puzzle.rules, ladder_within(puzzle.ladder(), hardest), deadline).is_solved
        return in_time(puzzle.rate(deadline.remaining())).grade in up_to(hardest)


def _is_unique(puzzle: Family, solution: Grid, deadline: Deadline) -> bool:
    """False too if that is hard to prove."""
    from gridwright.search.proof import is_plainly_unique

    deadline.check()
    count = puzzle.solve_quickly([puzzle], QUICK_LIMIT)[0][0] if puzzle.quick_key else GAVE_UP
    return is_plainly_unique(puzzle.rules, solution, deadline) if count == GAVE_UP else bool(count == 1)
