"""Generating magic squares to fill in."""

from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, named_choice
from gridwright.core.words import dimensions
from gridwright.families.digging import OPEN, DiggingRecipe
from gridwright.families.options import checked_givens, checked_numbers, checked_sides
from gridwright.families.recipe import Random, UnmetRequest, up_to
from gridwright.logic.rating import Grade
from gridwright.magic.construction import magic_square
from gridwright.magic.kinds import TYPES
from gridwright.magic.puzzle import Magic
from gridwright.search.deadline import Deadline

LEAST_ORDER, MOST_ORDER = 3, 7
LARGEST_MOST_PERFECT = 8
LARGEST_ANNEALED_PANDIAGONAL = 4  # larger ones are too rare to be found by swapping
SEEDS = 1 << 63


class MagicRecipe(DiggingRecipe):
    def __init__(
        self,
        grade: Grade | None,
        rated: bool,
        *,
        size: Any = 4,
        givens: Any = None,
        type: str = "magic",
        numbers: Any = None,
        sum: int | None = None,
    ) -> None:
        most = LARGEST_MOST_PERFECT if named_choice(type, TYPES, "the type") == "most-perfect" else MOST_ORDER
        order, width = shape = checked_sides(size, LEAST_ORDER, most)
        if order != width:
            raise InvalidInput(f"a magic square cannot be {dimensions(shape)}")
        super().__init__(grade, rated, shape, None if givens is None else checked_givens(givens, order**2))
        self._blank = Magic(order, type=type, numbers=None if numbers is None else checked_numbers(numbers), sum=sum)
        self.is_tiny = order == LEAST_ORDER
        if self._blank.magic_sum is None or order > MOST_ORDER:  # with the fewest givens, these take long to rate
            self.usual_grade = Grade.HARD
        if self.is_tiny and numbers is None:
            self.grades = up_to(Grade.MEDIUM if type == "magic" else Grade.EASY)
        self.rare_grades = [Grade.EXTREME] * (order == 4 and type in ("associative", "most-perfect"))
        if reason := self._blank.obstacle():
            raise UnmetRequest(reason)
        if self.givens == OPEN:
            raise UnmetRequest("a square needs givens: without them, its reflection is a second solution")

    @property
    def description(self) -> str:
        words = [self.grade, dimensions(self.shape), self._blank.type, "squares"]
        return " ".join(filter(None, words)) + self._with_givens

    def random_solution(self, random: Random, deadline: Deadline) -> Grid:
        blank, seed = self._blank, int(random.integers(SEEDS))
        if not blank.is_evenly_spaced:
            return self._searched(seed, deadline)
        if blank.type == "most-perfect" or (blank.type == "pandiagonal" and blank.order > LARGEST_ANNEALED_PANDIAGONAL):
            return np.array(blank.numbers)[magic_square(blank.order, blank.type, seed) - 1]
        from gridwright.search.annealing import Annealing
        from gridwright.search.schedule import TURN

        annealing = Annealing(blank.rules, seed)
        while not len(found := annealing.advance(TURN, 1)):
            deadline.check()
        return found.reshape(self.shape)

    def _searched(self, seed: int, deadline: Deadline) -> Grid:
        """Other numbers may make no square at all, which only a full search can tell."""
        from gridwright.search.general.searcher import Searcher

        if (found := Searcher(self._blank.rules, seed, deadline).any_solution()) is None:
            raise UnmetRequest("these numbers make no such square")
        return found.reshape(self.shape)

    def blank(self, solution: Grid) -> Magic:
        return self._blank
