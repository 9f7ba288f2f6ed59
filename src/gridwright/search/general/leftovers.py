"""The rule of 45. Some full groups have a known total, and taking stated sums from it may leave a short new sum."""

import numpy as np

from gridwright.kernels.bits import as_sets, without_lowest
from gridwright.kernels.jit import Int, Struct, kernel
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import smallest, span
from gridwright.search.general.model import GROUP, LONGEST_DERIVED, MAX_DERIVED, SERIES, SUM
from gridwright.search.general.propagation import restart
from gridwright.search.general.start import sort_into_runs
from gridwright.search.general.sums import slack

MOST_NUMBERS = 25
LARGEST_NUMBER = 1000  # no total can then overflow
LONGEST_SERIES, LONGEST_MIXED = 7, 5  # the open cells of a short sum, if they all differ and if not
TIGHT = 5  # a longer one tells much if its total is this near its least or its most
HEAVIEST = 2  # a sum with greater weights is left alone
MOST_BOXES = 3


@kernel
def add_leftovers(boxed: Boxed) -> None:
    """Take back every guess, and add the new sums as parts. `link` must follow."""
    state = boxed[0]
    restart(state)
    for cell in range(state.cell_count):
        state.amounts[cell] = 0
    first, count = 0, state.number_count
    while first + count <= state.group_count:
        if _is_tiling(state, first):
            _add_for_tiling(state, first)
            first += count - 1
        first += 1


@inline
def _add_for_tiling(state: Struct, first: int) -> None:
    """An area is a set of its groups. Any few boxes may make one, but rows or columns only when they are neighbours."""
    for part in range(state.group_count, state.stated_count):
        if state.roles[part] == SUM and len(span(state, part)) > LONGEST_SERIES:
            _add_in_other_runs(state, first, part)
    count, most_free = state.number_count, 0 if _is_straight(state, first) else MOST_BOXES
    for size in range(1, count // 2 + 2):  # the rest of the grid tells the same as a larger area
        area = (1 << size) - 1
        while area < 1 << count:
            if _is_joined(state, area):
                for only_inside in (True, False):
                    _add_leftover(state, first, area, only_inside)
            area = _next_of_same_size(area) if size <= most_free else area << 1


@inline
def _add_in_other_runs(state: Struct, first: int, part: int) -> None:
    """A long sum again, with its cells in the order of this tiling, if that gives tighter bounds."""
    over_least, under_most, _ = slack(state, part)
    for index in span(state, part):
        if not state.places[state.members[index]]:
            return
    for index in span(state, part):
        state.amounts[state.members[index]] = state.factors[index]
    _add_if_telling(state, first, state.values[part], min(over_least, under_most) - 1)


@inline
def _is_joined(state: Struct, area: int) -> bool:
    """Whether sums tie each of its groups to another. If not, its parts tell all."""
    joined = 0
    for part in range(state.group_count, state.stated_count):
        met = state.groups_met[part] & area
        joined |= met if without_lowest(met) or met == area else 0
    return joined == area


@inline
def _next_of_same_size(area: int) -> int:
    carried = area + (area & -area)
    return carried | (area ^ carried) // (area & -area) >> 2


@inline
def _is_tiling(state: Struct, first: int) -> bool:
    """Whether the groups from this one on are full and tile the grid. Notes which of them each cell and sum meets."""
    for cell in range(state.cell_count):
        state.places[cell] = 0
    for place in range(state.number_count):
        if state.roles[first + place] != GROUP or len(span(state, first + place)) != state.number_count:
            return False
        for index in span(state, first + place):
            if state.places[state.members[index]]:
                return False
            state.places[state.members[index]] = 1 << place
    for part in range(state.group_count, state.part_count):
        _note_groups_met(state, part)
    return True


@subroutine
def _note_groups_met(state: Struct, part: int) -> None:
    """None, unless it is a sum that may be taken from another."""
    met, is_light = 0, state.roles[part] == SUM or state.roles[part] == SERIES
    for index in span(state, part):
        group = state.places[state.members[index]]
        met, is_light = met | group, is_light and group != 0 and abs(state.factors[index]) <= HEAVIEST
    state.groups_met[part] = met if is_light else 0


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
        sign = _sign_that_shortens(state, part, only_inside) if state.groups_met[part] & area else 0
        if sign:
            total -= sign * state.values[part]
            for index in span(state, part):
                state.amounts[state.members[index]] -= sign * state.factors[index]

    _add_if_telling(state, first, total, TIGHT)


@subroutine
def _add_if_telling(state: Struct, first: int, total: int, tight: int) -> None:
    """The sum in `amounts`, which are cleared, if it is short or its total is so near the limit of what it can make."""
    part = state.part_count
    start = end = np.int64(state.first_member[part])
    for index in range(state.first_member[first], state.first_member[first + state.number_count]):
        cell = state.members[index]
        amount, state.amounts[cell] = state.amounts[cell], 0
        if amount and not _is_open(state, cell):
            total -= amount * smallest(state, as_sets(state.candidates)[cell])
        elif amount and end - start <= LONGEST_DERIVED:
            state.members[end], state.factors[end], end = cell, amount, end + 1
    state.exhausted |= start == end and total != 0
    if not 0 < end - start <= LONGEST_DERIVED or part == state.stated_count + MAX_DERIVED - 1:
        return
    sign = 1 if state.factors[start] > 0 else -1
    for index in range(start, end):
        state.factors[index] *= sign
    state.roles[part], state.values[part], state.first_member[part + 1] = SUM, sign * total, end
    sort_into_runs(state, part)
    is_series, (over_least, under_most, length) = state.roles[part] == SERIES, slack(state, part)
    state.groups_met[part] = 0
    if length <= (LONGEST_SERIES if is_series else LONGEST_MIXED) and length < state.number_count:
        _note_groups_met(state, part)
        state.part_count += 1
    elif not is_series and min(over_least, under_most) <= tight:
        state.part_count += 1


@inline
def _sign_that_shortens(state: Struct, part: int, only_inside: bool) -> int:
    """1 if taking this sum away leaves fewer open cells, -1 if adding it does, and otherwise 0."""
    equal = opposite = outside = 0
    for index in span(state, part):
        cell, factor = state.members[index], state.factors[index]
        amount, is_open = state.amounts[cell], _is_open(state, cell)
        equal, opposite = equal + (is_open & (amount == factor)), opposite + (is_open & (amount == -factor))
        outside += is_open & (amount == 0)
    if max(equal, opposite) <= outside or (only_inside and outside > 0):
        return 0
    return 1 if equal >= opposite else -1
