"""The quick solver: pruning, and guesses in the runs that have failed most."""

from collections.abc import Sequence

import numpy as np

from gridwright.core.results import GAVE_UP
from gridwright.core.values import Grid
from gridwright.kakuro.quick.pruning import narrow, settle, wake
from gridwright.kakuro.quick.state import LAYOUT, SAVED, as_table, load, unknown
from gridwright.kakuro.runs import ALL_SERIES, Run
from gridwright.kernels.bits import lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel, subroutine
from gridwright.kernels.structs import Boxed, allocate

WORK = 200_000  # runs pruned, in about 20 ms
CELLS_PER_RUN = 32  # looking through so many costs as much as pruning one
NO_CELL = -1


def solve_all(puzzles: Sequence[tuple[Sequence[Run], Grid]], limit: int) -> tuple[Grid, Grid]:
    """For runs and givens of one shape: each count up to the limit, or GAVE_UP, and that many grids for each."""
    boxed, shape = allocate(LAYOUT), puzzles[0][1].shape
    grids = np.zeros((len(puzzles), limit, shape[0] * shape[1]), np.int64)
    pairs = zip(puzzles, grids, strict=True)
    counts = [_solve(boxed, as_table(runs), shape[1], givens.flatten(), found) for (runs, givens), found in pairs]
    return np.array(counts), grids.reshape(len(puzzles), limit, *shape)


@kernel
def _solve(boxed: Boxed, table: Grid, width: int, givens: Grid, found: Grid) -> int:
    state = boxed[0]
    load(state, table, width, len(givens))
    for cell in range(len(givens)):
        state.candidates[cell] = 1 << givens[cell] if givens[cell] else unknown(state, cell)
    state.most_series, state.work_left = ALL_SERIES, WORK
    for run in range(state.run_count):
        wake(state, run)
    return count_solutions(state, found)


@subroutine
def count_solutions(state: Struct, found: Grid) -> int:
    """From the candidates and the queue as they are. It stops when `found` is full, or the work is spent."""
    count = depth = 0
    while state.work_left > 0 and (depth + 1) * state.size <= SAVED:
        if settle(state):
            cell = _cell_to_guess(state)
            if cell != NO_CELL:
                _guess(state, depth, cell)
                depth += 1
                continue
            for each in range(state.size):
                found[count, each] = lowest(state.candidates[each])
            count += 1
        if not depth or count == len(found):
            return count
        depth -= 1
        _retract(state, depth)
    return GAVE_UP


@inline
def _cell_to_guess(state: Struct) -> int:
    best, best_choices, best_failures = NO_CELL, 1, 0
    state.work_left -= state.size // CELLS_PER_RUN
    for cell in range(state.size):
        choices = popcount(state.candidates[cell])
        if choices > 1:
            failures = state.failures[state.runs_at[cell, 0]] + state.failures[state.runs_at[cell, 1]]
            if failures * best_choices > best_failures * choices:
                best, best_choices, best_failures = cell, choices, failures
    return best


@inline
def _guess(state: Struct, depth: int, cell: int) -> None:
    """The cell takes its lowest digit."""
    for each in range(state.size):
        state.saved[depth * state.size + each] = state.candidates[each]
    state.guessed[depth] = cell
    narrow(state, cell, 1 << lowest(state.candidates[cell]))


@inline
def _retract(state: Struct, depth: int) -> None:
    for each in range(state.size):
        state.candidates[each] = state.saved[depth * state.size + each]
    narrow(state, state.guessed[depth], without_lowest(state.candidates[state.guessed[depth]]))
