"""The minlex form of a classic Sudoku: the least of its equivalents, read row by row with 0 for an empty cell."""

import numpy as np

from gridwright.core.transform import Transform
from gridwright.core.values import Grid
from gridwright.kernels.pool import once_per_thread, stop_if_abandoned
from gridwright.kernels.structs import Boxed
from gridwright.sudoku.equivalence.arrangements import (
    ARRANGEMENT,
    ITEM,
    ITEM_MASK,
    MOST_ARRANGEMENTS,
    TRANSPOSED,
    Grids,
    minimise_some,
)


def minlex_forms(grids: Grids) -> Grids:
    """The form of each of these checked grids, which have the shape (n, 9, 9)."""
    return _minimise_all(grids)[0]


def minlex_transform(grid: Grid) -> Transform:
    """The transform that gives the form. Numbers that are not given take the last names, in order."""
    orders, names = _minimise_all(grid.astype(np.uint8)[None])[1].item()
    rows, columns = orders.tolist()
    row_step, column_step = (1, 9) if rows & TRANSPOSED else (9, 1)
    renaming = _items(names, 10)
    spare = iter(range(max(renaming) + 1, 10))
    return Transform(
        np.add.outer([row * row_step for row in _items(rows, 9)], [col * column_step for col in _items(columns, 9)]),
        np.array([0] + [name or next(spare) for name in renaming[1:]]),
    )


def _items(word: int, count: int) -> list[int]:
    return [word >> shift & ITEM_MASK for shift in range(0, count * ITEM, ITEM)]


@once_per_thread
def _room() -> Boxed:
    return np.empty(MOST_ARRANGEMENTS, ARRANGEMENT)


def _minimise_all(grids: Grids) -> tuple[Grids, Boxed]:
    forms, best, done = np.empty(grids.shape, np.uint8), np.empty(len(grids), ARRANGEMENT), 0
    grids = np.require(grids, requirements=("C", "W"))  # any other kind of array would be compiled for anew
    while done < len(grids):
        stop_if_abandoned()
        done += minimise_some(grids[done:], forms[done:], best[done:], _room())
    return forms, best
