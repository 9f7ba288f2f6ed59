"""The general solver from Python."""

import functools
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np

from gridwright.core.parts import Feature, Line, WeightedSum
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.kernels.jit import callback
from gridwright.search.bitsets import as_flags
from gridwright.search.engine import ALL_BUT_BAGS, Scope
from gridwright.search.general import leftovers
from gridwright.search.general.bags import prune_bag
from gridwright.search.general.model import BAG, POOLS, RELATION, SERIES, SUM, load
from gridwright.search.general.relations import prune_relation
from gridwright.search.general.search import EVERY, WITNESSES, run
from gridwright.search.general.series import prune_series
from gridwright.search.general.start import link, start
from gridwright.search.general.sums import prune_sum
from gridwright.search.general.tables import as_candidates, set_words
from gridwright.search.incidence import Matrix

WORK_PER_SECOND = 4e8  # roughly
WIDE, WIDE_SLOWDOWN = 256, 8  # with more numbers than this, a unit of work takes that many times as long
PRUNERS = {BAG: prune_bag, SUM: prune_sum, SERIES: prune_series, RELATION: prune_relation}


@functools.cache
def _compiled(role: int, layout: np.dtype[Any]) -> Any:
    """Each on its own, so that a puzzle waits only for those that it needs."""
    return callback(PRUNERS[role], numba.from_dtype(layout))


class General:
    """The engine for every feature, at every size."""

    scope = Scope(ALL_BUT_BAGS | Feature.BAGS)

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self._pool, self.rules, self._size = POOLS[set_words(len(rules.numbers))], rules, rules.size
        self._work_per_second = WORK_PER_SECOND / (WIDE_SLOWDOWN if len(rules.numbers) > WIDE else 1)
        self.state = self._pool.take()
        load(self.state, rules)
        self.scope.require(rules, "the general solver")
        self.state.weights[: rules.size], self.state.bump[0], self.state.seed[0] = 1, 1, seed
        self.start(rules.givens)

    def __del__(self) -> None:
        self._pool.give_back(self.state)

    def start(self, givens: Grid, goal: int = EVERY) -> None:
        """Begin a new search. The weights stay, since failures tend to recur."""
        self.state.goal[0] = goal
        start(self.state.boxed, givens.flatten())
        self._link()

    def add_leftovers(self) -> None:
        """Start again, with the sums that the rule of 45 gives."""
        rules, count = self.rules, len(self.rules.numbers)
        is_small = 1 < count <= leftovers.MOST_NUMBERS and rules.numbers[-1] <= leftovers.LARGEST_NUMBER
        if (rules.lines or rules.weighted_sums) and is_small and rules.size >= count**2:
            leftovers.add_leftovers(self.state.boxed)
            self._link()

    def leftovers(self) -> Iterator[Line | WeightedSum]:
        """Those that were added. They hold for every solution that is not yet found."""
        state = self.state
        for part in range(state.stated_count[0], state.part_count[0]):
            span, total = slice(*state.first_member[part : part + 2]), int(state.values[part])
            cells, weights = state.members[span].tolist(), state.factors[span].tolist()
            yield Line(cells, total) if set(weights) == {1} else WeightedSum(cells, weights, total)

    def _link(self) -> None:
        state = self.state
        if missing := link(state.boxed) & ~state.compiled_roles:
            for role in filter(lambda role: missing >> role & 1, PRUNERS):
                state.pruners[role] = _compiled(role, state.boxed.dtype).address
            state.compiled_roles |= missing

    @property
    def tally(self) -> int:
        return int(self.state.tally[0])

    @property
    def exhausted(self) -> bool:
        return bool(self.state.exhausted[0])

    def advance(self, seconds: float, most: int) -> Grid:
        grids = np.empty((most, self._size), np.int64)
        return grids[: run(self.state.boxed, int(seconds * self._work_per_second), most, grids)]

    def count_on(self, seconds: float) -> None:
        run(self.state.boxed, int(seconds * self._work_per_second), 1 << 62, np.empty((0, self._size), np.int64))

    def want_only(self, wanted: Matrix) -> None:
        self.state.goal[0], self.state.wanted[len(wanted) : self._size] = WITNESSES, 0
        self.state.wanted[: len(wanted)] = as_candidates(wanted)

    def stop_restarting(self) -> None:
        self.state.restarting[0] = False

    def candidates(self) -> Matrix:
        """Entry [cell, k] says whether the cell can hold the k-th number in a solution that is not yet found."""
        state = self.state
        return as_flags((state.root if state.depth[0] else state.candidates)[: self._size], state.number_count[0])
