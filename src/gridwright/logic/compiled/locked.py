"""Locked candidates: a group can take a number only where it overlaps another."""

from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import BASE, COVER, PATTERN, eliminate_number, involve, mark, place, report
from gridwright.logic.compiled.position import (
    full_groups,
    groups_of_kind,
    is_single,
    number_set,
    numbers_in,
    seeing_all,
)
from gridwright.logic.technique import DIRECT, IN_BOXES


@subroutine
def _note_pattern(state: Struct, source: int, target: int, number: int) -> None:
    mark(state, PATTERN, state.cells_of[source], number_set(state, number))
    involve(state, BASE, source)
    involve(state, COVER, target)


@subroutine
def _report_eliminations(state: Struct, source: int, target: int, number: int) -> bool:
    if not eliminate_number(state, state.cells_of[target] & ~state.cells_of[source], number):
        return False
    _note_pattern(state, source, target, number)
    return report(state)


@subroutine
def _report_singles(state: Struct, source: int, target: int, number: int) -> bool:
    """Another group of the source's kind may be left with one place for the number."""
    for third in groups_of_kind(state, state.kind[source]):
        places = state.places[number] & state.cells_of[third]
        left = places & ~state.cells_of[target]
        if is_single(left) and left != places and not state.cells_of[third] & state.cells_of[source]:
            place(state, lowest(left), number)
            _note_pattern(state, source, target, number)
            involve(state, BASE, third)
            if report(state):
                return True
    return False


def locked_candidates(state: Struct) -> bool:
    """Pointing starts from a box, and claiming from any other group."""
    pointing = state.options & IN_BOXES
    for overlap in range(state.first_claiming) if pointing else range(state.first_claiming, state.overlap_count):
        source, target = state.overlaps[overlap, 0], state.overlaps[overlap, 1]
        cells = state.cells_of[source] & state.empty
        shared = cells & state.cells_of[target]
        if not without_lowest(shared):
            continue
        for number in members(numbers_in(state, shared) & ~numbers_in(state, cells ^ shared)):
            if not without_lowest(shared & state.places[number]):
                continue
            if not state.places[number] & state.cells_of[target] & ~shared:
                continue
            if state.options & DIRECT:
                if _report_singles(state, source, target, number):
                    return True
            elif _report_eliminations(state, source, target, number):
                return True
    return False


def common_peers(state: Struct) -> bool:
    """A cell that sees all the places of a number in a full group, by whatever rules, cannot hold it."""
    for group in full_groups(state):
        for number in members(numbers_in(state, state.cells_of[group])):
            places = state.places[number] & state.cells_of[group]
            if without_lowest(places) and eliminate_number(state, seeing_all(state, places), number):
                mark(state, PATTERN, places, number_set(state, number))
                involve(state, BASE, group)
                if report(state):
                    return True
    return False
