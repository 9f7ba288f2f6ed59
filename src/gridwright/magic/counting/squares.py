"""Finding the magic squares in a batch of tables: add up every possible diagonal in all of them at once."""

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Int, Struct, inline, subroutine
from gridwright.kernels.vectors import (
    CHUNK_BYTES,
    CHUNK_WORDS,
    lanes_equal,
    load_bytes,
    load_words,
    low_bytes,
    popcounts,
    splat_bytes,
    store,
)
from gridwright.magic.counting.state import BATCH, ORDER


@inline
def _fill_cells(state: Struct) -> None:
    """A row and a column share one bit, and its place is how many bits lie below it."""
    for row in range(state.order):
        for column in range(state.order):
            for lane in range(0, BATCH, CHUNK_WORDS):
                shared = load_words(state.batch_rows[row], lane) & load_words(state.batch_columns[column], lane)
                store(state.batch_cells[row * state.order + column], lane, low_bytes(popcounts(shared - 1)))


@inline
def _add_up_diagonals(state: Struct) -> None:
    total = state.order * (state.order**2 - 1) // 2
    present = -1 if state.batch_size == BATCH else (1 << state.batch_size) - 1
    for diagonal in range(np.uint64(state.diagonal_count)):
        tables = 0
        for lane in range(0, BATCH, CHUNK_BYTES):
            sums = splat_bytes(0)
            for place in range(ORDER):
                sums += load_bytes(state.batch_cells[state.diagonals[diagonal, place]], lane)
            tables |= lanes_equal(sums, total) << lane
        state.magic_in[diagonal] = tables & present


@inline
def _magic_tables(state: Struct, pair: Int) -> int:
    return int(state.magic_in[state.pairs[pair, 0]] & state.magic_in[state.pairs[pair, 1]])


@inline
def _list_promising(state: Struct) -> int:
    """Few pairs are, and a branch on each would cost more than this list."""
    count = 0
    for pair in range(np.uint64(state.pair_count)):
        state.promising[np.uint64(count)] = pair
        count += _magic_tables(state, pair) != 0
    return count


@inline
def _meets_conditions(state: Struct, lane: Int, layout: Grid) -> bool:
    for index in range(np.uint64(state.condition_count)):
        condition, total = state.conditions[index], 0
        for place in range(np.uint64(condition.size)):
            total += state.batch_cells[layout[condition.cells[place]], lane]
        if np.uint64(total - condition.least) > np.uint64(condition.most - condition.least):
            return False
    return True


@inline
def _lay_out(state: Struct, lane: Int, pair: Int, found: Grid) -> None:
    """Count the squares that have this pair as their diagonals. They all have one centre."""
    before, size = state.found, state.order**2
    if not state.condition_count and not len(found):
        state.found += state.layout_count
    else:
        for index in range(np.uint64(state.layout_count)):
            layout = state.layouts[pair, index]
            if _meets_conditions(state, lane, layout):
                for cell in range(size if len(found) else 0):
                    found[state.found, cell] = state.batch_cells[layout[cell], lane]
                state.found += 1
    state.by_centre[state.batch_cells[state.layouts[pair, 0, np.uint64(size >> 1)], lane]] += state.found - before


@inline
def _copy_tables(state: Struct, found: Grid) -> None:
    for lane in range(state.batch_size):
        for cell in range(state.order**2):
            found[state.found, cell] = state.batch_cells[cell, lane]
        state.found += 1


@subroutine
def examine_batch(state: Struct, found: Grid) -> None:
    """Count what the batch holds, write it to `found` unless that is empty, and empty the batch."""
    _fill_cells(state)
    if state.semi_magic:
        _copy_tables(state, found)
    else:
        _add_up_diagonals(state)
        for index in range(_list_promising(state)):
            pair = state.promising[np.uint64(index)]
            tables = _magic_tables(state, pair)
            while tables:
                _lay_out(state, np.uint64(lowest(tables)), pair, found)
                tables = without_lowest(tables)
    state.batch_size = 0
