"""Generating Kakuro: a random layout, whose digits are tuned until the clues alone make a puzzle of the grade."""

from typing import Any, NamedTuple

from gridwright.core.words import dimensions
from gridwright.families.options import checked_sides
from gridwright.families.recipe import Random, Recipe, Shard, UnmetRequest
from gridwright.kakuro.kinds import MAX_SIDE
from gridwright.kakuro.layouts import random_layout
from gridwright.kakuro.puzzle import Kakuro
from gridwright.kakuro.runs import ALL_SERIES
from gridwright.logic.rating import Grade
from gridwright.search.deadline import Deadline

LEAST_SIDE = 3
LONGEST_SIDE = {3: 9, 4: 10}  # by the shorter one
MOST_STUCK_CELLS = 60
CELLS_OF_PATIENCE = 50_000  # in all the tries that may bring nothing
MOST_PATIENCE = 1000
GUESSING = ALL_SERIES + 1  # as a skill


class _Aim(NamedTuple):
    """The skills of a player who solves the puzzle and of one who cannot. Only the rating decides the grade."""

    skill: int
    weaker: int = 0
    stuck: float = 0  # the share of the white cells that the weaker one leaves empty


AIMS = {
    Grade.EASY: _Aim(1),
    Grade.MEDIUM: _Aim(4, 1, 0.4),
    Grade.HARD: _Aim(ALL_SERIES, 4, 0.3),
    Grade.EXPERT: _Aim(GUESSING, ALL_SERIES, 0.2),
    Grade.EXTREME: _Aim(GUESSING, ALL_SERIES, 0.6),
}
RARE_GRADES = {3: list(Grade)[2:], 4: list(Grade)[2:], 5: [Grade.EXTREME]}  # by the longer side
ANY_GRADE = _Aim(ALL_SERIES)


class KakuroRecipe(Recipe):
    def __init__(self, grade: Grade | None, rated: bool, *, size: Any = 10) -> None:
        super().__init__(grade, rated)
        self.shape = height, width = checked_sides(size, LEAST_SIDE, MAX_SIDE)
        if max(self.shape) > LONGEST_SIDE.get(min(self.shape), MAX_SIDE):
            reason = "so narrow a grid needs a block to end its long runs, and that would cut the grid in two"
            raise UnmetRequest(f"{self.description} cannot be made: {reason}")
        self.patience = min(CELLS_OF_PATIENCE // (height * width), MOST_PATIENCE)
        self.rare_grades = RARE_GRADES.get(max(self.shape), ())

    @property
    def description(self) -> str:
        return " ".join(filter(None, [self.grade, dimensions(self.shape), "Kakuro"]))

    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        from gridwright.kakuro.quick.tuner import Tuner

        if (white := random_layout(self.shape, random)) is None:
            return Shard([], tries=1)
        aim, tuner = AIMS[self.grade] if self.grade else ANY_GRADE, Tuner(white, random, deadline)
        if not tuner.ease(aim.skill):
            return Shard([], tries=1)
        if aim.weaker:
            tuner.harden(aim.skill, aim.weaker, min(round(aim.stuck * white.sum()), MOST_STUCK_CELLS))
        return Shard(self.judged(Kakuro.solved_by(tuner.solution), tuner.solution, deadline), tries=1)
