"""Finding tables: split the numbers into rows, and then into columns among the series that meet each row once."""

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import WORD, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel, subroutine
from gridwright.kernels.structs import Boxed
from gridwright.kernels.vectors import CHUNK_WORDS, compress, lanes_equal, load_words, popcounts, store
from gridwright.magic.counting.squares import examine_batch
from gridwright.magic.counting.state import BATCH

WAYS_AT_ONCE = WORD // CHUNK_WORDS


@inline
def _lanes_before(end: int, start: int) -> int:
    return (1 << min(end - start, CHUNK_WORDS)) - 1


@subroutine
def _keep(masks: Grid, count: int, other: int, shared: int, kept: Grid) -> int:
    """Copy the series that have just that many numbers in common with the other. Returns how many."""
    end = 0
    for start in range(0, count, CHUNK_WORDS):
        chunk = load_words(masks, start)
        lanes = lanes_equal(popcounts(chunk & other), shared) & _lanes_before(count, start)
        store(kept, end, compress(lanes, chunk))
        end += popcount(lanes)
    return end


@inline
def _sort_crossing(state: Struct, series: Grid, columns: Grid) -> None:
    """List the columns through each number of the first row. The last column is whatever the others leave."""
    row = state.rows[0]
    others = row & ~columns[0]
    state.crossing_count[0, 0] = len(columns)
    for index in range(len(columns)):
        state.crossing[0, 0, index] = columns[index]
    for column in range(1, state.order - 1):
        count = 0
        for mask in series:
            state.crossing[0, column, count] = mask
            count += mask & row == others & -others
        state.crossing_count[0, column], others = count, without_lowest(others)


@inline
def _choose_row(state: Struct, depth: int, row: int) -> None:
    state.rows[depth], state.left[depth], state.tried[depth] = row, state.left[depth - 1] ^ row, 0
    for column in range(state.order - 1):
        masks, count = state.crossing[depth - 1, column], state.crossing_count[depth - 1, column]
        state.crossing_count[depth, column] = _keep(masks, count, row, 1, state.crossing[depth, column])


@inline
def _list_next_rows(state: Struct, depth: int) -> None:
    """Rows are in no order, so the next can be the one that holds the smallest number left."""
    smallest = state.left[depth] & -state.left[depth]
    state.next_count[depth] = _keep(state.free[depth], state.free_count[depth], smallest, 1, state.next_rows[depth])


@inline
def _add_column(state: Struct, column: int, ways: int) -> int:
    """Extend each way to choose the earlier columns, by each series that is clear of them. Returns how many."""
    last = state.order - 2
    masks, count, end = state.crossing[last, column], state.crossing_count[last, column], np.uint64(0)
    earlier, used, parent = state.used[column], state.used[column + 1], state.parent[column + 1]
    for start in range(0, count, CHUNK_WORDS):
        chunk, present = load_words(masks, start), _lanes_before(count, start)
        for first in range(0, ways, WAYS_AT_ONCE):
            clear = 0
            for offset in range(WAYS_AT_ONCE):
                lanes = lanes_equal(chunk & earlier[np.uint64(first + offset)], 0) & present
                clear |= (lanes if first + offset < ways else 0) << offset * CHUNK_WORDS
            while clear:
                place = np.uint32(lowest(clear))
                way = np.uint64(first + place // CHUNK_WORDS)
                used[end], parent[end] = earlier[way] | masks[np.uint64(start + place % CHUNK_WORDS)], way
                end, clear = end + np.uint64(1), without_lowest(clear)
    return int(np.int64(end))


@inline
def _add_table(state: Struct, way: int) -> None:
    lane, used = np.uint64(state.batch_size), np.uint32(state.left[0] | state.rows[0])
    place = np.uint32(way)
    for line in range(state.order):
        column = np.uint64(state.order - 1 - line)
        earlier, place = state.used[column, place], state.parent[column, place]
        state.batch_rows[column, lane], state.batch_columns[column, lane] = state.rows[column], used ^ earlier
        used = earlier
    state.batch_size += 1


@inline
def _join_columns(state: Struct, found: Grid) -> None:
    state.rows[state.order - 1], ways = state.left[state.order - 2], 1
    for column in range(state.order - 1):
        ways = _add_column(state, column, ways)
    if state.semi_magic and not len(found):
        state.found += ways
        return
    for way in range(ways):
        _add_table(state, way)
        if state.batch_size == BATCH:
            examine_batch(state, found)


@inline
def _begin(state: Struct, series: Grid, row: int, columns: Grid) -> None:
    state.rows[0], state.left[0] = row, (1 << state.order**2) - 1 ^ row
    state.used[0, 0] = state.batch_size = state.free_count[0] = 0
    for mask in series:
        state.free[0, state.free_count[0]] = mask
        state.free_count[0] += not mask & row
    _sort_crossing(state, series, columns)
    _list_next_rows(state, 0)


@kernel
def find(boxed: Boxed, series: Grid, row: int, columns: Grid, part: int, parts: int, found: Grid) -> None:
    """Count from one start, taking only every `parts`-th second row. If `found` is not empty, it must hold them all."""
    state, depth = boxed[0], 0
    _begin(state, series, row, columns)
    state.tried[0] = part
    while depth >= 0:
        if state.tried[depth] >= state.next_count[depth]:
            depth -= 1
            continue
        row = state.next_rows[depth, state.tried[depth]]
        state.tried[depth] += 1 if depth else parts
        _choose_row(state, depth + 1, row)
        if depth + 1 == state.order - 2:
            _join_columns(state, found)
        else:
            state.free_count[depth + 1] = _keep(
                state.free[depth], state.free_count[depth], row, 0, state.free[depth + 1]
            )
            depth += 1
            _list_next_rows(state, depth)
    examine_batch(state, found)
