"""The rule of 45. Some full groups have a known total, and taking stated sums from it may leave a short new sum."""

import numpy as np

from gridwright.kernels.bits import as_sets, without_lowest
from gridwright.kernels.jit import Int, Struct, inline, kernel, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import sees, smallest, span
from gridwright.search.general.model import GROUP, LONGEST_DERIVED, MAX_DERIVED, SERIES, SUM
from gridwright.search.general.propagation import restart

MOST_NUMBERS = LONGEST_DERIVED
LARGEST_NUMBER = 1000  # no total can then overflow
LONGEST_MIXED = 6  # the open cells of a new sum, unless they all differ
HEAVIEST = 2  # a sum with greater weights is left alone
MOST_BOXES = 3


@kernel
def add_leftovers(boxed: Boxed) -> int:
    """Take back every guess, and add the new sums as parts. Returns how many; `link` must follow."""
    state = boxed[0]
    restart(state)
    for cell in range(state.cell_count):
        state.amounts[cell] = 0
    count = state.cell_count // state.number_count  # the groups of a tiling, such as the rows
    for size in range(1, count // 2 + 2):  # the rest of the grid tells the same as a larger area
        first = 0
        while first + count <= state.group_count:
            if not _is_tiling(state, first, count):
                first += 1
                continue
            # Any few boxes may make an area, but rows or columns only when they are neighbours.
            is_free, area = size <= MOST_BOXES and not _is_straight(state, first), (1 << size) - 1
            while area < 1 << count:
                _add_leftover(state, first, area, True)
                _add_leftover(state, first, area, False)
                area = _next_of_same_size(area) if is_free else area << 1
            first += count
    return int(state.part_count - state.stated_count)


@inline
def _next_of_same_size(area: int) -> int:
    carried = area + (area & -area)
    return carried | (area ^ carried) // (area & -area) >> 2


@inline
def _is_tiling(state: Struct, first: int, count: int) -> bool:
    """Whether that many groups from the first are full, and share no cell."""
    is_tiling = True
    for group in range(first, first + count):
        is_tiling &= state.roles[group] == GROUP and len(span(state, group)) == state.number_count
        for index in span(state, group):
            is_tiling &= not state.amounts[state.members[index]]
            state.amounts[state.members[index]] = 1
    for cell in range(state.cell_count):
        state.amounts[cell] = 0
    return is_tiling


@inline
def _is_straight(state: Struct, group: int) -> bool:
    first, last = state.first_member[group], state.first_member[group + 1] - 1
    step = np.int64(state.members[first + 1]) - np.int64(state.members[first])
    return bool(state.members[last] == state.members[first] + step * (state.number_count - 1))


@inline
def _is_open(state: Struct, cell: Int) -> bool:
    return bool(without_lowest(as_sets(state.candidates)[cell]))


@subroutine
def _add_leftover(state: Struct, first: int, area: int, only_inside: bool) -> None:
    """`amounts` holds each cell's weight in the sum so far. The area is a set of groups, counted from the first."""
    total = 0
    for group in members(area):
        for place, index in enumerate(span(state, first + group)):
            state.amounts[state.members[index]], total = 1, total + state.numbers[place]
    for part in range(state.group_count, state.part_count):
        sign = _sign_that_shortens(state, part, only_inside) if state.roles[part] in (SUM, SERIES) else 0
        if sign:
            total -= sign * state.values[part]
            for index in span(state, part):
                state.amounts[state.members[index]] -= sign * state.factors[index]

    start = end = np.int64(state.first_member[state.part_count])
    is_series = True
    for cell in range(state.cell_count):
        amount, state.amounts[cell] = state.amounts[cell], 0
        if amount and not _is_open(state, cell):
            total -= amount * smallest(state, as_sets(state.candidates)[cell])
        elif amount and end - start < LONGEST_DERIVED:
            for index in range(start, end if is_series else start):
                is_series &= state.factors[index] == amount and sees(state, cell, state.members[index])
            state.members[end], state.factors[end], end = cell, amount, end + 1
    state.exhausted |= start == end and total != 0
    longest = state.tune[1] if is_series else state.tune[0]
    if (
        0 < end - start <= longest
        and end - start < state.number_count
        and state.part_count < state.stated_count + MAX_DERIVED
    ):
        sign = 1 if state.factors[start] > 0 else -1
        for index in range(start, end):
            state.factors[index] *= sign
        state.roles[state.part_count], state.values[state.part_count] = SUM, sign * total
        state.part_count += 1
        state.first_member[state.part_count] = end


@inline
def _sign_that_shortens(state: Struct, part: int, only_inside: bool) -> int:
    """1 if taking this sum away leaves fewer open cells, -1 if adding it does, and otherwise 0."""
    equal = opposite = outside = too_heavy = 0
    for index in span(state, part):
        cell, factor = state.members[index], state.factors[index]
        amount, is_open = state.amounts[cell], _is_open(state, cell)
        equal, opposite = equal + (is_open & (amount == factor)), opposite + (is_open & (amount == -factor))
        outside, too_heavy = outside + (is_open & (amount == 0)), too_heavy | (abs(factor) > HEAVIEST)
    if too_heavy or max(equal, opposite) <= outside or (only_inside and outside > 0):
        return 0
    return 1 if equal >= opposite else -1
