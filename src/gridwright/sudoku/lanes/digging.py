"""Taking givens out of full grids while the solution stays unique: one grid in each lane.

A given can go unless some solution has another number in its cell. So each question is one search for one solution.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed, Bytes, allocate, fill
from gridwright.kernels.vectors import EVERY_LANE, LANES
from gridwright.sudoku.lanes.guess import guess, take_back
from gridwright.sudoku.lanes.state import BAND_CELLS, BANDS, CELLS, state_of_this_thread
from gridwright.sudoku.lanes.sweep import sweep
from gridwright.sudoku.lanes.transfer import load_puzzle

MAX_GRIDS = 512  # a few hundredths of a second's work

_PLAN = np.dtype(
    [
        ("count", np.int64),
        ("step", np.int64, LANES),  # how far each lane has come in its order
        ("orbit_start", np.int64, LANES),
        ("orbit_end", np.int64, LANES),
        ("spare", np.int64, MAX_GRIDS),  # how many more givens may go
        ("orders", np.uint8, (MAX_GRIDS, CELLS)),
        ("originals", np.uint8, (MAX_GRIDS, CELLS)),
        ("orbit_sizes", np.uint8, CELLS),
    ]
)


def dig_grids(grids: Bytes, orders: NDArray[np.intp], orbit_sizes: NDArray[np.intp], floors: NDArray[np.intp]) -> Bytes:
    """Try each cell of up to MAX_GRIDS flat grids, in that grid's order, but keep at least its floor of givens.

    Each grid has one solution. The cells of an orbit stand together in the order, and go or stay together.
    """
    plan, dug = allocate(_PLAN), grids.copy()
    spare = np.count_nonzero(grids, axis=1) - floors
    fill(plan, count=len(grids), spare=spare, orders=orders, originals=grids, orbit_sizes=orbit_sizes)
    _dig(state_of_this_thread(), plan, dug.reshape(-1))
    return dug


@inline
def _find_next_given(plan: Struct, lane: np.uint64, puzzle: int) -> bool:
    """Stay in the orbit, or move on to the next that can be spared. False if there is none."""
    while plan.step[lane] == plan.orbit_end[lane]:
        if plan.step[lane] == CELLS:
            return False
        cell = plan.orders[puzzle, plan.step[lane]]
        size = np.int64(plan.orbit_sizes[cell])
        plan.orbit_start[lane], plan.orbit_end[lane] = plan.step[lane], plan.step[lane] + size
        if size <= plan.spare[puzzle] and plan.originals[puzzle, cell]:
            plan.spare[puzzle] -= size
        else:
            plan.step[lane] += size
    return True


@inline
def _ask_about_next_given(state: Struct, plan: Struct, lane: np.uint64, cells: Bytes) -> None:
    """Take it out, and start the search for a solution that differs there."""
    puzzle = state.puzzle[lane]
    cell = np.int64(plan.orders[puzzle, plan.step[lane]])
    plan.step[lane] += 1
    cells[puzzle * CELLS + cell] = 0
    load_puzzle(state, lane, cells, puzzle * CELLS)
    band, position = divmod(cell, BAND_CELLS)
    state.candidates[BANDS * (np.int64(plan.originals[puzzle, cell]) - 1) + band, lane] &= ~(1 << position)


@inline
def _refill(state: Struct, plan: Struct, cells: Bytes) -> None:
    """Give each lane whose branch has ended its next branch, or its next given, or else the next grid."""
    ended = state.ended
    while ended:
        lane = np.uint64(lowest(ended))
        if state.depth[lane]:
            take_back(state, lane)
        elif _find_next_given(plan, lane, state.puzzle[lane]):
            _ask_about_next_given(state, plan, lane, cells)
        elif state.taken < plan.count:
            state.puzzle[lane], plan.step[lane], plan.orbit_end[lane] = state.taken, 0, 0
            state.taken += 1
            continue
        else:
            state.busy &= ~(1 << np.int64(lane))
        ended = without_lowest(ended)


@inline
def _put_orbit_back(state: Struct, plan: Struct, lane: np.uint64, cells: Bytes) -> None:
    puzzle = state.puzzle[lane]
    for step in range(plan.orbit_start[lane], plan.orbit_end[lane]):
        cell = plan.orders[puzzle, step]
        cells[puzzle * CELLS + cell] = plan.originals[puzzle, cell]
        plan.spare[puzzle] += 1
    plan.step[lane], state.depth[lane] = plan.orbit_end[lane], 0


@kernel
def _dig(boxed_state: Boxed, boxed_plan: Boxed, cells: Bytes) -> None:
    state, plan = boxed_state[0], boxed_plan[0]
    state.taken = 0
    state.busy = state.ended = EVERY_LANE
    for lane in range(LANES):
        state.depth[lane], plan.step[lane], plan.orbit_end[lane] = 0, CELLS, CELLS
    while state.busy:
        _refill(state, plan, cells)
        failed, solved, stuck = sweep(state, state.ended)
        state.ended, solved, stuck = (failed | solved) & state.busy, solved & state.busy, stuck & state.busy
        while solved:
            _put_orbit_back(state, plan, np.uint64(lowest(solved)), cells)
            solved = without_lowest(solved)
        while stuck:
            guess(state, np.uint64(lowest(stuck)))
            stuck = without_lowest(stuck)
