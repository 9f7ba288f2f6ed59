"""The segment solver's loop. Each lane follows one branch, and the other branches wait on a stack that all share."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Int, Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.kernels.vectors import (
    EVERY_LANE,
    LANES,
    as_vectors,
    lanes_at_most,
    lanes_equal,
    maximum,
    popcounts,
    select,
    splat,
)
from gridwright.search.segments.model import BLAME, MAX_CELLS, STACK_WORDS
from gridwright.search.segments.sweep import newly_failed, sweep

CELL_BITS = (MAX_CELLS - 1).bit_length()
HEAVIEST = 1 << 18  # a score and a cell must fit one word


@inline
def _choose_cells(state: Struct) -> int:
    """Each lane's open cell of most weight, halved for each candidate. Returns the lanes that have no open cell."""
    best, heaviest = splat(0), 0
    for cell in range(np.uint32(state.cell_count)):
        counts = popcounts(as_vectors(state.candidates)[cell])
        emptied = lanes_equal(counts, 0) & state.busy
        if emptied:
            state.weights[cell] += BLAME * newly_failed(state, emptied)
        heaviest = max(heaviest, state.weights[cell])
        score = (splat(state.weights[cell]) >> counts) + 1 << CELL_BITS | cell
        best = select(lanes_at_most(counts, 1), best, maximum(best, score))
    as_vectors(state.choices)[0] = best & (1 << CELL_BITS) - 1
    if heaviest > HEAVIEST:
        for cell in range(state.cell_count):
            state.weights[cell] = state.weights[cell] + BLAME >> 1
    return int(lanes_equal(best, 0))


@inline
def branch(state: Struct, lane: Int, cell: Int, candidate: int) -> None:
    """The lane tries the candidate, and the position without it goes on the stack."""
    start = np.uint64(state.height * state.cell_count)
    for other in range(np.uint64(state.cell_count)):
        state.stack[start + other] = state.candidates[other, lane]
    state.stack[start + cell] ^= 1 << candidate
    state.candidates[cell, lane] = 1 << candidate
    state.height += 1


@inline
def _guess(state: Struct, lanes: int) -> None:
    if (state.height + state.cell_count + LANES) * state.cell_count > STACK_WORDS:
        lanes &= 1  # one lane alone never stacks more branches than there are cells
    while lanes:
        lane, lanes = np.uint32(lowest(lanes)), without_lowest(lanes)
        cell = state.choices[0, lane]
        branch(state, lane, cell, random_member(state, state.candidates[cell, lane]))


@inline
def _fill_idle_lanes(state: Struct) -> None:
    if state.floor and not state.busy:
        state.floor = min(state.floor, state.height - 1)
    while state.busy != EVERY_LANE and state.height > state.floor:
        lane = np.uint32(lowest(~state.busy))
        state.busy |= 1 << lane
        state.height -= 1
        start = np.uint64(state.height * state.cell_count)
        for cell in range(np.uint64(state.cell_count)):
            state.candidates[cell, lane] = state.stack[start + cell]


@inline
def _write_solutions(state: Struct, lanes: int, solutions: NDArray[np.int64], found: int) -> int:
    """A lane for which there is no room stays busy, and comes up again."""
    while lanes and found < len(solutions):
        lane, lanes = lowest(lanes), without_lowest(lanes)
        for cell in range(state.cell_count):
            solutions[found, cell] = lowest(state.candidates[cell, lane])
        state.busy, found = state.busy ^ 1 << lane, found + 1
    return found


@kernel
def run(boxed: Boxed, sweeps: int, solutions: NDArray[np.int64]) -> int:
    """Search until no lane is busy, the sweeps are used up or `solutions` is full. Returns how many were written."""
    state, found = boxed[0], 0
    while sweeps and state.busy and found < len(solutions):
        settled, sweeps = sweep(state), sweeps - 1
        filled = _choose_cells(state)
        state.busy &= ~state.failed
        found = _write_solutions(state, settled & state.busy & filled, solutions, found)
        _guess(state, settled & state.busy & ~filled)
        _fill_idle_lanes(state)
    return found
