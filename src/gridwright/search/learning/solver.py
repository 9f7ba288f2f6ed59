"""The learning solver from Python."""

import functools
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from gridwright.core.errors import TooLarge
from gridwright.core.parts import Feature
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.deadline import Deadline
from gridwright.search.engine import ALL_BUT_BAGS, Scope
from gridwright.search.incidence import Matrix
from gridwright.search.learning.encoding import Encoding
from gridwright.search.learning.search import REFUTED, SOLVED, run
from gridwright.search.learning.state import IS_TRUE, LAYOUT, State

WORK_PER_SECOND = 3e8  # roughly


@functools.cache
def _run() -> Callable[[int], int]:
    return LAYOUT.entry_point(run)


class Learning:
    """An engine for every feature. It finds only solutions that are not known, and none if it has no room."""

    scope = Scope(ALL_BUT_BAGS | Feature.BAGS)

    def __init__(
        self, rules: Rules, candidates: Matrix, known: set[bytes], deadline: Deadline, expects_one: bool = False
    ) -> None:
        """The candidates must already heed the givens, the marks and the restrictions.

        If it `expects_one` solution, it searches as in a proof even before it has that one.
        """
        self.scope.require(rules, "the learning solver")
        self._size, self._numbers, self._cells = rules.size, np.array(rules.numbers), sorted(rules.open_cells)
        self._known, self._excluded = known, set[bytes]()  # the caller keeps adding to the former
        self._wanted: Matrix | None = None
        self._state: State | None = None
        self.exhausted, self._expects_one = False, expects_one
        with suppress(TooLarge):
            encoding = Encoding(rules, candidates, deadline)
            self._state, self._holds = State(encoding), np.array(encoding.holds)[self._cells]
            self._has_sums = bool(encoding.budgets)

    def want_only(self, wanted: Matrix) -> None:
        if self._state and (self._wanted is None or (self._wanted != wanted).any()):
            self._wanted = wanted
            self._require(self._holds[wanted[self._cells]])

    def advance(self, seconds: float, most: int) -> Grid:
        """It stops at its first solution."""
        for key in sorted(self._known - self._excluded):
            self._exclude(np.frombuffer(key, np.int64))
        if not self._state:
            return np.empty((0, self._size), np.int64)
        fields = self._state.fields
        fields["work_left"][...] = int(seconds * WORK_PER_SECOND) + 1
        # Where there are only groups, the other engines are quick to find a second solution if there is one.
        is_one = len(self._excluded) == 1 if self._excluded else self._expects_one
        fields["is_proving"][...] = is_one and self._wanted is None and not self._has_sums
        outcome = _run()(self._state.address)
        self.exhausted, grids = outcome == REFUTED, np.zeros((int(outcome == SOLVED), self._size), np.int64)
        for grid in grids:
            grid[self._cells] = self._numbers[(fields["values"][self._holds] == IS_TRUE).argmax(axis=1)]
            self._exclude(grid)
        return grids

    def _exclude(self, grid: Grid) -> None:
        self._excluded.add(grid.tobytes())
        if self._state:
            self._require(self._holds[grid[self._cells, None] == self._numbers] ^ 1)

    def _require(self, literals: Grid) -> None:
        """One of them must be true."""
        if self._state and not self._state.add_clauses([np.unique(literals).tolist()]):
            self._state = None
