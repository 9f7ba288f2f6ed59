"""Where the swapping method starts, for a solve and for Mustonen's degree of difficulty."""

from typing import TYPE_CHECKING

import numpy as np

from gridwright.core.values import Grid, frozen
from gridwright.kernels.structs import Boxed, allocate, fill

if TYPE_CHECKING:
    from gridwright.survo.puzzle import Survo


def first_table(puzzle: "Survo") -> Grid:
    """The numbers that are not given, placed in the order of row sum × column sum."""
    table, empty = puzzle.givens.copy(), np.flatnonzero(puzzle.givens == 0)
    products = np.outer(puzzle.row_sums, puzzle.column_sums).ravel()[empty]
    table.flat[empty[np.argsort(products, kind="stable")]] = np.setdiff1d(puzzle.numbers, table)
    return frozen(table)


def first_state(puzzle: "Survo", table: Grid, empty: Grid, seed: int) -> Boxed:
    from gridwright.survo.swaps import LAYOUT, TABLES

    excess = np.append(table.sum(axis=1) - puzzle.row_sums, table.sum(axis=0) - puzzle.column_sums)
    rows, columns = empty.T
    boxed = allocate(LAYOUT)
    fill(boxed, row=rows, column=columns + len(table), count=len(empty))
    fill(boxed, numbers=np.tile(table[rows, columns], (TABLES, 1)).T, excess=np.tile(excess, (TABLES, 1)).T)
    fill(boxed, lines=len(excess), deviation=np.abs(excess).sum(), swaps=0, mutations=0)
    fill(boxed, seed=np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
    return boxed
