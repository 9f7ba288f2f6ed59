"""The best alternating chain as a rung of the rating ladder. It notes the outcome, and nothing to tell it by."""

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct
from gridwright.kernels.shared import call
from gridwright.logic.compiled.notes import PLACED, REMOVED, note, offer
from gridwright.logic.technique import ALL_LINKS
from gridwright.sudoku.chains.geometry import CELLS, SIDE
from gridwright.sudoku.chains.state import LIST_ALTERNATING, LOAD, MAX_CANDIDATES, NONE, state_at
from gridwright.sudoku.chains.steps import NO_STEP


def best_alternating(ladder: Struct) -> bool:
    """`ladder` is the state that every technique takes, and its `inner` is that of the chains."""
    state, count = state_at(ladder.inner), 0
    for cell in range(CELLS):
        state.full[cell] = ladder.candidates[cell]
        count += popcount(ladder.candidates[cell])
    if count > MAX_CANDIDATES:
        return False
    state.rules = ALL_LINKS
    call(state.parts[LOAD], state)
    call(state.parts[LIST_ALTERNATING], state)
    if state.best_rank == NO_STEP:
        return False
    for node in range(2 * state.count):
        if state.ranks[node] == state.best_rank:
            cell, number = divmod(state.name_of[node >> 1], SIDE)
            note(ladder, PLACED if node & 1 else REMOVED, cell, number, NONE)
    return offer(ladder, 0, state.best_rating, 0)
