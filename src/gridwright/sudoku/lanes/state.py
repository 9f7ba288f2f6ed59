"""What the lanes remember. A puzzle is 27 words: word 3 * (number - 1) + band holds those candidates."""

import numpy as np

from gridwright.kernels.pool import once_per_thread
from gridwright.kernels.structs import Boxed, allocate
from gridwright.kernels.vectors import LANES

NUMBERS = 9
BANDS = 3
BAND_CELLS = 27
CELLS = BANDS * BAND_CELLS
WORDS = NUMBERS * BANDS
WORDS_PADDED = 32  # whole cache lines
ACROSS, DOWN = 0, 1

LAYOUT = np.dtype(
    [
        ("candidates", np.uint32, (WORDS, LANES)),
        ("placed", np.uint32, (WORDS, LANES)),  # those candidates that are alone in their row
        ("solved", np.uint32, (BANDS, LANES)),  # cells where some number is placed
        ("naked", np.uint32, (BANDS, LANES)),  # cells with one candidate, still to be placed
        ("pairs", np.uint32, (BANDS, LANES)),  # cells with two candidates
        (
            "peers",
            np.uint32,
            (2, LANES),
        ),  # [DOWN, i]: the column of a band's cell i; [ACROSS, i]: all else that it sees
        ("cells", np.uint32, (BANDS, LANES)),  # [a, i]: the index of cell i of band a
        ("untried", np.uint32, (CELLS, LANES, WORDS_PADDED)),  # each lane's stack of other sides of its guesses
        ("depth", np.int64, LANES),
        ("guesses", np.int64, LANES),
        ("puzzle", np.int64, LANES),
        ("taken", np.int64),  # how many puzzles have entered a lane
        ("busy", np.int64),  # the lanes that hold a puzzle
        ("ended", np.int64),  # the lanes whose branch has ended
    ]
)


@once_per_thread
def state_of_this_thread() -> Boxed:
    """Filling in the tables takes longer than solving a puzzle."""
    row, column = np.divmod(np.arange(BAND_CELLS), NUMBERS)
    down = column[:, None] == column
    across = ((row[:, None] == row) | (column[:, None] // 3 == column // 3)) & ~down
    state = allocate(LAYOUT)
    state.view(np.uint8).fill(0)
    state["peers"][0, :, :BAND_CELLS] = np.array([across, down]) @ (1 << np.arange(BAND_CELLS))
    state["cells"][0, :, :BAND_CELLS] = np.arange(CELLS).reshape(BANDS, BAND_CELLS)
    return state
