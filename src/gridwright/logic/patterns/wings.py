"""Wings: two cells with two candidates each, one of which must hold the number that they share."""

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import (
    ACCENT,
    PATTERN,
    claim,
    eliminate,
    eliminate_number,
    mark_cell,
    report,
    strong_link,
)
from gridwright.logic.compiled.position import cell_set, cells_with, full_groups, has, is_single, list_peers, number_set
from gridwright.logic.compiled.state import NONE


@subroutine
def _report_wing(state: Struct, pivot: int, one: int, other: int) -> bool:
    own, first, second = state.candidates[pivot], state.candidates[one], state.candidates[other]
    shared = first & second
    if not is_single(shared) or first | second != own | shared:
        return False
    victims = state.peers[one] & state.peers[other]
    if not eliminate(state, victims & state.peers[pivot] if own & shared else victims, shared):
        return False
    mark_cell(state, PATTERN, pivot)
    mark_cell(state, ACCENT, one)
    mark_cell(state, ACCENT, other)
    return report(state)


def pivot_wing(state: Struct) -> bool:
    """The pivot of an XY-wing has two candidates, and that of an XYZ-wing three."""
    pairs = cells_with(state, 2)
    for pivot in members(cells_with(state, state.size)):
        count = list_peers(state, pivot, pairs, 0)
        for first in range(count):
            for second in range(first + 1, count):
                if _report_wing(state, pivot, state.listed[first], state.listed[second]):
                    return True
    return False


@subroutine
def _report_bridge(state: Struct, one: int, other: int, link: int, ends: Bits, group: int) -> bool:
    """The two cells cannot both be `link` if each sees one of the group's two places for it."""
    shared = lowest(state.candidates[one] ^ number_set(state, link))
    for near in members(ends & state.peers[one]):
        far = lowest(ends ^ cell_set(state, near))
        if not has(state.peers[other], far) or not eliminate_number(
            state, state.peers[one] & state.peers[other], shared
        ):
            continue
        _link_in_cell(state, one, shared, link, 0)
        strong_link(state, near, far, link, group, 2)
        _link_in_cell(state, other, link, shared, 4)
        return report(state)
    return False


@subroutine
def _link_in_cell(state: Struct, cell: int, number: int, other: int, index: int) -> None:
    claim(state, cell, number, False, NONE, index)
    claim(state, cell, other, True, NONE, index + 1)


@subroutine
def _report_bridges(state: Struct, one: int, other: int) -> bool:
    wings = cell_set(state, one) | cell_set(state, other)
    for link in members(state.candidates[one]):
        for group in full_groups(state):
            ends = state.places[link] & state.cells_of[group]
            if popcount(ends) == 2 and not ends & wings and _report_bridge(state, one, other, link, ends, group):
                return True
    return False


def w_wing(state: Struct) -> bool:
    pairs = cells_with(state, 2)
    for one in members(pairs):
        for other in members(pairs & ~state.peers[one] & cell_set(state, one) - 1):
            if state.candidates[one] == state.candidates[other] and _report_bridges(state, other, one):
                return True
    return False
