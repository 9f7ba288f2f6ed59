"""The struct that the kernels share.

In a set of numbers, bit 0 stands for 1. A filling is one word, with such a set in a slot for each cell of its clue.
A *unit* is a row or a column; the columns come after the rows.
"""

import numpy as np

from gridwright.kernels.bits import WORD, as_sets
from gridwright.kernels.jit import Int, Struct, inline
from gridwright.latin.clues import LARGEST_QUICK, LONGEST_CLUE, MOST_CLUES

MOST_CELLS = LARGEST_QUICK**2
MOST_FILLINGS = 1 << 19  # of all the clues together
SLOT, WHOLE_SLOT = LARGEST_QUICK, (1 << LARGEST_QUICK) - 1
SWITCHED_ON, WAITING = range(2)  # the sets of clues

LAYOUT = np.dtype(
    [
        *[(name, np.int64) for name in ("size", "clue_count", "waiting_units", "guesses_left", "most_blanks")],
        ("looks_across", np.int64),  # whether to look for needed numbers and subsets
        ("seed", np.uint64),
        ("sets", np.uint64, (2, MOST_CLUES // WORD)),
        ("clues_at", np.uint64, (MOST_CELLS, MOST_CLUES // WORD)),
        ("units_at", np.int64, MOST_CELLS),
        *[(name, np.int64, LONGEST_CLUE + 1) for name in ("untried", "left", "tallest", "so_far")],  # in listing
        *[(name, np.uint32, MOST_CLUES + 1) for name in ("first", "length", "fitting")],  # the fillings that fit lead
        ("cells", np.uint8, (MOST_CLUES, LONGEST_CLUE)),
        ("unit_cells", np.uint8, (2 * LARGEST_QUICK, LARGEST_QUICK)),
        *[(name, np.int16, MOST_CELLS) for name in ("candidates", "solution")],
        *[(name, np.int32, MOST_CELLS) for name in ("failures", "guessed_cell", "guessed_number")],
        ("saved_candidates", np.int16, (MOST_CELLS, MOST_CELLS)),  # by the depth of the guess
        ("saved_fitting", np.uint32, (MOST_CELLS, MOST_CLUES)),
        ("fillings", np.int64, MOST_FILLINGS),
    ],
    align=True,
)


@inline
def begin(state: Struct, size: int) -> None:
    """An empty grid, with no clues."""
    state.size, state.clue_count, state.first[0] = size, 0, 0
    for row in range(size):
        for column in range(size):
            cell = state.unit_cells[row, column] = state.unit_cells[size + column, row] = row * size + column
            state.units_at[cell] = 1 << row | 1 << size + column
            for word in range(MOST_CLUES // WORD):
                state.clues_at[cell, word] = 0


@inline
def every_number(state: Struct) -> int:
    return int((1 << state.size) - 1)


@inline
def narrow(state: Struct, cell: Int, numbers: int) -> None:
    """Leave the cell these candidates. Its units and clues then wait to be looked at."""
    state.candidates[cell] = numbers
    state.waiting_units |= state.units_at[cell]
    as_sets(state.sets)[WAITING] |= as_sets(state.clues_at)[cell] & as_sets(state.sets)[SWITCHED_ON]
