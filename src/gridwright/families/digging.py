"""Generating arrangements, such as Survo puzzles and magic squares, by emptying the cells of a filled grid."""

import bisect
import math
from abc import abstractmethod
from collections.abc import Callable

from gridwright.core.results import GAVE_UP
from gridwright.core.values import Grid
from gridwright.families.arrangement import Arrangement
from gridwright.families.family import Family
from gridwright.families.recipe import Generated, Random, Recipe, Shard, in_time, span_in_words, up_to
from gridwright.logic.rating import Grade
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import QUICK_LIMIT

OPEN = range(1)  # as numbers of givens
MOST_REFUSALS = 50  # in a row; a large grid is then left as it is

# A try costs roughly as the square of its cells. These are in those units.
WORK_PER_SHARD = 2500
WORK_OF_PATIENCE = 400_000
MOST_TRIES_PER_SHARD = 20
LEAST_PATIENCE, MOST_PATIENCE = 20, 2000


class DiggingRecipe(Recipe):
    is_tiny = False  # so that the sparse puzzles soon run out, and later shards must keep more givens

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

        def without(cells: list[int]) -> Family:
            givens = solution.copy()
            givens.flat[cells] = 0
            return blank.with_givens(givens)

        def will_do(cells: list[int]) -> bool:
            puzzle = without(cells)
            return _is_unique(puzzle, solution, deadline) and self._is_easy_enough(puzzle, deadline)

        order, most = random.permutation(solution.size).tolist(), solution.size - self._fewest_givens(index, random)
        emptied = (order if will_do(order) else []) if self.givens == OPEN else _dug(order, most, will_do)
        if not emptied or (self.givens and solution.size - len(emptied) not in self.givens):
            return []
        return self.judged(without(emptied), solution, deadline)

    def _fewest_givens(self, index: int, random: Random) -> int:
        allowed = self.givens or range(min(index + 1, math.prod(self.shape)) if self.is_tiny else 1)
        return int(random.integers(allowed.start, allowed.stop))

    def _is_easy_enough(self, puzzle: Family, deadline: Deadline) -> bool:
        if self.grade is None or self.grade is Grade.EXTREME:
            return True
        return in_time(puzzle.rate(deadline.remaining())).grade in up_to(self.grade)


def _is_unique(puzzle: Family, solution: Grid, deadline: Deadline) -> bool:
    """False too if that is hard to prove."""
    from gridwright.search.proof import is_plainly_unique

    deadline.check()
    count = puzzle.solve_quickly([puzzle], QUICK_LIMIT)[0][0] if puzzle.quick_key else GAVE_UP
    return is_plainly_unique(puzzle.rules, solution, deadline) if count == GAVE_UP else bool(count == 1)


def _dug(order: list[int], most: int, will_do: Callable[[list[int]], bool]) -> list[int]:
    """Up to `most` cells, taken in this order where they will do. The first that will not is found by halving."""
    emptied = order[: bisect.bisect(range(1, most + 1), False, key=lambda count: not will_do(order[:count]))]
    refusals = 0
    for cell in order[len(emptied) + 1 :]:
        if len(emptied) == most or refusals == MOST_REFUSALS:
            break
        emptied, refusals = ([*emptied, cell], 0) if will_do([*emptied, cell]) else (emptied, refusals + 1)
    return emptied
