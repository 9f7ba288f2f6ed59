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

LAYOUT = np.dtype(
    [
        ("candidates", np.uint32, (WORDS, LANES)),
        ("placed", np.uint32, (WORDS, LANES)),  # those candidates that are alone in their row
        ("solved", np.uint32, (BANDS, LANES)),  # cells where some number is placed
        ("naked", np.uint32, (BANDS, LANES)),  # cells with one candidate, still to be placed
        ("pairs", np.uint32, (BANDS, LANES)),  # cells with two candidates
        ("peers", np.uint32, (BANDS * BANDS, LANES)),  # [3 * a + b, i]: the cells of band b that cell i of band a sees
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
    row, column = np.divmod(np.arange(CELLS), NUMBERS)
    box = row // 3 * 3 + column // 3
    sees = (row[:, None] == row) | (column[:, None] == column) | (box[:, None] == box)
    peers = sees.reshape(BANDS, BAND_CELLS, BANDS, BAND_CELLS) @ (1 << np.arange(BAND_CELLS))
    state = allocate(LAYOUT)
    state.view(np.uint8).fill(0)
    state["peers"][0, :, :BAND_CELLS] = peers.transpose(0, 2, 1).reshape(-1, BAND_CELLS)
    state["cells"][0, :, :BAND_CELLS] = np.arange(CELLS).reshape(BANDS, BAND_CELLS)
    return state
