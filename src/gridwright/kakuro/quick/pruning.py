"""A cell keeps the digits that it can get when some series of its run is shared out. False means a contradiction."""

import numpy as np

from gridwright.kakuro.quick.state import QUEUE, cell_of
from gridwright.kakuro.runs import DIGITS
from gridwright.kernels.bits import without_lowest
from gridwright.kernels.jit import Int, Struct, inline, subroutine
from gridwright.search.series import sets_by_sum

SUM_SLOTS = sum(DIGITS) + 2  # the last is for every sum that is too large
FIRST_SERIES, SERIES = sets_by_sum(DIGITS, SUM_SLOTS)


@inline
def wake(state: Struct, run: int) -> None:
    if state.is_idle[run]:
        state.is_idle[run], state.queue[state.tail % QUEUE] = False, run
        state.tail += 1


@inline
def narrow(state: Struct, cell: Int, digits: Int) -> None:
    state.candidates[cell] = digits
    wake(state, state.runs_at[cell, 0])
    wake(state, state.runs_at[cell, 1])


@subroutine
def settle(state: Struct) -> bool:
    """Prune until the queue is empty."""
    is_possible = True
    while state.head < state.tail:
        run = state.queue[state.head % QUEUE]
        state.head, state.is_idle[run] = state.head + 1, True
        if is_possible and not _prune(state, run):
            state.failures[run] += 1
            is_possible = False
    return is_possible


@inline
def _prune(state: Struct, run: int) -> bool:
    length, pool, placed, fitting = np.int64(state.length[run]), 0, 0, 0
    state.work_left -= 1
    for place in range(length):
        state.held[place] = state.candidates[cell_of(state, run, place)]
        held = state.held[place]
        pool, placed = pool | held, placed | (0 if without_lowest(held) else held)
        state.supported[place] = 0
    key = length * SUM_SLOTS + min(state.sum[run], SUM_SLOTS - 1)
    for index in range(FIRST_SERIES[key], FIRST_SERIES[key + 1]):
        series = SERIES[index]
        if not (series & ~pool) | (placed & ~series) and _share_out(state, length, series):
            fitting += 1
            for place in range(length):
                state.supported[place] |= state.narrowed[place]
    if not fitting:
        return False
    for place in range(length):
        held = state.held[place]
        kept = state.supported[place] if fitting <= state.most_series or not without_lowest(held) else held & ~placed
        if kept != held:
            narrow(state, cell_of(state, run, place), kept)
    return True


@inline
def _share_out(state: Struct, length: Int, series: int) -> bool:
    """Leave in `narrowed` what each cell may get of the series, judging by singles."""
    for place in range(length):
        state.narrowed[place] = state.held[place] & series
    while True:
        once = twice = taken = faults = 0
        for place in range(length):
            own = state.narrowed[place]
            single = 0 if without_lowest(own) else own
            faults |= single & taken | (own == 0)
            once, twice, taken = once | own, twice | once & own, taken | single
        if faults or once != series:
            return False
        if twice == series & ~taken:  # every single has been seen to
            return True
        for place in range(length):
            own = state.narrowed[place]
            if without_lowest(own & ~twice):
                return False
            if without_lowest(own):
                state.narrowed[place] = own & ~twice if own & ~twice else own & ~taken
