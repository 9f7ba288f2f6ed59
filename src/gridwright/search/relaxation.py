"""Ruling out what is impossible even if each cell may be shared out among its candidates.

That shows what only counting can, such as too few small numbers for several lines together. Each cell, sum, and number
in a group is one linear condition on the shares. Accelerated gradient descent brings their errors down. Weighted by
their errors, the conditions add up to one more, which every solution obeys, and which few candidates may be able to.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.core.parts import Feature, WeightedSum
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.engine import ALL_BUT_BAGS, Scope
from gridwright.search.incidence import Matrix

Reals = NDArray[np.float64]

ENTRIES_PER_SECOND, ENTRIES_PER_STEP = 1e8, 3000  # roughly; the latter is what a step costs besides
MOST_ENTRIES, MOST_SECONDS = 2_000_000, 6
MET = 1e-6  # with no greater error, the conditions can be met or nearly so, and there is nothing to prove
ROUNDING = 1e-7  # far more than floats can be out by, for each unit of error
POWER_STEPS, STEP_SHARE = 30, 0.8  # for finding the longest stable step, and how much of it is taken


class Conditions(NamedTuple):
    """Entry i adds `factors[i]` times share `shares[i]` to condition `rows[i]`, which must come to its total."""

    rows: Grid
    shares: Grid
    factors: Reals
    totals: Grid | Reals
    may_fall_short: Matrix


class Relaxation:
    """An engine that finds no solutions, but narrows its `candidates`, or shows that there are none.

    It takes no notice of relations. Once it `is_over` it has nothing more to tell, and its turns cost nothing.
    """

    scope = Scope(ALL_BUT_BAGS | Feature.BAGS)

    def __init__(self, rules: Rules, candidates: Matrix) -> None:
        self.candidates, counts = candidates.copy(), candidates.sum(axis=1)
        self.exhausted = self.is_over = not counts.all()
        entries = sum(int(counts[list(part.cells)].sum()) for part in rules.parts)
        self._steps_per_second = ENTRIES_PER_SECOND / (entries + ENTRIES_PER_STEP)
        self._steps: Iterator[None] = iter(())
        if entries <= MOST_ENTRIES and not self.exhausted:
            self._conditions = _joined(list(_conditions(rules, candidates)))
            self._cells, self._indices = np.nonzero(candidates)  # of each share
            self._first_shares = counts.cumsum() - counts
            self._steps = islice(self._descend(1 / counts[self._cells]), int(MOST_SECONDS * self._steps_per_second))

    def advance(self, seconds: float, most: int) -> Grid:
        self.is_over = not list(islice(self._steps, int(seconds * self._steps_per_second) + 1))
        return np.empty((0, len(self.candidates)), np.int64)

    def _descend(self, shares: Reals) -> Iterator[None]:
        """Yields after each step. The momentum is dropped whenever it leads uphill."""
        conditions, probe = self._conditions, np.random.default_rng(0).normal(size=len(shares))
        for _ in range(POWER_STEPS):
            probe = self._by_share(self._by_condition(probe / _length(probe)))
            yield
        stride, ahead, streak = STEP_SHARE / _length(probe), shares, 0
        while True:
            errors = self._by_condition(ahead) - conditions.totals
            errors[conditions.may_fall_short & (errors < 0)] = 0
            slopes = self._by_share(errors)
            self._narrow(errors, slopes)
            if self.exhausted or np.abs(errors).max() < MET:
                return
            before, shares = shares, np.maximum(ahead - stride * slopes, 0)
            streak = 0 if ((ahead - shares) * (shares - before)).sum() > 0 else streak + 1
            ahead = shares + streak / (streak + 3) * (shares - before)
            yield

    def _narrow(self, errors: Reals, slopes: Reals) -> None:
        """In a solution, the slopes of the candidates add up to no more than the weighted totals."""
        least, asked = np.minimum.reduceat(slopes, self._first_shares), errors * self._conditions.totals
        slack = asked.sum() - least.sum() + ROUNDING * (np.abs(errors).sum() + np.abs(asked).sum())
        too_steep = slopes - least[self._cells] > slack
        if too_steep.any():
            self.candidates[self._cells[too_steep], self._indices[too_steep]] = False
            self.exhausted = not self.candidates.any(axis=1).all()

    def _by_condition(self, shares: Reals) -> Reals:
        rows, columns, factors, totals, _ = self._conditions
        return np.bincount(rows, factors * shares[columns], len(totals)).astype(np.float64, copy=False)

    def _by_share(self, weights: Reals) -> Reals:
        rows, columns, factors, *_ = self._conditions
        return np.bincount(columns, factors * weights[rows], len(self._cells)).astype(np.float64, copy=False)


def _length(vector: Reals) -> float:
    return float(np.sqrt(np.square(vector).sum()))


def _conditions(rules: Rules, candidates: Matrix) -> Iterator[Conditions]:
    shares, numbers = candidates.cumsum().reshape(candidates.shape) - 1, np.array(rules.numbers)
    cells, _ = np.nonzero(candidates)
    yield Conditions(cells, shares[candidates], np.ones(len(cells)), np.ones(rules.size), np.zeros(rules.size, bool))
    for group in (*rules.groups, *rules.bags):
        places, indices = np.nonzero(candidates[list(group.cells)])
        own, is_short = shares[np.take(group.cells, places), indices], len(group.cells) < sum(rules.copies)
        yield Conditions(indices, own, np.ones(len(own)), np.array(rules.copies), np.full(len(numbers), is_short))

    # A number counts by how far it is from its cell's middle candidate, which makes the descent far quicker.
    middles = numbers[(2 * candidates.cumsum(axis=1) >= candidates.sum(axis=1, keepdims=True)).argmax(axis=1)]
    for part in (
        *(WeightedSum(line.cells, [1] * len(line.cells), line.sum) for line in rules.lines),
        *rules.weighted_sums,
    ):
        cells, weights = np.array(part.cells), np.array(part.weights)
        places, indices = np.nonzero(candidates[cells])
        factors = (weights[places] * (numbers[indices] - middles[cells[places]])).astype(np.float64)
        total = np.array([part.sum - weights @ middles[cells]])
        yield Conditions(np.zeros_like(places), shares[cells[places], indices], factors, total, np.zeros(1, bool))


def _joined(parts: list[Conditions]) -> Conditions:
    """As one list, in which each condition's factors are a vector of length 1."""
    firsts = np.cumsum([0, *(len(part.totals) for part in parts)])
    renumbered = [part._replace(rows=part.rows + first) for part, first in zip(parts, firsts, strict=False)]
    rows, shares, factors, totals, may_fall_short = map(np.concatenate, zip(*renumbered, strict=True))
    lengths = np.sqrt(np.bincount(rows, factors**2, len(totals))).clip(1)
    return Conditions(rows, shares, factors / lengths[rows], totals / lengths, may_fall_short)
