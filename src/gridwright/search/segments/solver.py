"""The segment solver from Python."""

from functools import cached_property
from typing import Self

import numpy as np

from gridwright.core.parts import Feature
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.engine import Scope
from gridwright.search.segments.beliefs import Diver
from gridwright.search.segments.geometry import Geometry, geometry_of
from gridwright.search.segments.model import MAX_CELLS, MAX_GROUPS, MOST_NUMBERS, build, start_again
from gridwright.search.segments.search import run

CELLS_PER_SECOND = 1e8  # swept, roughly; a cell counts once for each of its segments
FIRST_RUN, RUN_GROWTH = 2000, 2  # sweeps between restarts
GROWTH_WHEN_SOLVED = 1000  # another solution would soon show, and a proof only loses by restarts
FIRST_RUN_AFTER_DIVE, GROWTH_AFTER_DIVE = 500, 1.005
COUNTED_AT_ONCE = 4096
EASY = 950  # with no more candidates to spare than this, a plain search does better than a dive


class Segments:
    """An engine for rules that have only full groups. It dives at each restart until it has found a solution."""

    scope = Scope(Feature.CANDIDATES | Feature.RESTRICTIONS, MAX_CELLS, MOST_NUMBERS, MAX_GROUPS)

    def __init__(self, rules: Rules, geometry: Geometry) -> None:
        self._state, self._segment_count = build(rules, geometry), len(geometry.tables["crossing"])
        self._givens, self._numbers = rules.givens.ravel(), np.array(rules.numbers)
        self._empty = np.flatnonzero(self._givens == 0)
        self._diving = np.bitwise_count(self._state["start"][0, : len(self._empty)]).sum() > len(self._empty) + EASY
        self._sweep_size = max(self._state["first_segment_cell"][0, self._segment_count], 1)
        self._restarting, self._dives, self._growth = True, 0, RUN_GROWTH
        self._sweeps_left = self._run_length = FIRST_RUN
        self.tally = 0  # since the last restart
        start_again(self._state)

    @classmethod
    def if_suitable(cls, rules: Rules) -> Self | None:
        if not all(map(rules.is_full, rules.groups)) or not cls.scope.covers(rules):
            return None
        geometry = geometry_of(tuple(group.cells for group in rules.groups), rules.size)
        return cls(rules, geometry) if geometry else None

    @property
    def exhausted(self) -> bool:
        return not self._state["busy"][0]

    def advance(self, seconds: float, most: int) -> Grid:
        found = self._search(seconds, most)
        grids = np.tile(self._givens, (len(found), 1))
        grids[:, self._empty] = self._numbers[found]
        return grids

    def count_on(self, seconds: float) -> None:
        self._search(seconds, COUNTED_AT_ONCE)

    def _search(self, seconds: float, most: int) -> Grid:
        """Each solution is the candidates of the empty cells."""
        sweeps = int(seconds * CELLS_PER_SECOND / self._sweep_size) + 1
        found = np.empty((most, len(self._empty)), np.int64)
        while True:
            if self._restarting and self._sweeps_left <= 0:
                self._restart()
            allowed = min(sweeps, self._sweeps_left) if self._restarting else sweeps
            count = run(self._state, allowed, found)
            sweeps, self._sweeps_left = sweeps - allowed, self._sweeps_left - allowed
            if count or self.exhausted or not sweeps:
                break
        if count:
            self._diving, self._growth, self._sweeps_left = False, GROWTH_WHEN_SOLVED, self._run_length
        self.tally += count
        return found[:count]

    def stop_restarting(self) -> None:
        self._restarting = False

    def _restart(self) -> None:
        start_again(self._state)
        self.tally = 0
        if self._diving:
            self._diver.dive(EASY)
            self._sweeps_left = int(FIRST_RUN_AFTER_DIVE * GROWTH_AFTER_DIVE**self._dives)
            self._dives += 1
        else:
            self._sweeps_left = self._run_length = self._growth * self._run_length

    @cached_property
    def _diver(self) -> Diver:
        return Diver(self._state, self._segment_count)
