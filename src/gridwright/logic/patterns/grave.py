"""The bivalue universal grave (BUG).

If every empty cell had two candidates, and every number two places in each group, the solutions would come in pairs.
"""

from gridwright.kernels.bits import Bits, highest, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import eliminate, offer
from gridwright.logic.compiled.position import (
    cell_set,
    cells_with,
    full_groups,
    groups_at,
    is_single,
    number_set,
    seeing_all,
)
from gridwright.logic.compiled.state import NONE
from gridwright.logic.patterns.forms import EXTRAS_IN_SUBSET, LOCKED_GUARDIANS, ONE_EXTRA, ONE_GUARDIAN
from gridwright.logic.patterns.guardians import eliminate_by_naked_subset, extras_of, note_deadly_pattern

LARGEST_SUBSET = 6


@subroutine
def _find_extras(state: Struct, guardians: Bits) -> bool:
    """Where a number has neither none nor two places in a group, the guardian among them has it as an extra."""
    for cell in members(state.empty):
        state.extras[cell] &= 0
    for group in full_groups(state):
        for number in range(state.number_count):
            places = state.places[number] & state.cells_of[group]
            if not places or popcount(places) == 2:
                continue
            if not places & guardians:
                return False
            if is_single(places & guardians):
                state.extras[lowest(places & guardians)] |= number_set(state, number)
    return True


@subroutine
def _is_grave_without_extras(state: Struct, guardians: Bits) -> bool:
    for cell in members(guardians):
        if popcount(state.candidates[cell] & ~state.extras[cell]) != 2:
            return False
    for number in range(state.number_count):
        places = state.places[number]
        for cell in members(guardians):
            if state.extras[cell] & number_set(state, number):
                places ^= cell_set(state, cell)
        for group in full_groups(state):
            if popcount(places & state.cells_of[group]) not in (0, 2):
                return False
    return True


@subroutine
def _offer(state: Struct, form: int, group: int, added_tenths: int) -> bool:
    note_deadly_pattern(state, state.empty, group)
    return offer(state, form, state.rating + added_tenths / 10, 0)


@subroutine
def _offer_in_group(state: Struct, guardians: Bits, group: int, form: int) -> bool:
    if form == EXTRAS_IN_SUBSET:
        for size in range(2, LARGEST_SUBSET + 1):
            if eliminate_by_naked_subset(state, group, guardians, size, state.extras[lowest(guardians)] & 0):
                return _offer(state, form, NONE, size)
        return False
    one, other = lowest(guardians), highest(guardians)
    shared = state.candidates[one] & state.candidates[other] & ~extras_of(state, guardians)
    if popcount(guardians) != 2 or not is_single(shared):
        return False
    for cell in members(guardians):
        eliminate(state, cell_set(state, cell), ~(shared | state.extras[cell]))
    return _offer(state, form, group, 1)


@subroutine
def _offer_in_groups(state: Struct, guardians: Bits, form: int) -> bool:
    for turn in groups_at(state, lowest(guardians)):
        group = state.groups_of[lowest(guardians), turn]
        if not guardians & ~state.cells_of[group] and _offer_in_group(state, guardians, group, form):
            return True
    return False


def bug(state: Struct) -> bool:
    if state.group_count > len(full_groups(state)):  # the other solution need not keep a group that is not full
        return False
    guardians = state.empty & ~cells_with(state, 2)
    if not guardians or not _find_extras(state, guardians) or not _is_grave_without_extras(state, guardians):
        return False
    extras = extras_of(state, guardians)
    if is_single(guardians):
        return eliminate(state, guardians, ~extras) and _offer(state, ONE_GUARDIAN, NONE, 0)
    if (
        is_single(extras)
        and eliminate(state, seeing_all(state, guardians), extras)
        and _offer(state, ONE_EXTRA, NONE, 1)
    ):
        return True
    if _offer_in_groups(state, guardians, LOCKED_GUARDIANS):
        return True
    return not is_single(extras) and _offer_in_groups(state, guardians, EXTRAS_IN_SUBSET)
