"""A number that equivalent classic Sudoku always share, and others seldom do. It costs less than the minlex form."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.chance import scrambled
from gridwright.kernels.jit import inline, kernel
from gridwright.sudoku.equivalence.arrangements import Grids

Hashes = NDArray[np.uint64]

ROUNDS = 3
ROWS, COLUMNS, BOXES, NUMBERS, PARTS = 0, 9, 18, 27, 36  # where each kind of part starts among the hashes


def fingerprints(grids: Grids) -> list[int]:
    prints = np.empty(len(grids), np.uint64)
    _fingerprint_all(np.require(grids, requirements=("C", "W")), prints, *np.empty((2, PARTS), np.uint64))
    return list(prints.tolist())


@inline
def _refine(grid: Grids, old: Hashes, new: Hashes) -> np.uint64:
    """Hash each given from its row, column, box and number, and each of those from its givens. Returns the givens' sum.

    Rows and columns are treated alike, and all the sums ignore order, so no move changes the outcome.
    """
    total = np.uint64(0)
    for part in range(PARTS):
        old[part], new[part] = scrambled(new[part]), 0
    for row in range(9):
        for column in range(9):
            if grid[row, column]:
                box, number = BOXES + row // 3 * 3 + column // 3, NUMBERS + np.int64(grid[row, column]) - 1
                lines = old[ROWS + row] + old[COLUMNS + column]
                given = scrambled(lines + np.uint64(3) * old[box] + np.uint64(5) * old[number])
                for holder in (ROWS + row, COLUMNS + column, box, number):
                    new[np.uint64(holder)] += given
                total += given
    return total


@kernel
def _fingerprint_all(grids: Grids, prints: Hashes, old: Hashes, new: Hashes) -> None:
    for index in range(len(grids)):
        for part in range(PARTS):
            new[part] = 0
        for _ in range(ROUNDS + 1):
            prints[index] = _refine(grids[index], old, new)
