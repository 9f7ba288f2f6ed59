"""Judging a reply: whether its grid is a solution, and how much credit it earns if it is not."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core import checker
from gridwright.core.errors import GridwrightError
from gridwright.core.replies.grids import answer_cells
from gridwright.core.results import Fault
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, frozen
from gridwright.core.words import dimensions
from gridwright.search.solvable import Solvable


class Judgement:
    """The outcome of `judge`. It is true when the reply holds a solution. Each part is worked out when read."""

    def __init__(
        self, puzzle: Solvable, grid: Grid | None, timeout: float | None, solution: Grid | None = None
    ) -> None:
        """The caller may know the puzzle's only solution."""
        self._solution = solution
        self.grid = grid  # as it was found in the reply, with 0 for an empty cell
        self._puzzle, self._rules, self._timeout = puzzle, puzzle.rules_to_check(), timeout
        self._faults: tuple[Fault, ...] | None = None
        self._valid: bool | None = None
        self._credit: float | None = None

    @property
    def valid(self) -> bool:
        if self._valid is None:
            self._valid = self.grid is not None and not any(checker.faults(self._rules, self.grid))
        return self._valid

    @property
    def faults(self) -> tuple[Fault, ...]:
        if self.grid is None:
            return (Fault(f"the answer has no {dimensions(self._rules.shape)} grid"),)
        if self._faults is None:
            self._faults = () if self._valid else tuple(checker.faults(self._rules, self.grid))
            self._valid = not self._faults
        return self._faults

    @property
    def credit(self) -> float:
        """1 for a solution, and less for any other grid, which is held against a solution."""
        if self._credit is None:
            self._credit = 1.0 if self.valid else self._partial_credit()
        return self._credit

    def _partial_credit(self) -> float:
        grid, rules = self.grid, self._rules
        if grid is None or grid.tobytes() == rules.givens.tobytes():
            return 0.0
        if self._solution is not None:
            return _share_right(grid, self._solution, rules)
        with suppress(GridwrightError):  # as for a square that is too large to solve
            if len(solutions := _two_solutions(self._puzzle, self._timeout)) > 1:
                solutions += self._completions(grid)
            return max([_share_right(grid, solution, rules) for solution in solutions], default=0.0)
        return 0.0

    def _completions(self, grid: Grid) -> tuple[Grid, ...]:
        """A solution with all the numbers that no fault blames, if there is one."""
        kept, rules = grid.copy(), self._rules
        for fault in self.faults:
            for position in fault.cells:
                kept[position] = 0
        givens = frozen(np.where(rules.givens, rules.givens, kept))
        return Solvable(rules.with_clues(givens, rules.candidates)).solve(1, self._timeout).solutions

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return f"<judgement: {'; '.join(map(str, self.faults)) or 'valid'}>"


def _two_solutions(puzzle: Solvable, timeout: float | None) -> tuple[Grid, ...]:
    if puzzle.quick_key:
        counts, grids = puzzle.solve_quickly([puzzle], 2)
        if counts[0] == 1:
            return (grids[0, 0],)
    return _searched(puzzle, timeout)


@lru_cache(maxsize=256)  # a data set has many replies to one puzzle
def _searched(puzzle: Solvable, timeout: float | None) -> tuple[Grid, ...]:
    return puzzle.solve(2, timeout).solutions


def _share_right(grid: Grid, solution: Grid, rules: Rules) -> float:
    """The share of the open cells that are right, less what blind guesses would earn.

    A given or a block that was changed counts as one more open cell, which earns nothing.
    """
    is_open, differs = solution != rules.givens, grid != solution
    open_cells, missed = int(np.count_nonzero(is_open)), grid[is_open & differs].tolist()
    wrong, changed = len(missed) - missed.count(0), int(np.count_nonzero(differs)) - len(missed)
    points = open_cells - len(missed) - wrong / max(len(rules.numbers) - 1, 1)
    return max(points, 0) / (open_cells + changed)


def grid_in(reply: object, rules: Rules, givens: NDArray[Any] | None = None) -> Grid | None:
    """With `givens`, those stand in for the rules' own, so that like puzzles need no rules of their own."""
    cells = answer_cells(text_of(reply), rules, (rules.givens if givens is None else givens).ravel().tolist())
    numbers = memoryview(cells) if isinstance(cells, bytes) else cells
    return np.array(numbers, np.int64).reshape(rules.shape) if cells else None


def text_of(reply: object) -> str:
    """A data set's cell may hold a list, bytes or nothing in place of a text."""
    if isinstance(reply, str):
        return reply
    if isinstance(reply, bytes):
        return reply.decode(errors="replace")
    try:
        return str(reply.tolist() if isinstance(reply, np.ndarray) else reply)
    except (ValueError, RecursionError):  # a number too long to print, or lists nested without end
        return ""
