"""Choosing a solver: which of the engines that suit a puzzle take turns, and for how long.

Turns are measured in work, not by the clock, so every run finds the same solutions in the same order.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from gridwright.core.rules import Rules
from gridwright.search.annealing import Annealing
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Engine
from gridwright.search.general.solver import General
from gridwright.search.implied import with_implied_lines
from gridwright.search.join.solver import Join
from gridwright.search.segments.solver import Segments
from gridwright.search.sliced.solver import Sliced

TURN = 0.01  # seconds of work, roughly
BEFORE_LEFTOVERS, BEFORE_SLICING = 0.0001, 0.002  # most published puzzles are over by then
JOIN_HEAD_START, SEGMENTS_HEAD_START, SLICED_HEAD_START = 10, 300, 10  # turns
SLICED_SHARE = 15  # turns for each of another engine's
BEFORE_LEARNING, BEFORE_LEARNING_WHEN_SLICED = 0.4, 8.0  # seconds of work
BEFORE_LEARNING_PER_CANDIDATE = 25e-6  # a large model is slow to hand over, so it waits longer
FIRST_LEARNING = 4.0  # seconds
LEARNING_AFTER_SEGMENTS = 60.0  # what is left is then mostly a long proof, which cannot be resumed

SMALL_GRID = 81  # cells
SPARSE = 0.3  # with a smaller share of its cells given, a grid usually has solutions everywhere

FEW = 20  # with more solutions than this, the job is to list them and not to find them
PLENTY = 1000  # an engine that has found this many goes on alone

Turn = tuple[Engine, float] | None  # an engine and its seconds; or None, for the time to look for a plain obstacle


class Schedule:
    """Each engine is made, and so compiled, only when the ones before it were not enough."""

    def __init__(self, rules: Rules, deadline: Deadline, threads: int) -> None:
        self._rules, self._deadline, self._threads = rules, deadline, threads
        # The caller keeps these up to date.
        self.seen: set[bytes] = set()
        self.found = Counter[Engine]()
        self.wants_every_solution = True
        self._general: General | None = None

    def turns(self) -> Iterator[Turn]:
        rules, engines = self._rules, list[Engine]()
        is_tight = rules.size > SMALL_GRID and (rules.givens != 0).sum() >= SPARSE * rules.size
        if is_tight or rules.is_arrangement:
            yield None
        segments = Segments.if_suitable(rules) if is_tight else None
        if specialist := segments or (Join.if_suitable(rules) if rules.is_arrangement else None):
            engines.append(specialist)
            yield from self._until_stuck(specialist, TURN, SEGMENTS_HEAD_START if segments else JOIN_HEAD_START)

        general = self._general = General(rules)
        if not rules.is_arrangement:
            yield from self._until_stuck(general, BEFORE_LEFTOVERS)
            if (implied := rules.with_implied_parts()) is not rules:
                general = self._general = General(implied)
                yield from self._until_stuck(general, BEFORE_LEFTOVERS)
            general.add_leftovers()
            yield from self._until_stuck(general, BEFORE_SLICING)
        if sliced := None if specialist else self._sliced:
            engines += [sliced] * (SLICED_SHARE if rules.size <= SMALL_GRID else 1)
            yield from self._until_stuck(sliced, TURN, SLICED_HEAD_START if rules.size <= SMALL_GRID else 1)
        yield from self._until_stuck(general, TURN, most_found=FEW)
        yield None
        if not sliced and general.rules is rules and (rules := with_implied_lines(rules)) is not self._rules:
            general = General(rules)
            yield from self._until_stuck(general, TURN)
        engines.append(general)
        if rules.is_arrangement and Annealing.scope.covers(rules):
            engines.insert(0, Annealing(self._rules))
        is_large = rules.size > SMALL_GRID and self.found[general] < FEW
        if is_large and not specialist and (latecomer := Segments.if_suitable(rules)):
            engines.insert(0, latecomer)

        own_seconds = BEFORE_LEARNING_WHEN_SLICED if sliced and rules.size <= SMALL_GRID else BEFORE_LEARNING
        own_seconds += BEFORE_LEARNING_PER_CANDIDATE * general.candidates().sum()
        learning, learning_seconds = None, LEARNING_AFTER_SEGMENTS if segments else FIRST_LEARNING
        while True:
            for _ in range(math.ceil(own_seconds / TURN / len(engines))):
                yield from ((engine, TURN) for engine in engines)
            if len(self.seen) < FEW or not self.wants_every_solution:
                from gridwright.search.learning import Learning

                learning = learning or Learning(rules, general.candidates()[: rules.size], self.seen, self._deadline)
                yield from self._until_stuck(learning, learning_seconds, most_found=self.found[learning] + FEW)
            own_seconds, learning_seconds = max(own_seconds, learning_seconds), 2 * learning_seconds

    def finisher(self, engine: Engine) -> General | Join | Segments | Sliced | None:
        """The one to go on alone, if this engine's solutions come so easily that the others are not needed."""
        if self.found[engine] < PLENTY or not isinstance(engine, General | Join | Segments | Sliced):
            return None
        could_slice = engine is self._general and self._rules.size <= SMALL_GRID
        return (self._sliced if could_slice else None) or engine

    @cached_property
    def _sliced(self) -> Sliced | None:
        if not self._general or self._rules.is_arrangement:
            return None
        return Sliced.if_suitable(self._general, self._threads)

    def _until_stuck(self, engine: Engine, seconds: float, turns: int = 1, most_found: int = PLENTY) -> Iterator[Turn]:
        """Turns for one engine, until that many have brought nothing."""
        while turns and self.found[engine] < most_found:
            before = self.found[engine]
            yield engine, seconds
            turns -= self.found[engine] == before
