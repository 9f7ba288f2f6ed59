"""Choosing a solver: which of the engines that suit a puzzle take turns, and for how long.

Turns are measured in work, not by the clock, so every run finds the same solutions in the same order.
"""

import math
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import compress, takewhile

from gridwright.core.errors import TooLarge
from gridwright.core.rules import Rules
from gridwright.search.annealing import Annealing
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Engine
from gridwright.search.general.solver import General
from gridwright.search.implied import with_implied_lines
from gridwright.search.incidence import Matrix
from gridwright.search.join.solver import Join
from gridwright.search.segments.solver import Segments
from gridwright.search.sliced.solver import Sliced

TURN = 0.01  # seconds of work, roughly
BEFORE_LEFTOVERS, BEFORE_SLICING = 0.0001, 0.002  # most published puzzles are over by then
JOIN_HEAD_START, SEGMENTS_HEAD_START, SLICED_HEAD_START = 10, 300, 10  # turns
RELAXATION_HEAD_START = 50
SLICED_SHARE = 15  # turns for each of another engine's
BEFORE_LEARNING, BEFORE_LEARNING_WHEN_SLICED = 0.4, 8.0  # seconds of work
BEFORE_LEARNING_PER_CANDIDATE = 25e-6  # a large model is slow to encode, so it waits longer
BEFORE_PROVING = 5  # turns for the segments after their first solution, before a proof is left to learning
BEFORE_EARLY_PROOF, EARLY_PROOF_ROUNDS = 8, 50  # their turns before a proof begins with no solution, and during that
# The learning solver's turns for each of the others': usually, on a large grid that is no arrangement, and in proofs.
LEARNING_SHARE, LARGE_GRID_SHARE, EARLY_PROOF_SHARE, PROVING_SHARE = 0.65, 2, 10, 30
ONE_STEP = 1e-8  # seconds in which the general solver only prunes
MUCH_LESS = 0.9  # of the candidates

SMALL_GRID = 81  # cells
SPARSE = 0.3  # with a smaller share of its cells given, a grid usually has solutions everywhere
MAY_BE_UNIQUE = 0.4  # the least share at which a large grid is likely to have only one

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
        self.wants_every_solution, self.wants_proof = True, False
        self._general: General | None = None
        self._segments: Segments | None = None
        self._prover: Engine | None = None

    def turns(self) -> Iterator[Turn]:
        rules, engines = self._rules, list[Engine]()
        is_tight = rules.size > SMALL_GRID and self._share_given >= SPARSE
        if is_tight or rules.is_arrangement:
            yield None
        segments = self._segments = Segments.if_suitable(rules) if is_tight else None
        if specialist := segments or (Join.if_suitable(rules) if rules.is_arrangement else None):
            engines.append(specialist)
        if segments:
            yield from self._segments_first(segments)
        elif specialist:
            yield from self._until_stuck(specialist, TURN, JOIN_HEAD_START)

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
        for _ in range(math.ceil(own_seconds / TURN / len(engines))):
            if self._is_proving:
                break
            yield from ((engine, TURN) for engine in engines)
        candidates = general.candidates()[: rules.size]
        if len(self.seen) < FEW and not self._is_proving:
            candidates &= yield from self._relax(rules, engines)
        yield from self._rounds_with_learning(engines, general, candidates)

    def finisher(self, engine: Engine) -> General | Join | Segments | Sliced | None:
        """The one to go on alone, if this engine's solutions come so easily that the others are not needed."""
        if self.found[engine] < PLENTY or not isinstance(engine, General | Join | Segments | Sliced):
            return None
        could_slice = engine is self._general and self._rules.size <= SMALL_GRID
        return (self._sliced if could_slice else None) or engine

    @property
    def _is_proving(self) -> bool:
        """Whether the segments have one solution and no second, so that what is left is most likely a long proof."""
        return bool(self._segments) and len(self.seen) == 1

    @property
    def _share_given(self) -> float:
        return float((self._rules.givens != 0).mean())

    def _segments_first(self, segments: Segments) -> Iterator[Turn]:
        if self.wants_proof and self._share_given >= MAY_BE_UNIQUE:
            yield from self._until_stuck(segments, TURN, BEFORE_EARLY_PROOF, most_found=1)
            if not self.seen:
                yield from takewhile(lambda _: not self.seen, self._early_proof(segments))
        if not self.seen:
            yield from self._until_stuck(segments, TURN, SEGMENTS_HEAD_START, most_found=1)
        yield from self._until_stuck(segments, TURN, BEFORE_PROVING)

    def _early_proof(self, segments: Segments) -> list[Turn]:
        """A proof meets the solution on its way, so it need not wait for the segments to find that."""
        fresh = _pruned(self._rules)
        prover = self._prover = self._learning(fresh, fresh.candidates(), expects_one=True)
        return [*[(prover, TURN)] * EARLY_PROOF_SHARE, (segments, TURN)] * EARLY_PROOF_ROUNDS

    def _relax(self, rules: Rules, engines: list[Engine]) -> Generator[Turn, None, Matrix]:
        """Turns for the relaxation. Returns what it leaves, and if that is much less, adds an engine for it."""
        from gridwright.search.relaxation import Relaxation

        fresh = _pruned(rules)  # the others have ruled out the solutions that they found
        relaxation = Relaxation(rules, fresh.candidates())
        yield from self._until_stuck(relaxation, TURN, RELAXATION_HEAD_START)
        if relaxation.candidates.sum() < MUCH_LESS * fresh.candidates().sum():
            marks = tuple(tuple(compress(rules.numbers, row)) for row in relaxation.candidates)
            engines.append(General(rules.with_clues(rules.givens, marks)))
        if not self.seen and not relaxation.is_over:
            engines.append(relaxation)
        return relaxation.candidates

    def _rounds_with_learning(self, engines: list[Engine], general: General, candidates: Matrix) -> Iterator[Turn]:
        """Without end. Learning has a share of each round, unless the job is to list many solutions."""
        is_large = self._rules.size > SMALL_GRID and not self._rules.is_arrangement and not self._segments
        learning, owed, share = self._prover, 0.0, LARGE_GRID_SHARE if is_large else LEARNING_SHARE
        while True:
            if len(self.seen) < FEW or not self.wants_every_solution:
                owed += len(engines) * (PROVING_SHARE if self._is_proving else share)
            while owed >= 1:
                learning, owed = learning or self._learning(general, candidates), owed - 1
                yield learning, TURN
            yield from ((engine, TURN) for engine in engines)

    def _learning(self, general: General, candidates: Matrix, expects_one: bool = False) -> Engine:
        """It is also given the sums that the general solver has found to follow from the stated ones."""
        from gridwright.search.learning.solver import Learning

        size = self._rules.size
        rules = general.rules if general.rules.size == size else self._rules
        with suppress(TooLarge):
            rules = rules.with_parts(part for part in general.leftovers() if max(part.cells) < size)
        return Learning(rules, candidates, self.seen, self._deadline, expects_one)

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


def _pruned(rules: Rules) -> General:
    general = General(rules)
    general.advance(ONE_STEP, 1)
    return general
