"""Many questions about one set of rules, as when clues are dug out of a solution. The state is built only once."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.core.rules import Rules
from gridwright.core.values import Grid, Mask
from gridwright.search.deadline import Deadline
from gridwright.search.general.search import EVERY, WANTED
from gridwright.search.general.solver import WORK_PER_SECOND, General
from gridwright.search.general.tables import as_candidates

WORK_PER_SLICE = 3_000_000


class Searcher:
    """Grids are flat, and each question brings its own givens. Effort is counted in work, so it is repeatable.

    A search that returns None either proved that there is nothing to find, and is then `exhausted`, or ran out of work.
    """

    def __init__(self, rules: Rules, seed: int, deadline: Deadline) -> None:
        self._rules, self._engine, self._deadline = rules, General(rules, seed), deadline
        self._state, self._solution = self._engine.state, b""

    @property
    def exhausted(self) -> bool:
        return self._engine.exhausted

    def switch(self, constraints: Sequence[bool] | Mask) -> None:
        """From now on only some of `rules.constraints` hold: there is one flag for each."""
        self._state.switched_on[: len(self._owners)] = np.append(constraints, True)[self._owners]

    @cached_property
    def _owners(self) -> NDArray[np.intp]:
        return np.array(self._rules.owner_indices(), np.intp)

    def forget(self) -> None:
        """Later searches take no notice of where earlier ones failed."""
        self._state.weights[: self._rules.size], self._state.bump[0] = 1, 1

    def any_solution(self, work: float = math.inf) -> Grid | None:
        """A random one."""
        self._engine.start(self._rules.givens, EVERY)
        return self._search(work)

    def other_solution(self, solution: Grid, given: Mask, work: float = math.inf) -> Grid | None:
        """One that keeps the given cells of this solution, and differs from it elsewhere. It tends to be close."""
        own = self._prefer(solution)
        self._state.wanted[: len(own)] = ~own
        self._engine.start(solution * given, WANTED)
        return self._search(work)

    def is_unique(self, solution: Grid, given: Mask, work: float = math.inf) -> bool:
        """Whether, within that work, the given cells are proved to leave no other solution."""
        return self.other_solution(solution, given, work) is None and self.exhausted

    def is_forced(self, solution: Grid, given: Mask, cell: int, work: float = math.inf) -> bool:
        """Whether, within that work, the given cells are proved to force this other cell."""
        start = self._state.start[cell]
        before = start.copy()
        start &= ~self._prefer(solution)[cell]
        self._engine.start(solution * given, EVERY)
        start[:] = before
        return self._search(work) is None and self.exhausted

    def _prefer(self, solution: Grid) -> NDArray[np.uint64]:
        """Returns each cell's number as a set. A block counts as holding the first."""
        own: NDArray[np.uint64] = self._state.preferred[: len(solution)]
        if (key := solution.tobytes()) != self._solution:
            numbers = np.array(self._rules.numbers)
            own[:], self._solution = as_candidates(np.maximum(solution, numbers[0])[:, None] == numbers), key
        return own

    def _search(self, work: float) -> Grid | None:
        while work > 0 and not self.exhausted:
            self._deadline.check()
            for found in self._engine.advance(min(work, WORK_PER_SLICE) / WORK_PER_SECOND, 1):
                return np.asarray(found)
            work -= WORK_PER_SLICE
        return None
