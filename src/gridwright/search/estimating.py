"""Estimating how many solutions there are, where counting them would not finish."""

import math
from contextlib import suppress
from decimal import Context, Decimal

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TimedOut
from gridwright.core.results import CountEstimate
from gridwright.core.rules import Rules
from gridwright.search.deadline import Deadline
from gridwright.search.general.descents import descend
from gridwright.search.general.solver import WORK_PER_SECOND, General
from gridwright.search.schedule import TURN

MOST_TURNS = 500
DESCENTS_PER_TURN = 10_000  # at most
PRECISE = 0.01  # a relative standard error at which to stop early
TRUSTED = 10  # if fewer descents carry the estimate, their spread says nothing of how large the count may be
SPREAD = 1.96  # standard errors, for 95%
DIGITS = 4


def estimated(rules: Rules, deadline: Deadline, seed: int, at_least: int) -> CountEstimate:
    """From a few seconds of descents, or as many as the deadline allows. `at_least` solutions are known."""
    general, batches = General(rules, seed), list[NDArray[np.float64]]()
    general.add_leftovers()
    with suppress(TimedOut):
        for turn in range(1, MOST_TURNS + 1):
            logarithms = np.empty(DESCENTS_PER_TURN)
            batches.append(logarithms[: descend(general.state.boxed, int(TURN * WORK_PER_SECOND), logarithms)].copy())
            if turn % TRUSTED == 0 and _summary(np.concatenate(batches))[1] < PRECISE:
                break
            deadline.check()
    logarithm, error = _summary(np.concatenate(batches))

    def count(errors: float) -> int:
        """The products are skewed, so the interval is even in the logarithm."""
        return max(round(Context(DIGITS).exp(Decimal(logarithm + errors))), at_least)

    if error == math.inf:
        return CountEstimate(count(0), (at_least, None))
    return CountEstimate(count(0), (count(-SPREAD * error), count(SPREAD * error)))


def _summary(logarithms: NDArray[np.float64]) -> tuple[float, float]:
    """The logarithm of the mean, and the mean's relative standard error, which is infinite if it cannot be told."""
    if (largest := float(logarithms.max())) == -math.inf:
        return largest, math.inf
    shares = np.exp(logarithms - largest)
    effective_count = shares.sum() ** 2 / (shares**2).sum()
    error = shares.std() / shares.mean() / math.sqrt(len(shares)) if effective_count >= TRUSTED else math.inf
    return largest + math.log(shares.mean()), float(error)
