"""Completing the tables of the ties, and deriving the *leftovers* by the rule of 45.

An *area* is some full groups side by side, so its total is known. Taking stated sums away from it leaves a *residue*:
a weight for each cell, and a total. A residue with few cells is a leftover, and is a tie like any other.
"""

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import cell_set, has
from gridwright.logic.compiled.runner import FINISHED
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import MAX_LEFTOVERS, MAX_TERMS
from gridwright.logic.ties.pruning import length_of, member

LONGEST_LEFTOVER = 12  # cells

# Which sums are taken away, in turn: those inside; those that leave fewer cells; any that clear cells of the area.
INSIDE, SHORTER, COVERING = range(3)


@subroutine
def _relate_members(state: Struct, tie: int) -> None:
    first, cells = state.first_member[tie], state.open_cells & 0
    for index in range(length_of(state, tie)):
        cell, sees, kin = member(state, tie, index), 0, 0
        for other in range(length_of(state, tie)):
            if has(state.peers[cell], member(state, tie, other)):
                sees |= 1 << other
                kin |= (state.member_weights[first + index] == state.member_weights[first + other]) << other
        state.member_sees[first + index], state.member_kin[first + index] = sees, kin
        cells |= cell_set(state, cell)
    state.tie_cells[tie], state.revised_at[tie] = cells, 0


@subroutine
def _is_worth_taking(state: Struct, area: int, tie: int, times: int, stage: int) -> bool:
    cleared = added = added_inside = 0
    for index in range(state.first_member[tie], state.first_member[tie + 1]):
        cell = state.member_cells[index]
        before = state.residue[cell]
        after = before - times * state.member_weights[index]
        cleared += before != 0 and after == 0 and (stage != COVERING or has(state.area_cells[area], cell))
        added += before == 0 and after != 0
        added_inside += abs(after) > abs(before) and has(state.area_cells[area], cell)
    if stage == INSIDE:
        return cleared == length_of(state, tie)
    return cleared > added if stage == SHORTER else cleared > 0 and not added_inside


@subroutine
def _take_away(state: Struct, tie: int, times: int) -> None:
    for index in range(state.first_member[tie], state.first_member[tie + 1]):
        cell = state.member_cells[index]
        state.residue[cell] -= times * state.member_weights[index]
        state.residue_cells &= ~cell_set(state, cell)
        if state.residue[cell]:
            state.residue_cells |= cell_set(state, cell)
    state.residue_total -= times * state.tie_totals[tie]
    state.terms[state.term_count, 0], state.terms[state.term_count, 1] = tie, times
    state.term_count += 1
    state.is_spent[tie] = True


@subroutine
def _keep_residue(state: Struct, area: int, first_term: int) -> bool:
    tie, cells = state.tie_count, state.residue_cells
    if not 0 < popcount(cells) <= LONGEST_LEFTOVER or tie - state.first_leftover == MAX_LEFTOVERS:
        return False
    for other in range(tie):
        if state.tie_cells[other] == cells and state.tie_diagrams[other] == NONE:
            return False
    end = state.first_member[tie]
    for cell in members(cells):
        state.member_cells[end], state.member_weights[end] = cell, state.residue[cell]
        end += 1
    state.first_member[tie + 1], state.tie_totals[tie], state.tie_is_narrow[tie] = end, state.residue_total, True
    state.tie_diagrams[tie] = state.tie_bags[tie] = NONE
    origin = state.origins[tie - state.first_leftover]
    origin[0], origin[1], origin[2] = area, first_term, state.term_count
    _relate_members(state, tie)
    state.tie_count += 1
    return True


@subroutine
def _derive_leftovers(state: Struct, area: int) -> None:
    for cell in range(state.cell_count):
        state.residue[cell] = has(state.area_cells[area], cell)
    for tie in range(state.first_whole):
        state.is_spent[tie] = state.tie_diagrams[tie] != NONE
    state.residue_cells, state.residue_total = state.area_cells[area], state.area_totals[area]
    first_term = kept_terms = state.term_count
    for stage in (INSIDE, SHORTER, COVERING):
        terms = state.term_count
        for tie in range(state.first_whole):
            for times in (1, -1):
                is_near = not state.is_spent[tie] and bool(state.tie_cells[tie] & state.residue_cells)
                if is_near and _is_worth_taking(state, area, tie, times, stage):
                    _take_away(state, tie, times)
        if state.term_count > terms and _keep_residue(state, area, first_term):
            kept_terms = state.term_count
    state.term_count = kept_terms


def set_up(state: Struct) -> int:
    """A new salt makes the memo of other rules stale."""
    state.tie_count, state.term_count, state.tick = state.first_leftover, 0, 1
    state.memo_salt, state.memo_used, state.memo_victims_used = state.memo_salt + 1, 0, 0
    for cell in range(state.cell_count):
        state.changed_at[cell] = 0
    for tie in range(state.tie_count):
        _relate_members(state, tie)
    for line in range(state.line_count):
        state.line_cells[line] = state.tie_cells[line]
    for area in range(state.area_count):
        if state.term_count + state.first_whole <= MAX_TERMS:
            _derive_leftovers(state, area)
    return FINISHED
