"""The sliced solver from Python: restarts, and workers that share one search."""

import math
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Grid
from gridwright.kernels.bits import WORD
from gridwright.kernels.pool import ordered_map
from gridwright.kernels.slices import LANES
from gridwright.search.engine import ALL_BUT_BAGS, Scope
from gridwright.search.general.solver import General
from gridwright.search.incidence import Matrix
from gridwright.search.sliced.building import build
from gridwright.search.sliced.model import CLASSES, MAX_CELLS, MAX_SETS, MODEL, MOST_NUMBERS, WORKER
from gridwright.search.sliced.search import HEADER, Stack, run
from gridwright.search.states import Pool, State

COST_PER_SECOND = 1.8e9  # roughly
COST_PER_LITERAL = 20  # in a round, besides the sweeps
FIRST_RUN, RUN_GROWTH = 40, 4  # rounds between restarts
WELL_ON = 0.1  # with this share of the tree done, a restart would lose more than it gains
FIRST_WEIGHT = 12
WORKERS, ALONE = 2, 0.004  # after that many seconds of work
SHORT_STACK = LANES // 2

_models, _workers = Pool(MODEL), Pool(WORKER)


class _Worker:
    def __init__(self, model: State, weights: NDArray[np.float64]) -> None:
        state = self.state = _workers.take()
        self._model, choices = model, np.arange(CLASSES * model.set_count[0])
        choices = choices[(choices < CLASSES * model.cell_count[0]) | (choices % CLASSES == 0)]
        state.choice_count[0] = len(choices)
        state.weights[: len(weights)], state.ranking[: len(choices)] = weights, choices
        state.failures[: model.set_count[0]] = state.failures[MAX_SETS : MAX_SETS + model.diagram_count[0]] = 0
        state.rounds[0] = state.deaths[0] = state.is_picky[0] = 0
        self._stack = np.empty((4 * LANES, HEADER + math.ceil(model.literal_count[0] / WORD)), np.uint64)
        self.clear()

    def __del__(self) -> None:
        _workers.give_back(self.state)

    def clear(self) -> None:
        state = self.state
        state.busy[:] = state.guessing[:] = state.height[0] = state.tally[0] = state.progress[0] = 0

    @property
    def waiting(self) -> Stack:
        return self._stack[: self.state.height[0]]

    @waiting.setter
    def waiting(self, branches: Stack) -> None:
        if len(branches) + 2 * LANES > len(self._stack):
            self._stack = np.empty((2 * len(branches) + 4 * LANES, branches.shape[1]), np.uint64)
        self._stack[: len(branches)], self.state.height[0] = branches, len(branches)

    @property
    def is_idle(self) -> bool:
        return not self.state.height[0] and not self.state.busy.any()

    def work(self, rounds: int, most: int, room: int) -> Grid:
        grids, found = np.empty((room, self._model.grid_size[0]), np.int64), 0
        end = self.state.rounds[0] + rounds
        while True:
            found += run(self._model.boxed, self.state.boxed, self._stack, rounds, most - found, grids[found:])
            rounds = end - self.state.rounds[0]
            if not rounds or found >= most or self.is_idle:
                return grids[:found]
            self.waiting = self.waiting  # which makes the stack taller


class Sliced:
    """An engine for long searches. The work is split in the same way on any number of threads."""

    scope = Scope(ALL_BUT_BAGS, MAX_CELLS, MOST_NUMBERS)

    def __init__(self, model: State, general: General, threads: int) -> None:
        self._model, self._threads, self._earlier = model, threads, int(general.state.root_tally[0])
        places = model.place[: model.literal_count[0]]
        weights = general.state.weights[places] / np.bincount(places)[places]
        self._crew = [_Worker(model, FIRST_WEIGHT / weights.mean() * weights)]
        self._round_seconds = (model.cost[0] + COST_PER_LITERAL * model.literal_count[0]) / COST_PER_SECOND
        self._restarting, self._seconds = True, 0.0
        self._run_length = self._rounds_left = FIRST_RUN
        self._root = general.state.root[: model.grid_size[0], 0].copy()
        self._solved = np.flatnonzero((np.bitwise_count(self._root) == 1) & (model.grid[: len(self._root)] != 0))
        self._wanted: Matrix | None = None
        self._restart()

    def __del__(self) -> None:
        _models.give_back(self._model)

    @classmethod
    def if_suitable(cls, general: General, threads: int = 1) -> Self | None:
        """It searches what the general solver, which must have had a turn, has not ruled out or found for good."""
        if not cls.scope.covers(general.rules):
            return None
        if (model := _models.take()).is_new:
            model.generation[0] = model.slot_generation[:] = 0
        if build(model.boxed, general.state.boxed):
            return cls(model, general, threads)
        _models.give_back(model)
        return None

    @property
    def exhausted(self) -> bool:
        return all(worker.is_idle for worker in self._crew)

    @property
    def tally(self) -> int:
        return self._earlier + sum(int(worker.state.tally[0]) for worker in self._crew)

    def advance(self, seconds: float, most: int) -> Grid:
        return self._work(seconds, most, most + LANES)

    def count_on(self, seconds: float) -> None:
        self._work(seconds, 1 << 62, 0)

    def stop_restarting(self) -> None:
        self._restarting = False

    def want_only(self, wanted: Matrix) -> None:
        wanted = np.pad(wanted, ((0, len(self._root) - len(wanted)), (0, 0)))  # for the helpers
        is_any_solution_wanted = wanted[self._solved, np.bitwise_count(self._root[self._solved] - 1)].any()
        self._wanted = None if is_any_solution_wanted else wanted

    def _tell_wanted(self, wanted: Matrix) -> None:
        count = self._model.literal_count[0]
        for worker in self._crew:
            worker.state.is_picky[0] = True
            worker.state.wanted[:count] = wanted[self._model.place[:count], self._model.candidate[:count]]

    def _work(self, seconds: float, most: int, room: int) -> Grid:
        if self._restarting and self._rounds_left <= 0:
            self._rounds_left = self._run_length = RUN_GROWTH * self._run_length
            if sum(worker.state.progress[0] for worker in self._crew) < WELL_ON:
                self._restart()
        if self._seconds > ALONE:
            self._share_out()
        if self._wanted is not None:
            self._tell_wanted(self._wanted)
        rounds = int(seconds / self._round_seconds) + 1
        rounds = min(rounds, self._rounds_left) if self._restarting else rounds
        self._rounds_left, self._seconds = self._rounds_left - rounds, self._seconds + rounds * self._round_seconds
        threads = min(self._threads, len(self._crew))
        return np.concatenate([*ordered_map(lambda worker: worker.work(rounds, most, room), self._crew, threads)])

    def _restart(self) -> None:
        for worker in self._crew:
            worker.clear()
        root = np.full((1, self._crew[0].waiting.shape[1]), ~np.uint64(0))
        root[0, :HEADER] = 0
        self._crew[0].waiting, self._rounds_left = root, self._run_length

    def _share_out(self) -> None:
        """All learn from each other's failures, and one that is short of work takes every other waiting branch."""
        count = self._model.literal_count[0]
        weights = np.mean([worker.state.weights[:count] for worker in self._crew], axis=0)
        self._crew += [_Worker(self._model, weights) for _ in range(WORKERS - len(self._crew))]
        for worker in self._crew:
            worker.state.weights[:count] = weights
            if len(worker.waiting) < SHORT_STACK:
                richest = max(self._crew, key=lambda other: len(other.waiting))
                if richest is not worker:
                    worker.waiting = np.concatenate([richest.waiting[1::2], worker.waiting])
                    richest.waiting = richest.waiting[::2]
