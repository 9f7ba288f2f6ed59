"""Filling and digging classic 9×9 grids in the lanes. Grids here are flat: a row of 81 bytes each."""

import numpy as np
from numpy.typing import NDArray

from gridwright.families.recipe import Random
from gridwright.kernels.structs import Bytes
from gridwright.sudoku.generator.orbits import Orbits
from gridwright.sudoku.lanes import solve_grids
from gridwright.sudoku.lanes.digging import dig_grids

NO_SYMMETRY = Orbits(9)
DIAGONAL_BOXES = (slice(0, 3), slice(3, 6), slice(6, 9))


def solved(grids: Bytes, limit: int = 1) -> tuple[NDArray[np.int8], Bytes]:
    """Each grid's number of solutions, up to the limit, and its first."""
    counts, solutions = np.empty(len(grids), np.int8), np.zeros((len(grids), 1, 9, 9), np.uint8)
    solve_grids(grids, limit, counts, solutions)
    return counts, solutions.reshape(-1, 81)


def full_grids(count: int, random: Random) -> Bytes:
    """The three boxes on a diagonal cannot clash, and can always be completed."""
    names, *boxes = random.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (4, count, 1)), axis=2)
    starts = np.zeros((count, 9, 9), np.uint8)
    for side, box in zip(DIAGONAL_BOXES, boxes, strict=True):
        starts[:, side, side] = box.reshape(count, 3, 3)
    return np.take_along_axis(names, solved(starts)[1] - 1, axis=1)  # the lanes guess small numbers first


def dug_further(grids: Bytes, random: Random) -> Bytes:
    """Minimal puzzles, from any that have one solution."""
    return dig_grids(grids, NO_SYMMETRY.orders(len(grids), random), NO_SYMMETRY.sizes, np.zeros(len(grids), np.intp))
