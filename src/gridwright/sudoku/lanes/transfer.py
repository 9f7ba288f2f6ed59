"""Moving a puzzle between 81 bytes and a lane, a band at a time."""

import numpy as np

from gridwright.kernels.jit import Int, Struct, inline
from gridwright.kernels.structs import Bytes
from gridwright.kernels.vectors import CHUNK_BYTES, Vector, lanes_equal, load_bytes, select, splat_bytes, store
from gridwright.sudoku.lanes.bands import BAND, place
from gridwright.sudoku.lanes.state import BAND_CELLS, BANDS, NUMBERS

# A chunk is longer than a band. The last band's chunk starts this much early, to stay inside the grid.
OVERHANG = CHUNK_BYTES - BAND_CELLS


@inline
def load_puzzle(state: Struct, lane: np.uint64, cells: Bytes, start: int) -> None:
    for band in range(BANDS):
        early = OVERHANG if band == BANDS - 1 else 0
        chunk = load_bytes(cells, start + band * BAND_CELLS - early)
        empty = lanes_equal(chunk, 0) >> early & BAND
        for number in range(1, NUMBERS + 1):
            given = lanes_equal(chunk, number) >> early & BAND
            state.candidates[BANDS * (number - 1) + band, lane] = place(empty, given)


@inline
def _bytes_at(cells: Int, number: int) -> Vector:
    return select(cells, splat_bytes(number), splat_bytes(0))


@inline
def store_solution(state: Struct, lane: np.uint64, cells: Bytes, start: int) -> None:
    top = middle = bottom = splat_bytes(0)
    for number in range(1, NUMBERS + 1):
        word = BANDS * (number - 1)
        in_middle, in_bottom = np.int64(state.candidates[word + 1, lane]), np.int64(state.candidates[word + 2, lane])
        top |= _bytes_at(state.candidates[word, lane], number)
        middle |= _bytes_at(in_middle, number)
        bottom |= _bytes_at(in_bottom << OVERHANG | in_middle >> BAND_CELLS - OVERHANG, number)
    store(cells, start, top)
    store(cells, start + BAND_CELLS, middle)
    store(cells, start + 2 * BAND_CELLS - OVERHANG, bottom)
