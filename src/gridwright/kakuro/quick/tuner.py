"""The tuning of digits, from Python."""

from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid, Mask
from gridwright.families.recipe import Random
from gridwright.kakuro.quick.state import LAYOUT, as_table
from gridwright.kakuro.quick.tuning import anneal, begin
from gridwright.kakuro.runs import ALL_SERIES, DIGITS, runs_in
from gridwright.kernels.structs import allocate, fill
from gridwright.search.deadline import Deadline

LEAST_PATIENCE, CELLS_PER_PATIENCE = 8, 25  # how many windows in a row may bring no gain


class _Pace(NamedTuple):
    steps: int  # in one window, and that many more for each that has just brought no gain
    heat: float


EASING, HARDENING = _Pace(200, 10.0), _Pace(30, 2.0)


class Tuner:
    """One layout's digits. A skill is the most series that a player tries in a run; above ALL_SERIES, guesses too."""

    def __init__(self, white: Mask, random: Random, deadline: Deadline) -> None:
        self._white, self._random, self._deadline, self._boxed = white, random, deadline, allocate(LAYOUT)
        digits = white * (np.indices(white.shape).sum(axis=0) % len(DIGITS) + 1)
        seed = random.integers(1 << 63)
        fill(self._boxed, width=white.shape[1], digits=digits.ravel(), seed=seed)
        begin(self._boxed, as_table(runs_in(digits)), white.size)
        self._digits = self._boxed["digits"][0, : white.size]

    @property
    def solution(self) -> Grid:
        return self._digits.astype(np.int64).reshape(self._white.shape)

    def ease(self, skill: int) -> bool:
        """Change the digits until a player of this skill solves the puzzle, which proves it unique. False if not."""
        fill(self._boxed, skills=[min(skill, ALL_SERIES), 0])
        return self._reach(0, EASING)

    def harden(self, skill: int, weaker: int, cells: int) -> None:
        """Change them further, until only that player solves it, and the weaker one leaves so many cells empty."""
        fill(self._boxed, skills=[skill, weaker])
        self._reach(-cells, HARDENING)

    def _reach(self, goal: int, pace: _Pace) -> bool:
        boxed, white, failures = self._boxed, self._white.ravel(), 0
        candidates, cost = boxed["candidates"][0, : white.size], anneal(boxed, 0, 0, goal, pace.heat)
        while cost > goal and failures < LEAST_PATIENCE + white.size // CELLS_PER_PATIENCE:
            self._deadline.check()
            is_empty, before = candidates & candidates - 1 > 0, self._digits.copy()
            middle = self._random.choice(np.flatnonzero(is_empty if cost > 0 else white & ~is_empty))
            new_cost = anneal(boxed, middle, pace.steps * (1 + failures), goal, pace.heat)
            failures = 0 if new_cost < cost else failures + 1
            if new_cost > cost:
                self._digits[:] = before
                new_cost = anneal(boxed, 0, 0, goal, pace.heat)
            cost = new_cost
        return cost <= goal
