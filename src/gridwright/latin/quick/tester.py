"""Trying sets of clues with the quick solver, held to the skill of some player."""

from collections.abc import Sequence

import numpy as np

from gridwright.core.values import Grid, Mask
from gridwright.families.recipe import Random
from gridwright.latin.quick import search
from gridwright.latin.quick.solver import per_thread
from gridwright.latin.skills import Skill

NO_CLUES = np.zeros(0, np.int64)


class QuickTester:
    """It draws a random Latin square, and holds clues that this obeys. Any later solving on its thread spoils it."""

    def __init__(self, size: int, random: Random) -> None:
        self._boxed, self._found = per_thread.boxed, np.zeros((2, size * size), np.int64)
        blank, seed = np.zeros((size, size), np.int64), np.uint64(random.integers(1 << 63))
        blank.flags.writeable = False  # like any puzzle's givens, so that the kernel is compiled only once
        search.solve(self._boxed, NO_CLUES, blank, seed, self._found[:1])
        rows, columns = random.random((2, size)).argsort()
        self.solution: Grid = self._found[0].reshape(size, size)[rows[:, None], columns]
        self._boxed["solution"][0, : size * size] = self.solution.ravel()

    def offer(self, clues: Sequence[int], kept: int = 0) -> bool:
        """These follow the first so many of those on offer. False if there is no room."""
        return search.replace_clues(self._boxed, kept, np.array(clues, np.int64))

    def solves(self, skill: Skill, shown: Mask) -> bool:
        return search.solves(self._boxed, shown, *skill, self._found)
