"""Guessing in one lane, and taking a guess back."""

import numpy as np

from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.vectors import as_vectors, largest_lane, maximum, popcounts, select, splat
from gridwright.sudoku.lanes.bands import BAND, place
from gridwright.sudoku.lanes.state import ACROSS, BAND_CELLS, BANDS, DOWN, WORDS

CELL_BITS = 7


@inline
def _best_cell(state: Struct, lane: np.uint64) -> int:
    """The two-candidate cell that sees the most open cells. Here a vector's lanes are the cells of one band."""
    any_pair = state.pairs[0, lane] | state.pairs[1, lane] | state.pairs[2, lane]
    across, down = as_vectors(state.peers)[ACROSS], as_vectors(state.peers)[DOWN]
    column = best = splat(0)
    for band in range(BANDS):
        column = column << 1 | down & ~state.solved[band, lane]  # side by side, so that one count serves all bands
    seen_down = popcounts(column)
    for band in range(BANDS):
        seen = seen_down + popcounts(across & ~state.solved[band, lane])
        eligible = state.pairs[band, lane] if any_pair else state.solved[band, lane] ^ BAND
        best = select(eligible, maximum(best, seen << CELL_BITS | as_vectors(state.cells)[band]), best)
    cell: int = largest_lane(best) & (1 << CELL_BITS) - 1
    return cell


@inline
def _first_word_with(state: Struct, lane: np.uint64, band: int, position: int) -> np.uint64:
    words = 0  # gathered without a branch, which would be mispredicted
    for first in range(0, WORDS, BANDS):
        words |= (state.candidates[np.uint64(first + band), lane] >> position & 1) << first
    return np.uint64(lowest(words) + band)


@inline
def guess(state: Struct, lane: np.uint64) -> None:
    """Place a candidate, and keep the grid without that candidate for later."""
    band, position = divmod(_best_cell(state, lane), BAND_CELLS)
    chosen, cell = _first_word_with(state, lane, band, position), 1 << position
    depth = np.uint64(state.depth[lane])
    for word in range(WORDS):
        state.untried[depth, lane, word] = state.candidates[word, lane]
    state.untried[depth, lane, chosen] &= ~cell
    state.candidates[chosen, lane] = place(np.int64(state.candidates[chosen, lane]), cell)
    state.depth[lane] += 1
    state.guesses[lane] += 1


@inline
def take_back(state: Struct, lane: np.uint64) -> None:
    """Go on with the other side of the latest guess."""
    state.depth[lane] -= 1
    depth = np.uint64(state.depth[lane])
    for word in range(WORDS):
        state.candidates[word, lane] = state.untried[depth, lane, word]
