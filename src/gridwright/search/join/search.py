"""The join's kernels: a depth-first search that always takes the line with the fewest series left."""

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import GAVE_UP
from gridwright.kernels.bits import WORD, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.kernels.vectors import (
    CHUNK_MASKS,
    compress,
    in_any_lane,
    lanes_equal,
    load_masks,
    popcounts,
    select,
    splat_masks,
    store,
)
from gridwright.search.join.tables import MAX_LINES
from gridwright.search.series import Masks, append_series

ROWS, COLUMNS = 0, 1
WORK_PER_LIST = 32  # starting on a list costs as much as filtering this many series

# One depth of the search. Each open line has its own list of series there, in the shared array of masks.
LEVEL = np.dtype(
    [
        ("start", np.int64, MAX_LINES),
        ("length", np.int64, MAX_LINES),
        ("end", np.int64),  # of all this level's lists
        ("open", np.int64),  # the set of lines still to be chosen
        ("unused", np.int64, 2),  # the numbers that no row has taken yet, and those that no column has
        ("line", np.uint64),  # the line being chosen
        ("tried", np.int64),  # how many of its series
    ]
)

LAYOUT = np.dtype(
    [
        ("sides", np.int64, 2),  # the rows and the columns, as sets of lines
        ("crosses", np.int64, MAX_LINES),  # the set of lines that each line meets in an empty cell
        ("needs", np.int64, MAX_LINES),  # each line's sum, less its givens
        ("chosen", np.int64, MAX_LINES),
        ("scratch", np.int64, WORD + 1),
        ("depth", np.int64),  # -1 when the search is over
        ("work_left", np.int64),
    ]
)

Cells = NDArray[np.int64]


@inline
def _subtract_givens(state: Struct, table: Struct) -> int:
    """Returns the numbers that are not given, or 0 with the search over if one is given twice."""
    height, width = np.int64(table.height), np.int64(table.width)
    pool = (2 << height * width - 1) - 1
    for line in range(height + width):
        state.crosses[line], state.needs[line] = 0, table.sums[line]
    for row in range(height):
        for column in range(height, height + width):
            given = np.int64(table.givens[row * width + column - height])
            if not given:
                state.crosses[row] |= 1 << column
                state.crosses[column] |= 1 << row
                continue
            if not pool >> given - 1 & 1:
                state.depth = -1
            pool &= ~(1 << given - 1)
            state.needs[row] -= given
            state.needs[column] -= given
    state.sides[ROWS], state.sides[COLUMNS] = (1 << height) - 1, (1 << width) - 1 << height
    return int(pool)


@inline
def _choose_line(level: Struct) -> None:
    lines, fewest = level.open, np.iinfo(np.int64).max
    while lines:
        line, lines = lowest(lines), without_lowest(lines)
        fewest = min(fewest, level.length[np.uint64(line)] * MAX_LINES + line)
    level.line, level.tried = fewest & MAX_LINES - 1, 0


@inline
def _start(state: Struct, root: Struct, table: Struct, masks: Masks, room: int) -> bool:
    """List every line's series. False if they do not fit."""
    state.depth = root.end = 0
    pool = _subtract_givens(state, table)
    for line in range(table.height + table.width):
        root.start[line] = root.end
        size = popcount(state.crosses[line])
        root.end = append_series(pool, size, state.needs[line], masks, root.end, room, state.scratch)
        root.length[line] = root.end - root.start[line]
    root.open = state.sides[ROWS] | state.sides[COLUMNS]
    root.unused[ROWS] = root.unused[COLUMNS] = pool
    state.work_left -= root.end * CHUNK_MASKS
    _choose_line(root)
    return bool(root.end <= room)


@inline
def _filter(masks: Masks, start: int, length: int, end: int, series: int, shared: int) -> tuple[int, int]:
    """Copy to `end` the masks that share just that many numbers with the series. Returns their end and their union."""
    union = splat_masks(0)
    for offset in range(0, length, CHUNK_MASKS):
        chunk = load_masks(masks, start + offset)
        kept = lanes_equal(popcounts(chunk & series), shared) & (1 << min(length - offset, CHUNK_MASKS)) - 1
        store(masks, end, compress(kept, chunk))
        end += popcount(kept)
        union = select(kept, union | chunk, union)
    return end, in_any_lane(union)


@inline
def _filter_side(state: Struct, masks: Masks, parent: Struct, child: Struct, side: int) -> bool:
    """Keep what fits the series just chosen. False if a list empties, or a number has no line left to take it."""
    series, crossed = state.chosen[parent.line], state.crosses[parent.line]
    lines, covered = child.open & state.sides[side], 0
    while lines:
        line, lines = np.uint64(lowest(lines)), without_lowest(lines)
        start, length = child.end, parent.length[line]
        child.end, union = _filter(masks, parent.start[line], length, start, series, crossed >> np.int64(line) & 1)
        child.start[line], child.length[line] = start, child.end - start
        state.work_left -= length + WORK_PER_LIST
        if child.end == start:
            return False
        covered |= union
    return bool(covered == child.unused[side])


@inline
def _try_next_series(state: Struct, masks: Masks, parent: Struct, child: Struct) -> bool:
    line = np.int64(parent.line)
    series = state.chosen[parent.line] = masks[np.uint64(parent.start[parent.line] + parent.tried)]
    parent.tried += 1
    side = state.sides[COLUMNS] >> line & 1
    child.open, child.end = parent.open ^ 1 << line, parent.end
    child.unused[side], child.unused[1 - side] = parent.unused[side] & ~series, parent.unused[1 - side]
    return _filter_side(state, masks, parent, child, side) and _filter_side(state, masks, parent, child, 1 - side)


@inline
def _decode(state: Struct, table: Struct, cells: Cells, start: int) -> None:
    for row in range(table.height):
        for column in range(table.width):
            cell = row * table.width + column
            shared = state.chosen[row] & state.chosen[table.height + column]
            cells[start + cell] = lowest(shared) + 1 if shared else table.givens[cell]


@inline
def _search(state: Struct, levels: Boxed, table: Struct, masks: Masks, cells: Cells, start: int, limit: int) -> int:
    """Go on until the search is over, the work is used up, or `limit` solutions are written from `cells[start]` on."""
    found = 0
    while state.depth >= 0 and state.work_left > 0 and found < limit:
        parent, child = levels[np.uint64(state.depth)], levels[np.uint64(state.depth + 1)]
        if parent.tried == parent.length[parent.line]:
            state.depth -= 1
        elif not _try_next_series(state, masks, parent, child):
            continue
        elif child.open:
            _choose_line(child)
            state.depth += 1
        else:
            _decode(state, table, cells, start + found * table.height * table.width)
            found += 1
    return found


@kernel
def run(
    space: tuple[Boxed, Boxed, Masks, int],
    tables: Boxed,
    resume: bool,
    work: int,
    limit: int,
    counts: Cells,
    cells: Cells,
) -> int:
    """Give each table that much work, to find up to `limit` solutions, for which it has `limit` grids of `cells`.

    A table's count is GAVE_UP if its lists do not fit. Stops after a table whose search is still open,
    which can then be resumed. Returns how many tables it took.
    """
    boxed, levels, masks, room = space
    state, start, spent = boxed[0], 0, 0
    for index in range(len(tables)):
        table = tables[index]
        state.work_left = work
        if not resume and not _start(state, levels[0], table, masks, room):
            counts[index] = GAVE_UP
            return index + 1
        counts[index] = _search(state, levels, table, masks, cells, start, limit)
        start, spent = start + limit * table.height * table.width, spent + work - state.work_left
        if spent >= work:
            return index + 1
    return len(tables)
