"""Equivalent puzzles, so that no solver gains from a lucky orientation or from branches that it has seen before."""

import math

import numpy as np
from numpy.random import Generator

from benchmarks import records
from benchmarks.records import Grid, Grids, Record


def permutations(shape: tuple[int, ...], rng: Generator) -> Grid:
    """Random orders of 0, 1, ... along the last axis."""
    return rng.random(shape).argsort(axis=-1)


def _band_orders(count: int, size: int, rng: Generator) -> Grid:
    """Orders of the rows, or columns, that keep each band together."""
    side = math.isqrt(size)
    bands, within = permutations((count, side), rng), permutations((count, side, side), rng)
    return (side * bands[:, :, None] + within).reshape(count, size)


def sudoku(grids: Grids, rng: Generator) -> Grids:
    """One equivalent of each grid, in the same order. The boxes are square."""
    count, size = grids.shape[:2]
    each = np.arange(count)[:, None, None]
    moved = grids[each, _band_orders(count, size, rng)[:, :, None], _band_orders(count, size, rng)[:, None, :]]
    moved = np.where(rng.random((count, 1, 1)) < 0.5, moved, moved.transpose(0, 2, 1))
    renamed = np.zeros((count, size + 1), np.uint8)
    renamed[:, 1:] = 1 + permutations((count, size), rng)
    return np.ascontiguousarray(renamed[each, moved])


def survo(record: Record, rng: Generator) -> Record:
    grid, row_sums, column_sums = records.givens(record), np.array(record["row_sums"]), np.array(record["column_sums"])
    if rng.random() < 0.5:
        grid, row_sums, column_sums = grid.T, column_sums, row_sums
    rows, columns = rng.permutation(len(row_sums)), rng.permutation(len(column_sums))
    return {
        "kind": "survo",
        "row_sums": row_sums[rows].tolist(),
        "column_sums": column_sums[columns].tolist(),
        "givens": grid[np.ix_(rows, columns)].tolist(),
    }


def magic(record: Record, rng: Generator) -> Record:
    grid = np.rot90(records.givens(record), int(rng.integers(4)))
    if rng.random() < 0.5:
        grid = grid.T
    if rng.random() < 0.5:
        grid = np.where(grid > 0, grid.size + 1 - grid, 0)
    return {"kind": "magic", "givens": grid.tolist()}
