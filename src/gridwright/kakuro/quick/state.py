"""The struct that the kernels share. In a set of digits, bit d stands for the digit d."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from gridwright.core.values import Grid
from gridwright.kakuro.kinds import MAX_SIDE
from gridwright.kakuro.runs import DIGITS, MAX_RUNS, Run
from gridwright.kernels.jit import Struct, inline

MAX_CELLS = MAX_SIDE**2
LONGEST = len(DIGITS)
EVERY_DIGIT = sum(1 << digit for digit in DIGITS)
BLOCK = 1  # its one candidate is 0
NO_RUN = MAX_RUNS  # its slot is never queued
QUEUE = 4096  # a power of two
SAVED = 1 << 17  # candidate sets, for all the guesses together

LAYOUT = np.dtype(
    [
        *[(name, np.int64) for name in ("size", "run_count", "head", "tail", "work_left")],
        ("most_series", np.int64),  # a run with more than this is not looked into
        ("seed", np.uint64),
        *[(name, np.int64, LONGEST) for name in ("held", "narrowed", "supported")],  # by a run's cells
        *[(name, np.uint32, MAX_RUNS + 1) for name in ("first", "step", "length", "sum")],
        ("failures", np.int64, MAX_RUNS + 1),
        ("runs_at", np.uint32, (MAX_CELLS, 2)),  # across and down
        ("queue", np.uint32, QUEUE),
        ("is_idle", np.uint8, MAX_RUNS + 1),  # not in the queue, but can be put there
        ("candidates", np.uint16, MAX_CELLS),
        ("guessed", np.uint32, MAX_CELLS),  # the cell at each depth
        ("saved", np.uint16, SAVED),
        # For tuning.
        *[(name, np.int64) for name in ("width", "window_runs", "window_cells")],
        ("skills", np.int64, 2),  # the `most_series` of the player, and of the weaker one
        ("digits", np.uint8, MAX_CELLS),  # the solution
        ("cells", np.uint32, MAX_CELLS),  # of the window
        ("runs", np.uint32, MAX_RUNS),  # through those cells
        ("in_window", np.uint8, MAX_RUNS + 1),  # for each run
        ("start", np.uint16, (2, MAX_CELLS)),  # what each player can tell without those runs
        ("found", np.int64, (2, MAX_CELLS)),
    ],
    align=True,
)


IS_DOWN, FIRST, LENGTH, SUM = range(4)  # the columns of a table of runs


def as_table(runs: Sequence[Run]) -> Grid:
    return np.fromiter(chain.from_iterable(runs), np.int64).reshape(len(runs), -1)


@inline
def cell_of(state: Struct, run: int, place: int) -> np.uint64:
    return np.uint64(state.first[run] + place * state.step[run])


@inline
def load(state: Struct, table: Grid, width: int, size: int) -> None:
    for cell in range(size):
        state.runs_at[cell, 0] = state.runs_at[cell, 1] = NO_RUN
    for run in range(len(table)):
        is_down = table[run, IS_DOWN]
        state.first[run], state.length[run], state.sum[run] = table[run, FIRST], table[run, LENGTH], table[run, SUM]
        state.step[run], state.failures[run], state.is_idle[run] = width if is_down else 1, 1, True
        for place in range(state.length[run]):
            state.runs_at[cell_of(state, run, place), is_down] = run
    state.run_count, state.size, state.head, state.tail = len(table), size, 0, 0
    state.is_idle[NO_RUN] = False
    state.failures[NO_RUN] = 0


@inline
def unknown(state: Struct, cell: int) -> int:
    """A cell's candidates before any pruning."""
    return BLOCK if min(state.runs_at[cell, 0], state.runs_at[cell, 1]) == NO_RUN else EVERY_DIGIT
