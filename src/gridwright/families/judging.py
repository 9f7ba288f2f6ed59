"""Judging a reply: whether its grid is a solution, and how much credit it earns if it is not."""

from contextlib import suppress
from functools import cached_property, lru_cache

import numpy as np

from gridwright.core import checker
from gridwright.core.errors import GridwrightError
from gridwright.core.replies.grids import answer_in
from gridwright.core.results import Fault
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, frozen
from gridwright.core.words import dimensions
from gridwright.search.solvable import Solvable


class Judgement:
    """The outcome of `judge`. It is true when the reply holds a solution."""

    def __init__(self, puzzle: Solvable, grid: Grid | None, timeout: float | None) -> None:
        self.grid = grid  # as it was found in the reply, with 0 for an empty cell
        self._puzzle, self._rules, self._timeout = puzzle, puzzle.rules_to_check(), timeout
        if grid is None:
            self.faults: tuple[Fault, ...] = (Fault(f"the answer has no {dimensions(self._rules.shape)} grid"),)
        else:
            self.faults = tuple(checker.faults(self._rules, grid))
        self.valid = not self.faults

    @cached_property
    def credit(self) -> float:
        """1 for a solution. Any other grid is held against a solution, which is sought only when this is read."""
        grid, rules = self.grid, self._rules
        if self.valid or grid is None or not np.count_nonzero(grid[rules.givens == 0]):
            return float(self.valid)
        with suppress(GridwrightError):  # as for a square that is too large to solve
            solve = _two_solutions.__wrapped__ if self._puzzle.quick_key else _two_solutions
            if len(solutions := solve(self._puzzle, self._timeout)) > 1:
                solutions += self._completions(grid)
            return max([_credit(grid, solution, rules) for solution in solutions], default=0.0)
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


@lru_cache(maxsize=256)  # a data set has many replies to one puzzle
def _two_solutions(puzzle: Solvable, timeout: float | None) -> tuple[Grid, ...]:
    return puzzle.solve(2, timeout).solutions


def _credit(grid: Grid, solution: Grid, rules: Rules) -> float:
    """The share of the open cells that are right, less what blind guesses would earn.

    A given or a block that was changed counts as one more open cell, which earns nothing.
    """
    is_open, differs = solution != rules.givens, grid != solution
    missed = is_open & differs
    open_cells, not_right, wrong = map(np.count_nonzero, (is_open, missed, grid[missed]))
    points = open_cells - not_right - wrong / max(len(rules.numbers) - 1, 1)
    return float(max(points, 0) / np.count_nonzero(is_open | differs))


def grid_in(reply: object, rules: Rules) -> Grid | None:
    cells = answer_in(text_of(reply), rules)
    return frozen(np.array(cells, np.int64).reshape(rules.shape)) if cells else None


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
