"""One round of deductions over every number, in all lanes at once."""

from typing import NamedTuple

from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.vectors import Vector, as_vectors, lanes_equal, minimum, select, splat
from gridwright.sudoku.lanes.bands import (
    BAND,
    ROW,
    alone_in_row,
    columns_of,
    match_columns_to_boxes,
    match_rows_to_boxes,
    place,
)
from gridwright.sudoku.lanes.state import BANDS, WORDS


class Tally(NamedTuple):
    """The cells of a band that are solved, and that have had at least one, two and three candidates so far."""

    solved: Vector
    once: Vector
    twice: Vector
    thrice: Vector


@inline
def _open_tally(state: Struct, band: int, remembered: Vector) -> Tally:
    as_vectors(state.solved)[band] &= remembered
    as_vectors(state.naked)[band] &= remembered
    return Tally(as_vectors(state.solved)[band], splat(0), splat(0), splat(0))


@inline
def _apply_singles(state: Struct, word: int, band: int, tally: Tally, remembered: Vector) -> Vector:
    taken_by_others = tally.solved ^ as_vectors(state.placed)[word] & remembered
    cells = as_vectors(state.candidates)[word] & ~taken_by_others
    return place(cells, cells & as_vectors(state.naked)[band])


@inline
def _store(state: Struct, word: int, cells: Vector, tally: Tally) -> Tally:
    placed = alone_in_row(cells)
    as_vectors(state.candidates)[word] = cells
    as_vectors(state.placed)[word] = placed
    solved, once, twice, thrice = tally
    return Tally(solved | placed, once | cells, twice | once & cells, thrice | twice & cells)


@inline
def _close_tally(state: Struct, band: int, tally: Tally) -> tuple[Vector, Vector]:
    """Returns the band's impossible cells, and those that give the next sweep something to do."""
    solved, once, twice, thrice = tally
    naked = (twice | solved) ^ BAND
    # A naked single stays unplaced only if its row needs the same number twice.
    impossible = once ^ BAND | as_vectors(state.naked)[band] & ~solved
    news = solved ^ as_vectors(state.solved)[band] | naked | solved & twice
    as_vectors(state.solved)[band] = solved
    as_vectors(state.naked)[band] = naked
    as_vectors(state.pairs)[band] = twice ^ thrice
    return impossible, news


@inline
def sweep(state: Struct, refilled: int) -> tuple[int, int, int]:
    """Returns the lanes that have failed, that are solved, and that need a guess.

    In the `refilled` lanes only the candidates are up to date.
    """
    remembered = select(refilled, splat(0), splat(BAND))
    top = _open_tally(state, 0, remembered)
    middle = _open_tally(state, 1, remembered)
    bottom = _open_tally(state, 2, remembered)
    emptiest, shared_columns = splat(BAND), splat(ROW)
    for word in range(0, WORDS, BANDS):
        in_top, in_middle, in_bottom = match_columns_to_boxes(
            _apply_singles(state, word, 0, top, remembered),
            _apply_singles(state, word + 1, 1, middle, remembered),
            _apply_singles(state, word + 2, 2, bottom, remembered),
        )
        in_top, in_middle, in_bottom = match_rows_to_boxes(in_top, in_middle, in_bottom)
        emptiest = minimum(minimum(emptiest, in_top), minimum(in_middle, in_bottom))
        shared_columns &= columns_of(in_top | in_middle | in_bottom)
        top = _store(state, word, in_top, top)
        middle = _store(state, word + 1, in_middle, middle)
        bottom = _store(state, word + 2, in_bottom, bottom)

    impossible, news = shared_columns ^ ROW, splat(0)
    for band, tally in enumerate((top, middle, bottom)):
        impossible_here, news_here = _close_tally(state, band, tally)
        impossible, news = impossible | impossible_here, news | news_here
    alive = lanes_equal(impossible, 0) & ~lanes_equal(emptiest, 0)
    filled = lanes_equal(top.twice | middle.twice | bottom.twice, 0)
    return ~alive, alive & filled, alive & ~filled & lanes_equal(news, 0)
