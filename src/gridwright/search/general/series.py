"""Pruning by a sum of different numbers. Each function returns False on a contradiction."""

import numpy as np

from gridwright.kernels.bits import Bits, as_sets, highest, lowest, popcount, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.search.general.candidates import between, keep, largest, nothing, only, smallest, span
from gridwright.search.general.groups import lock
from gridwright.search.general.model import SHORT_LINE
from gridwright.search.general.tables import SMALL_NUMBERS, SUM_SLOTS

# A line is short if all its open cells but one have at most this many fillings. Trying them pays less where its
# series are listed, and where solutions are so common that restarts have stopped.
MAX_FILLINGS, FEW_FILLINGS = 96, 8


def prune_series(state: Struct) -> bool:
    line = state.part
    rest, count, fillings, widest = state.values[line], 0, 1.0, 1
    pool = placed = nothing(state)
    for index in span(state, line):
        here = as_sets(state.candidates)[state.members[index]]
        is_open = bool(without_lowest(here))
        state.open_cells[np.uint64(count)] = state.members[index]
        rest -= 0 if is_open else smallest(state, here)
        pool, placed = pool | here, placed | (nothing(state) if is_open else here)
        count, fillings, widest = count + is_open, fillings * popcount(here), max(widest, popcount(here))
    if not count:
        return bool(rest == 0)
    is_listed = state.restarting and state.consecutive and state.number_count <= SMALL_NUMBERS
    affordable = MAX_FILLINGS if state.restarting and not is_listed else FEW_FILLINGS
    if count == 2 or (2 < count <= SHORT_LINE and fillings <= affordable * widest):
        return _keep_supported(state, line, count, rest)
    if not keep_within_reach(state, count, rest, rest):
        return False
    return count == 1 or not is_listed or _keep_in_some_series(state, line, count, rest, pool & ~placed)


@subroutine
def reach(state: Struct, count: int) -> tuple[int, int, int, int, int, int]:
    """The least and most that the first `open_cells`, which all differ, add up to, in three ways.

    These are by each cell's own candidates, by the pool of all their candidates, and by that pool with a cell less.
    """
    least, most, pool = 0, 0, nothing(state)
    for index in range(count):
        here = as_sets(state.candidates)[state.open_cells[index]]
        least, most, pool = least + smallest(state, here), most + largest(state, here), pool | here
    if popcount(pool) < count:
        return least, most, most + 1, least - 1, least, most  # so that nothing is within reach
    rising = falling = pool
    low = high = 0
    for _ in range(count - 1):
        low, rising = low + smallest(state, rising), without_lowest(rising)
        high, falling = high + largest(state, falling), falling ^ only(state, highest(falling))
    return least, most, low + smallest(state, rising), high + largest(state, falling), low, high


@subroutine
def keep_within_reach(state: Struct, count: int, lowest_sum: int, highest_sum: int) -> bool:
    """Each of the first `open_cells` must leave the others a sum that they can make."""
    least, most, pool_least, pool_most, others_least, others_most = reach(state, count)
    if max(least, pool_least) > min(highest_sum, most) or min(most, pool_most) < lowest_sum:
        return False
    for index in range(count):
        cell = state.open_cells[index]
        here = as_sets(state.candidates)[cell]
        low = lowest_sum - min(most - largest(state, here), others_most)
        high = highest_sum - max(least - smallest(state, here), others_least)
        is_too_wide = low > smallest(state, here) or high < largest(state, here)
        if is_too_wide and not keep(state, cell, between(state, low, high)):
            return False
    return True


@inline
def _keep_in_some_series(state: Struct, line: Int, count: int, rest: int, pool: Bits) -> bool:
    """Keep the numbers of the series that have something for every cell, and lock in those that all of them use."""
    key = count * SUM_SLOTS + rest - count * state.numbers[0]
    possible, needed = nothing(state), pool
    for index in range(state.first_series[key], state.first_series[key + 1]):
        series = nothing(state) | state.series[index]
        if series & ~pool:
            if series >> state.number_count:  # they come in order, so the rest have too large a number too
                break
            continue
        fits = True
        for place in range(count):
            fits &= bool(as_sets(state.candidates)[state.open_cells[place]] & series)
        possible, needed = (possible | series, needed & series) if fits else (possible, needed)
        state.work_left -= count
    for place in range(count):
        if not keep(state, state.open_cells[place], possible):
            return False
    return not needed or lock(state, line, needed)


@inline
def _keep_supported(state: Struct, line: Int, count: int, rest: int) -> bool:
    """Keep the candidates that are part of some filling, and lock in the numbers that are part of all."""
    candidates, cells, last = as_sets(state.candidates), state.open_cells, count - 1
    for index in range(last):  # the last cell's number is looked up rather than tried, so it should have the most
        if popcount(candidates[cells[index]]) > popcount(candidates[cells[last]]):
            cells[index], cells[last] = cells[last], cells[index]
    needed, possible = _try_every_filling(state, last, rest), True
    state.queued[line] = True  # so that it does not wake itself: a second try would find nothing new
    for index in range(count):
        possible = possible and keep(state, cells[index], as_sets(state.supported)[index])
    state.queued[line] = False
    return possible and (not needed or lock(state, line, needed))


@inline
def _try_every_filling(state: Struct, last: int, rest: int) -> Bits:
    """Gather in `supported` what each open cell takes in some filling. Returns the numbers that all fillings use."""
    supported, untried = as_sets(state.supported), as_sets(state.untried)
    for index in range(last + 1):
        supported[index] = nothing(state)
    needed, taken, depth = ~nothing(state), nothing(state), 0
    untried[0] = as_sets(state.candidates)[state.open_cells[0]]
    while depth or untried[0]:
        state.work_left -= 1
        if not untried[depth]:
            depth -= 1
            rest, taken = rest + state.numbers[state.picked[depth]], taken & ~only(state, state.picked[depth])
            continue
        pick = state.picked[depth] = lowest(untried[depth])
        untried[depth] = without_lowest(untried[depth])
        left, with_pick = rest - state.numbers[pick], taken | only(state, pick)
        following = as_sets(state.candidates)[state.open_cells[depth + 1]] & ~with_pick
        if depth + 1 < last:
            depth, rest, taken = depth + 1, left, with_pick
            untried[depth] = following
            continue
        closing = following & between(state, left, left)
        if closing:
            needed &= with_pick | closing
            supported[last] |= closing
            for index in range(last):
                supported[index] |= only(state, state.picked[index])
    return needed
