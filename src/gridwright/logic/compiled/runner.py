"""Climbing a ladder. Each technique is called by its address, so it is compiled only when a puzzle gets that far."""

from typing import Any

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.logic.compiled.notes import END, PLACED, REMOVED
from gridwright.logic.compiled.position import cell_set, fill, number_set, remove

FOUND, STUCK, FINISHED, PAUSED, MISSING = range(1, 6)

WORK_PER_SLICE = 1 << 21
SWEEP_WORK = 64  # a sweep's call for one cell may cost this many times more than a whole simple search


@subroutine
def begin(state: Struct, rung: int) -> None:
    """Set out what the technique on this rung is asked for."""
    state.size, state.options, state.keep = state.sizes[rung], state.all_options[rung], state.keeps[rung]
    state.rating = state.ratings[rung]
    state.note_count = state.kept_notes = state.found = 0


@subroutine
def search(state: Struct, rung: int) -> bool:
    """Run one technique, or go on with it. False if it has to pause."""
    work = 1 + state.cell_count * state.cell_count // SWEEP_WORK
    if not state.part:
        begin(state, rung)
    if not state.sweeps[rung]:
        state.work_left -= work
        call(state.addresses[rung], state)
    while state.part < state.sweeps[rung] * state.cell_count:
        if state.work_left < 0:
            return False
        state.sweep, state.start = state.part // state.cell_count, state.part % state.cell_count
        state.part += 1
        state.work_left -= work * SWEEP_WORK
        if call(state.addresses[rung], state):
            break
    state.part = 0
    return True


@subroutine
def climb(state: Struct) -> int:
    while state.rung < state.rung_count:
        if not state.addresses[state.rung]:
            return MISSING
        if state.work_left < 0 or not search(state, state.rung):
            return PAUSED
        if state.found:
            return FOUND
        state.rung += 1
    return STUCK


def find_step(state: Struct) -> int:
    """Leave in the notes the findings of the first technique that has any."""
    state.work_left = WORK_PER_SLICE
    return climb(state)


@subroutine
def _take_step(state: Struct) -> None:
    entry = state.path[state.path_length]
    entry[0], entry[1], entry[2] = state.rung, int(10 * state.best_rating + 0.5), popcount(state.empty)
    state.path_length += 1
    for index in range(state.note_count):
        role, cell, number = state.notes[index, 0], state.notes[index, 1], state.notes[index, 2]
        if role == PLACED:
            fill(state, cell, number)
        elif role == REMOVED:
            remove(state, cell, number)
        elif role == END:
            return


@subroutine
def load_givens(state: Struct, givens: Any) -> None:
    """Each cell's number is counted from 1, and 0 is an empty cell."""
    state.empty = cell_set(state, state.cell_count) - 1
    for number in range(state.number_count):
        state.allowed[number] = state.empty
    for cell in range(state.cell_count):
        state.candidates[cell] &= 0
        if givens[cell]:
            state.empty ^= cell_set(state, cell)
            state.allowed[givens[cell] - 1] &= ~state.peers[cell]
    for number in range(state.number_count):
        state.places[number] = state.allowed[number] & state.empty
        for cell in members(state.places[number]):
            state.candidates[cell] |= number_set(state, number)


def follow_paths(state: Struct) -> int:
    """Take each grid as far as the ladder goes, and log the steps. The grids must have a solution."""
    state.work_left = WORK_PER_SLICE
    while state.grids_done < state.grid_count:
        if not state.underway:
            load_givens(state, state.grids[state.grids_done])
        state.underway = True
        outcome = climb(state) if state.empty else STUCK
        if outcome == FOUND:
            _take_step(state)
        elif outcome == STUCK:
            state.path_ends[state.grids_done] = state.path_length
            state.cells_left[state.grids_done] = popcount(state.empty)
            state.grids_done += 1
            state.underway = False
        else:
            return outcome
        state.rung = 0
    return FINISHED
