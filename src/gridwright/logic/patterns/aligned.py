"""Aligned exclusion: two or three cells cannot take numbers that would empty a cell that sees them all."""

from gridwright.kernels.bits import Bits, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import ACCENT, PATTERN, eliminate, mark, mark_cell, report
from gridwright.logic.compiled.position import cell_set, cells_with, has, list_peers, number_set, numbers_in
from gridwright.logic.compiled.state import NONE

ANY = -1  # as a set of numbers


@subroutine
def _left_for_third(state: Struct, taken: Bits, excluders: Bits) -> Bits:
    """What a third cell may hold beside these numbers: nothing, if they empty an excluder already."""
    left = ANY
    for excluder in members(excluders):
        rest = state.candidates[excluder] & ~taken
        if not without_lowest(rest):
            left &= ~rest if rest else 0
    return left


@subroutine
def _survivors(state: Struct, first: int, second: int, third: int, excluders: Bits) -> tuple[Bits, Bits, Bits]:
    """Each cell's candidates that are part of some way to fill them all."""
    kept_first = kept_second = kept_third = 0
    differ = has(state.peers[first], second)
    options = state.candidates[third] if third != NONE else ANY
    sees_first, sees_second = (
        third != NONE and has(state.peers[first], third),
        third != NONE and has(state.peers[second], third),
    )
    for index in members(state.candidates[first]):
        one = number_set(state, index)
        for other_index in members(state.candidates[second] & ~one if differ else state.candidates[second]):
            other = number_set(state, other_index)
            left = options & ~(one * sees_first | other * sees_second) & _left_for_third(state, one | other, excluders)
            if left:
                kept_first, kept_second, kept_third = kept_first | one, kept_second | other, kept_third | left
        if kept_first == state.candidates[first] and kept_second == state.candidates[second] and kept_third == options:
            break
    return kept_first, kept_second, kept_third


@subroutine
def _could_be_emptied(state: Struct, excluders: Bits, first: int, second: int, third: int) -> bool:
    others = ~(state.candidates[first] | state.candidates[second] | state.candidates[third])
    for excluder in members(excluders):
        if not state.candidates[excluder] & others:
            return True
    return False


@subroutine
def _report_exclusion(state: Struct, first: int, second: int, third: int, excluders: Bits) -> bool:
    if not _could_be_emptied(state, excluders, first, second, second if third == NONE else third):
        return False
    cells, kept, any_lost = (first, second, third), _survivors(state, first, second, third, excluders), False
    for index in range(state.size):
        if state.candidates[cells[index]] & ~kept[index]:
            any_lost |= eliminate(state, cell_set(state, cells[index]), ~kept[index])
    if not any_lost:
        return False
    for index in range(state.size):
        mark_cell(state, PATTERN, cells[index])
    mark(state, ACCENT, excluders, ANY)
    return report(state)


@subroutine
def _seeing_two(state: Struct, cells: Bits) -> Bits:
    once = twice = cells & 0
    for cell in members(cells):
        once, twice = once | state.peers[cell], twice | once & state.peers[cell]
    return twice & state.empty


@subroutine
def _met_before(state: Struct, cell: int, other: int) -> Bits:
    """The thirds that come before this cell, and that have had it as their own third beside the other."""
    if not has(state.few, cell):
        return state.few & 0
    earlier = cell_set(state, cell) - 1
    return earlier if has(state.peers[cell], other) else earlier & state.peers[cell]


@subroutine
def _can_exclude(state: Struct, one: int, other: int, idle: Bits) -> bool:
    """An idle number is one that no excluder has. Two cells with two of them rule out no more than a pair does."""
    return not without_lowest((state.candidates[one] | state.candidates[other]) & idle)


@subroutine
def _report_triplet(state: Struct, first: int, second: int, third: int, excluders: Bits) -> bool:
    idle = ~numbers_in(state, excluders)
    by_third = _can_exclude(state, first, third, idle) or _can_exclude(state, second, third, idle)
    is_tight = by_third or _can_exclude(state, first, second, idle)
    return is_tight and _report_exclusion(state, first, second, third, excluders)


@subroutine
def _report_triplets(state: Struct, first: int, second: int, excluders: Bits) -> bool:
    idle = ~numbers_in(state, excluders)
    if without_lowest(state.candidates[first] & idle) and without_lowest(state.candidates[second] & idle):
        return False
    thirds = state.few & _seeing_two(state, excluders) & ~cell_set(state, first) & ~cell_set(state, second)
    thirds &= ~_met_before(state, first, second) & ~_met_before(state, second, first)
    count = list_peers(state, second, thirds & ~state.peers[first], list_peers(state, first, thirds, 0))
    for index in range(count):
        third = state.listed[index]
        if _report_triplet(state, first, second, third, excluders & state.peers[third]):
            return True
    return False


def aligned_exclusion(state: Struct) -> bool:
    """It takes at least two excluders, each with no more candidates than there are cells."""
    second = state.start
    if not second:
        state.few = cells_with(state, 2) | cells_with(state, state.size)
    if not has(state.empty, second):
        return False
    for first in members(_seeing_two(state, state.few & state.peers[second]) & cell_set(state, second) - 1):
        excluders = state.few & state.peers[first] & state.peers[second]
        if state.size == 2:
            others = ~numbers_in(state, excluders)  # one cell loses a number only if all the other's are excluded
            if state.candidates[first] & others and state.candidates[second] & others:
                continue
            if _report_exclusion(state, first, second, NONE, excluders):
                return True
        elif _report_triplets(state, first, second, excluders):
            return True
    return False
