"""What follows from the fillings of one tie. `state.size` is the most empty cells that it may have."""

from gridwright.kernels.bits import lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.logic.compiled.notes import BROKEN, eliminate, eliminate_number, involve, note, place, report
from gridwright.logic.compiled.position import cell_set, is_single
from gridwright.logic.compiled.state import NONE
from gridwright.logic.sums.notes import has_outcome, look_at
from gridwright.logic.ties.options import AT_A_GLANCE, BARE, FITS, LEFTOVERS, NEEDS, TIE, WITH_SERIES
from gridwright.logic.ties.pruning import length_of, member
from gridwright.logic.ties.revision import BY_BOUNDS, THOROUGH, numbers_of, revise


@subroutine
def _ties_to_search(state: Struct) -> range:
    if state.subject != NONE:
        return range(state.subject, state.subject + 1)
    if state.options & LEFTOVERS:
        return range(state.first_leftover, state.tie_count)
    return range(0 if state.options & WITH_SERIES else state.line_count, state.first_whole)


@subroutine
def _keep_usable(state: Struct, tie: int) -> None:
    for index in range(length_of(state, tie)):
        cell = member(state, tie, index)
        kept = state.candidates[cell] & state.usable[index]
        if kept == state.candidates[cell]:
            continue
        if is_single(kept):
            place(state, cell, lowest(kept))
        else:
            eliminate(state, cell_set(state, cell), ~kept)


@subroutine
def _fit(state: Struct, tie: int) -> None:
    for index in range(length_of(state, tie)):
        cell = member(state, tie, index)
        is_bare = state.options & BARE and not state.filled[cell]
        state.offered[index] = state.every_number if is_bare else numbers_of(state, cell)
    by_bounds = state.options & AT_A_GLANCE and state.tie_diagrams[tie] == NONE
    if not revise(state, tie, BY_BOUNDS if by_bounds else THOROUGH):
        involve(state, BROKEN, NONE)
        return
    if state.options & FITS:
        _keep_usable(state, tie)
    for index in range(state.victim_count if state.options & NEEDS else 0):
        eliminate_number(state, state.victim_cells[index], state.victim_numbers[index])


def fitting(state: Struct) -> bool:
    for tie in _ties_to_search(state):
        is_too_wide = state.options & AT_A_GLANCE and not state.tie_is_narrow[tie]
        if is_too_wide or not 0 < popcount(state.tie_cells[tie] & state.empty) <= state.size:
            continue
        look_at(state, tie)
        _fit(state, tie)
        if has_outcome(state):
            note(state, TIE, tie, NONE, NONE)
            if report(state):
                return True
    return False
