"""Generating magic squares to fill in."""

from typing import Any

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, named_choice
from gridwright.core.words import dimensions
from gridwright.families.digging import OPEN, DiggingRecipe
from gridwright.families.recipe import Random, UnmetRequest, checked_givens, checked_sides, up_to
from gridwright.logic.rating import Grade
from gridwright.magic.construction import magic_square
from gridwright.magic.existence import why_impossible
from gridwright.magic.kinds import TYPES
from gridwright.magic.puzzle import Magic
from gridwright.search.deadline import Deadline

LEAST_ORDER, MOST_ORDER = 3, 7
LARGEST_ANNEALED_PANDIAGONAL = 4  # larger ones are too rare to be found by swapping
SEEDS = 1 << 63


class MagicRecipe(DiggingRecipe):
    def __init__(
        self, grade: Grade | None, rated: bool, *, size: Any = 4, givens: Any = None, type: str = "magic"
    ) -> None:
        order, width = shape = checked_sides(size, LEAST_ORDER, MOST_ORDER)
        if order != width:
            raise InvalidInput(f"a magic square cannot be {dimensions(shape)}")
        super().__init__(grade, rated, shape, None if givens is None else checked_givens(givens, order**2))
        self._blank = Magic(order, type=named_choice(type, TYPES, "the type"))
        self.is_tiny = order == LEAST_ORDER
        if self.is_tiny:
            self.grades = up_to(Grade.MEDIUM if type == "magic" else Grade.EASY)
        self.rare_grades = [Grade.EXTREME] * ((order, type) == (4, "associative"))
        if reason := why_impossible(order, type):
            raise UnmetRequest(reason)
        if self.givens == OPEN:
            raise UnmetRequest("a square needs givens: without them, its reflection is a second solution")

    @property
    def description(self) -> str:
        words = [self.grade, dimensions(self.shape), self._blank.type, "squares"]
        return " ".join(filter(None, words)) + self._with_givens

    def random_solution(self, random: Random, deadline: Deadline) -> Grid:
        from gridwright.search.annealing import Annealing
        from gridwright.search.schedule import TURN

        blank, seed = self._blank, int(random.integers(SEEDS))
        if blank.type == "pandiagonal" and blank.order > LARGEST_ANNEALED_PANDIAGONAL:
            return magic_square(blank.order, blank.type, seed)
        annealing = Annealing(blank.rules, seed)
        while not len(found := annealing.advance(TURN, 1)):
            deadline.check()
        return found.reshape(self.shape)

    def blank(self, solution: Grid) -> Magic:
        return self._blank
