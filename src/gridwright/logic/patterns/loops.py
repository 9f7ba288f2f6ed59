"""Walking round loops of cells in which two numbers could trade places.

The cells are coloured alternately, and every group that the loop touches must hold one cell of each colour.
"""

from gridwright.kernels.bits import Bits, highest, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import cell_set, groups_at, has
from gridwright.logic.compiled.state import NONE
from gridwright.logic.technique import EXPLAINER, OTHER_FORM

RECTANGLE = 4  # cells
MOST_GUARDIANS = 2  # unless they all have the same extra candidate


@subroutine
def _push(state: Struct, cell: int, guardians: int, extras: Bits) -> None:
    depth = state.loop_length
    state.loop[depth], state.loop_guardians[depth], state.loop_extras[depth] = cell, guardians, extras
    state.loop_turn[depth], state.loop_untried[depth] = NONE, state.empty & 0
    state.extras[cell] = state.candidates[cell] & ~state.candidates[state.loop[0]]
    state.colours[depth & 1] |= cell_set(state, cell)
    state.loop_length = depth + 1


@subroutine
def _has_company(state: Struct, cell: int, cells: Bits) -> bool:
    """Whether each of its groups has another of the cells."""
    found = True
    for turn in groups_at(state, cell):
        found &= popcount(state.cells_of[state.groups_of[cell, turn]] & cells) > 1
    return found


@subroutine
def _may_be_on_loop(state: Struct, start: int) -> bool:
    """Drop the cells that are alone in a group, until none is, or the start is."""
    cells, before = state.few, state.few & 0
    while cells != before and _has_company(state, start, cells):
        before = cells
        for cell in members(before):
            if not _has_company(state, cell, cells):
                cells ^= cell_set(state, cell)
    return bool(cells == before)


@subroutine
def start_loops(state: Struct, start: int) -> None:
    """The start has two candidates. Other cells may have lost one of them, except to Sudoku Explainer."""
    one, other = lowest(state.candidates[start]), highest(state.candidates[start])
    state.few = state.places[one] & state.places[other]
    if not state.options & EXPLAINER:
        state.few = (state.places[one] | state.places[other]) & state.allowed[one] & state.allowed[other]
    state.few &= ~state.ruled
    state.loop_length = 0
    state.colours[0] = state.colours[1] = state.empty & 0
    if popcount(state.few) >= RECTANGLE and has(state.few, start) and _may_be_on_loop(state, start):
        _push(state, start, 0, state.candidates[start] & 0)


@subroutine
def _turn(state: Struct, depth: int) -> None:
    """Go on to the cell's next group, or step back from the cell."""
    cell, turn = state.loop[depth], state.loop_turn[depth] + 1
    state.loop_turn[depth] = turn
    if turn == state.group_count_of[cell] or depth + 1 == state.size:
        state.colours[depth & 1] ^= cell_set(state, cell)
        state.loop_length = depth
        return
    group = state.loop_group[depth] = state.groups_of[cell, turn]
    if not depth or group != state.loop_group[depth - 1]:
        state.loop_untried[depth] = state.cells_of[group] & state.few & ~(state.colours[0] | state.colours[1])


@subroutine
def _try_next_cell(state: Struct, depth: int) -> bool:
    cell = lowest(state.loop_untried[depth])
    state.loop_untried[depth] = without_lowest(state.loop_untried[depth])
    own = state.candidates[cell] & ~state.candidates[state.loop[0]]
    extras, guardians = state.loop_extras[depth] | own, state.loop_guardians[depth] + bool(own)
    if state.options & EXPLAINER:  # it remembers the extras of cells that it tried here before
        state.loop_extras[depth] = extras
    if own and guardians > MOST_GUARDIANS and popcount(extras) > 1 and not state.options & OTHER_FORM:
        return False
    if state.peers[cell] & state.colours[~depth & 1]:
        return False
    _push(state, cell, guardians, extras)
    return True


@subroutine
def _is_closed(state: Struct) -> bool:
    length = state.loop_length
    if length < RECTANGLE or length & 1 or not has(state.peers[state.loop[0]], state.loop[length - 1]):
        return False
    for group in range(state.group_count):
        if bool(state.cells_of[group] & state.colours[0]) != bool(state.cells_of[group] & state.colours[1]):
            return False
    return True


@subroutine
def next_loop(state: Struct) -> bool:
    """Go on to the next loop of at most `state.size` cells. The other form allows any number of guardians."""
    while state.loop_length:
        depth = state.loop_length - 1
        if not state.loop_untried[depth]:
            _turn(state, depth)
        elif _try_next_cell(state, depth) and _is_closed(state):
            return True
    return False
