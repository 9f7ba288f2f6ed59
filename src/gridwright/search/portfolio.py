"""Choosing a solver. The engines that suit a puzzle take turns, and the first to finish its search settles it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.annealing import Annealing
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Engine
from gridwright.search.general.solver import General
from gridwright.search.implied import with_implied_lines
from gridwright.search.join.solver import Join
from gridwright.search.segments.solver import Segments

# Turns are measured in work, not by the clock, so every run finds the same solutions in the same order.
TURN = 0.01  # seconds of work, roughly
JOIN_HEAD_START, SEGMENTS_HEAD_START = 10, 300  # turns
BEFORE_LEARNING = 0.4  # seconds of work
BEFORE_LEARNING_PER_CANDIDATE = 25e-6  # a large model is slow to hand over, so it waits longer
FIRST_LEARNING = 4.0  # seconds
LEARNING_AFTER_SEGMENTS = 60.0  # what is left is then mostly a long proof, which cannot be resumed

SMALL_GRID = 81  # cells
SPARSE = 0.3  # with a smaller share of its cells given, a grid usually has solutions everywhere

FEW = 20  # with more solutions than this, the job is to list them and not to find them
PLENTY = 1000  # an engine that has found this many goes on alone
CELLS_PER_BATCH = 1 << 16


Turn = tuple[Engine, float]  # and its seconds


def search(rules: Rules, deadline: Deadline, known: Iterable[Grid] = ()) -> Iterator[Grid]:
    """Every solution once, in batches of flat grids, starting with the known ones. Raises TimedOut.

    The rules must have no plain obstacle.
    """
    portfolio = _Portfolio(rules, deadline)
    for grid in known:
        yield portfolio.unseen(grid.reshape(1, -1))
    yield from portfolio.batches()


class _Portfolio:
    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        self._rules, self._deadline = rules, deadline
        self._seen: set[bytes] = set()
        self._found = Counter[Engine]()

    def batches(self) -> Iterator[Grid]:
        for engine, seconds in self._turns():
            batch = engine.advance(seconds, min(max(self._found[engine], 1), PLENTY))
            self._found[engine] += len(batch)
            yield self.unseen(batch)
            if engine.exhausted:
                return
            if isinstance(engine, General | Join | Segments) and self._found[engine] >= PLENTY:
                yield from self._finish_alone(engine)
                return
            self._deadline.check()

    def _turns(self) -> Iterator[Turn]:
        """Each engine is made, and so compiled, only when the ones before it were not enough."""
        rules, engines = self._rules, list[Engine]()
        segments = Segments.if_suitable(rules) if _is_large_and_tight(rules) else None
        if specialist := segments or Join.if_suitable(rules):
            engines.append(specialist)
            yield from self._until_stuck(specialist, TURN, SEGMENTS_HEAD_START if segments else JOIN_HEAD_START)
        general = General(rules)
        yield from self._until_stuck(general, TURN, most_found=FEW)
        if (tighter := with_implied_lines(rules)) is not rules:
            general = General(tighter)
            yield from self._until_stuck(general, TURN)
        engines.append(general)
        if rules.is_arrangement and Annealing.scope.covers(rules):
            engines.insert(0, Annealing(rules))
        if not specialist and self._found[general] < FEW and (latecomer := Segments.if_suitable(rules)):
            engines.insert(0, latecomer)

        own_seconds = BEFORE_LEARNING + BEFORE_LEARNING_PER_CANDIDATE * general.candidates().sum()
        learning, learning_seconds = None, LEARNING_AFTER_SEGMENTS if segments else FIRST_LEARNING
        while True:
            for _ in range(math.ceil(own_seconds / TURN / len(engines))):
                yield from ((engine, TURN) for engine in engines)
            if len(self._seen) < FEW:
                from gridwright.search.learning import Learning

                learning = learning or Learning(tighter, general.candidates(), self._seen, self._deadline)
                yield from self._until_stuck(learning, learning_seconds, most_found=FEW)
            own_seconds, learning_seconds = learning_seconds, 2 * learning_seconds

    def _until_stuck(self, engine: Engine, seconds: float, turns: int = 1, most_found: int = PLENTY) -> Iterator[Turn]:
        """Turns for one engine, until that many have brought nothing."""
        while turns and self._found[engine] < most_found:
            before = self._found[engine]
            yield engine, seconds
            turns -= self._found[engine] == before

    def _finish_alone(self, engine: General | Join | Segments) -> Iterator[Grid]:
        """Without restarts an engine repeats nothing, so its solutions need not be remembered."""
        engine.stop_restarting()
        while not engine.exhausted:
            self._deadline.check()
            batch = engine.advance(TURN, CELLS_PER_BATCH // self._rules.size)
            keys = _keys(batch)
            yield batch if self._seen.isdisjoint(keys) else batch[[key not in self._seen for key in keys]]

    def unseen(self, batch: Grid) -> Grid:
        places = {key: index for index, key in enumerate(_keys(batch)) if key not in self._seen}
        self._seen.update(places)
        return batch[list(places.values())]


def _is_large_and_tight(rules: Rules) -> bool:
    return bool(rules.size > SMALL_GRID and np.count_nonzero(rules.givens) >= SPARSE * rules.size)


def _keys(batch: Grid) -> list[bytes]:
    return cast(list[bytes], batch.view(f"V{batch.shape[1] * batch.itemsize}").ravel().tolist())
