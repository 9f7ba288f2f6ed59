"""The kernel that takes row sums through all the strips: first bounds, then walking, then placing."""

from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.kernels.vectors import LANES, as_vectors
from gridwright.survo.open.bounds import fit_to_rows, new_bounds, places_rejected
from gridwright.survo.open.limits import MAX_WIDTH
from gridwright.survo.open.pairs import EVERY_PLACE, LONGEST_STRIP, Columns, Rows
from gridwright.survo.open.placing import UNDECIDED, new_placing, solve
from gridwright.survo.open.walking import add_witness, enter, gather, leave, new_walk

WORK_PER_SLICE = 2_000_000  # numbers placed
WORK_PER_STRIP, WORK_PER_BOUND = 10, 20
MAX_FINDS = 1024

# A find is a pair of sums with one solution, or an undecided pair, whose table is zeros.
TASK = np.dtype(
    [
        ("tables", np.uint8, (MAX_FINDS, LANES)),
        ("rows", np.int64, MAX_FINDS),  # the indices of their row sums
        ("columns", np.int64, MAX_FINDS),  # and of their column sums
        ("finds", np.int64),
        ("row", np.int64),  # where to go on
        ("strip", np.int64),
        ("column_sums", np.int16, MAX_WIDTH),
    ],
    align=True,
)


class Space(NamedTuple):
    """What one thread keeps from task to task. It changes how long they take, and never what they find."""

    bounds: Boxed
    walk: Boxed
    placing: Boxed

    @classmethod
    def of_shape(cls, height: int, width: int) -> "Space":
        return cls(new_bounds(height, width), new_walk(height, width), new_placing(height, width))


@inline
def _places_wanted(columns: Columns, strip: Struct, turn: int) -> int:
    """Turns rise along a strip, so those that come before this one are at its start."""
    length = np.int64(strip.length) if columns.turns[strip.start] < turn else 0
    while length and columns.turns[strip.start + length - 1] >= turn:
        length -= 1
    return int(length)


@inline
def _decide(task: Struct, space: Space, row_sums: Grid, strip: Struct, place: int) -> None:
    walk, placing = space.walk[0], space.placing[0]
    for column in range(MAX_WIDTH):
        task.column_sums[column] = strip.sums[column]
    task.column_sums[walk.width - 2] += place
    task.column_sums[walk.width - 1] -= place
    found, solutions = solve(placing, space.bounds[0], row_sums, task.column_sums), as_vectors(placing.solutions)
    for index in range(found):
        add_witness(walk, solutions[index])
    walk.open &= ~(1 << place)
    if found == 1 or found == UNDECIDED:
        as_vectors(task.tables)[task.finds] = solutions[0] & -int(found == 1)
        task.rows[task.finds], task.columns[task.finds] = task.row, strip.start + place
        task.finds += 1


@inline
def _settle_strip(task: Struct, space: Space, rows: Rows, columns: Columns) -> None:
    walk, row_sums, strip = space.walk[0], rows.sums[task.row], columns.strips[task.strip]
    stop = _places_wanted(columns, strip, rows.turns[task.row])
    start = places_rejected(space.bounds[0], strip.sums) if stop else 0
    if start < stop:
        enter(walk, row_sums, strip.sums, EVERY_PLACE >> LONGEST_STRIP - stop & -1 << start)
        gather(walk)
        while walk.open:
            _decide(task, space, row_sums, strip, lowest(walk.open))
        leave(walk)


@kernel
def settle(boxed: Boxed, space: Space, rows: Rows, columns: Columns) -> None:
    """Go on until the rows end, the work is used up or the finds nearly fill the task."""
    task, placing = boxed[0], space.placing[0]
    task.finds, work_left = 0, WORK_PER_SLICE + placing.placed
    while task.row < len(rows.sums) and placing.placed < work_left and task.finds + LONGEST_STRIP <= MAX_FINDS:
        if task.strip == 0:
            fit_to_rows(space.bounds[0], rows.sums[task.row])
            work_left -= WORK_PER_BOUND * space.bounds[0].count
        _settle_strip(task, space, rows, columns)
        task.strip, work_left = task.strip + 1, work_left - WORK_PER_STRIP
        if task.strip == len(columns.strips):
            task.row, task.strip = task.row + 1, 0
