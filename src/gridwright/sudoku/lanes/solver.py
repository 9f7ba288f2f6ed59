"""The loop that keeps every lane busy."""

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import GAVE_UP
from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.pool import stop_if_abandoned
from gridwright.kernels.structs import Boxed, Bytes
from gridwright.kernels.vectors import EVERY_LANE, LANES
from gridwright.sudoku.lanes.guess import guess, take_back
from gridwright.sudoku.lanes.state import CELLS, state_of_this_thread
from gridwright.sudoku.lanes.sweep import sweep
from gridwright.sudoku.lanes.transfer import load_puzzle, store_solution

# The hardest known puzzles take a few hundred guesses; some sparse unsolvable ones would take millions.
GUESS_BUDGET = 4096
SWEEPS_PER_SLICE = 50_000

Counts = NDArray[np.int8]


def solve_grids(grids: Bytes, limit: int, counts: Counts, solutions: Bytes) -> None:
    """Look for up to `limit` solutions of each grid, whose bytes must all be from 0 to 9.

    `counts` receives how many were found, or GAVE_UP. `solutions` is contiguous, of shape (grids, k, 9, 9),
    and receives the first k of each; where there are fewer it is left as it was.
    """
    cells = grids.reshape(-1).view()
    cells.flags.writeable = False  # one compiled version then serves read-only grids too
    state, resume = state_of_this_thread(), False
    while not _run(state, cells, limit, counts, solutions.reshape(-1), solutions.shape[1], resume):
        stop_if_abandoned()
        resume = True


@inline
def _refill(state: Struct, cells: Bytes, counts: Counts) -> None:
    """Give each lane whose branch has ended its next branch, or else the next puzzle."""
    ended = state.ended
    while ended:
        lane, ended = np.uint64(lowest(ended)), without_lowest(ended)
        if state.depth[lane]:
            take_back(state, lane)
        elif state.taken < len(counts):
            load_puzzle(state, lane, cells, state.taken * CELLS)
            state.puzzle[lane], state.guesses[lane], counts[state.taken] = state.taken, 0, 0
            state.taken += 1
        else:
            state.busy &= ~(1 << np.int64(lane))


@inline
def _record_solutions(state: Struct, lanes: int, limit: int, counts: Counts, solutions: Bytes, kept: int) -> None:
    while lanes:
        lane, lanes = np.uint64(lowest(lanes)), without_lowest(lanes)
        puzzle = state.puzzle[lane]
        if counts[puzzle] < kept:
            store_solution(state, lane, solutions, (puzzle * kept + counts[puzzle]) * CELLS)
        counts[puzzle] += 1
        if counts[puzzle] == limit:
            state.depth[lane] = 0


@inline
def _guess_or_give_up(state: Struct, lanes: int, counts: Counts) -> None:
    while lanes:
        lane, lanes = np.uint64(lowest(lanes)), without_lowest(lanes)
        if state.guesses[lane] < GUESS_BUDGET:
            guess(state, lane)
        else:
            counts[state.puzzle[lane]], state.depth[lane] = GAVE_UP, 0
            state.ended |= 1 << np.int64(lane)


@kernel
def _run(boxed: Boxed, cells: Bytes, limit: int, counts: Counts, solutions: Bytes, kept: int, resume: bool) -> bool:
    """Work for one slice. True when every puzzle is finished."""
    state = boxed[0]
    if not resume:
        state.taken = 0
        state.busy = state.ended = EVERY_LANE
        for lane in range(LANES):
            state.depth[lane] = 0
    for _ in range(SWEEPS_PER_SLICE):
        _refill(state, cells, counts)
        if not state.busy:
            return True
        failed, solved, stuck = sweep(state, state.ended)
        state.ended = (failed | solved) & state.busy
        _record_solutions(state, solved & state.busy, limit, counts, solutions, kept)
        _guess_or_give_up(state, stuck & state.busy, counts)
    return False
