"""What depends on the order alone: the series, the layouts, and the starts from which all tables are found."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid

LARGEST_ORDER = 5


class Start(NamedTuple):
    """The tables in which this row crosses one of these columns. No table is found along with its transpose."""

    row: int
    columns: tuple[int, ...]
    with_complements: bool  # whether each table also stands for the one with n² + 1 - k in place of k


class Diagonals(NamedTuple):
    cells: Grid  # of each way to take one cell from every row and every column
    pairs: Grid  # those that some layouts make into the two diagonals
    layouts: Grid  # for each pair, those layouts


@functools.cache
def series(order: int) -> list[int]:
    """As masks, in which bit k stands for the number k + 1."""
    total = order * (order**2 - 1) // 2
    choices = itertools.combinations(range(order**2), order)
    return [sum(1 << bit for bit in bits) for bits in choices if sum(bits) == total]


@functools.cache
def layouts(order: int) -> Grid:
    """Each is a square of a table's cells. None is the mirror image of another."""
    lines = np.array([line for line in itertools.permutations(range(order)) if line[0] < line[-1]])
    return np.reshape(order * lines[:, None, :, None] + lines[None, :, None, :], (-1, order, order))


@functools.cache
def diagonals(order: int) -> Diagonals:
    squares = layouts(order)
    both = np.sort([side.diagonal(axis1=1, axis2=2) for side in (squares, squares[:, ::-1])])
    cells, which = np.unique(both.reshape(-1, order), axis=0, return_inverse=True)
    pairs, pair_of = np.unique(np.sort(which.reshape(2, -1).T), axis=0, return_inverse=True)
    return Diagonals(cells, pairs, squares[np.argsort(pair_of.ravel())].reshape(len(pairs), -1, order**2))


@functools.cache
def starts(order: int) -> list[Start]:
    """Transposing a table exchanges the row and the column that hold the middle number, so the row can come first.

    In an odd order the complement leaves that number alone, so the row need only be one of each complementary pair.
    """
    middle = 1 << order**2 // 2

    def complement(mask: int) -> int:
        return int(f"{mask:0{order**2}b}"[::-1], 2) if order % 2 else mask

    def rank(mask: int) -> tuple[bool, int]:
        """A row that is its own complement saves nothing, so those come last, where few columns are left."""
        return mask == complement(mask), min(mask, complement(mask))

    through = sorted((mask for mask in series(order) if mask & middle), key=lambda mask: (rank(mask), mask))
    found = []
    for place, row in enumerate(through):
        if row <= (opposite := complement(row)):
            columns = [column for column in through[place:] if row & column == middle]
            found.append(Start(row, tuple(column for column in columns if column != opposite), row != opposite))
            # The complement of one of these is the transpose of one of these, so it is counted already.
            found.append(Start(row, (opposite,) * (opposite in columns), with_complements=False))
    return [start for start in found if start.columns]
