"""Codes: a row of a matrix gives each number a code, and the coding grid says which cells have that code."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, sized, whole_number
from gridwright.core.words import dimensions
from gridwright.survo.kinds import MAX_CELLS
from gridwright.survo.matrix.products import Matrix, all_row_pairs, as_matrix, hadamard

# What each stage puts for 0 (outside), 1 (the row's own), 2 (the column's own) and 3 (shared).
PAPER_CODES = ((1, 3, 5, 7), (1, 2, 4, 8), (1, 9, 11, 13), (1, 16, 17, 19), (1, 21, 23, 25))


class Coding(NamedTuple):
    """The part of a stage that depends only on the table's shape."""

    row: int
    column: int
    codes: Sequence[int]
    pair_grid: Matrix  # the table in the codes 0 to 3
    before: Matrix  # the coding grid so far, which past the paper's stages is renumbered
    grid: Matrix


def stage_lines(shape: Sequence[int]) -> list[tuple[int, int]]:
    """The row and the column of each stage, from 0. The shorter side is reused in turn, as "ghost rows"."""
    sides = [whole_number(side, "a side", 1) for side in sized(shape, "the shape", 2)]
    if len(sides) != 2 or math.prod(sides) > MAX_CELLS:
        raise InvalidInput(f"the shape must be two sides, and at most {MAX_CELLS} cells")
    return [(stage % sides[0], stage % sides[1]) for stage in range(max(sides) - 1)]


def pair_codes(row_partitions: Any, column_partitions: Any) -> Matrix:
    """P_row + 2·P_column, for every pair of their rows."""
    return all_row_pairs(np.add, as_matrix(row_partitions), 2 * as_matrix(column_partitions))


def recode(matrix: Any, codes: Any) -> Matrix:
    """Put the four codes in place of 0, 1, 2 and 3."""
    matrix, table = as_matrix(matrix), as_matrix(codes).ravel()
    if len(table) != 4 or (matrix.size and not 0 <= matrix.min() <= matrix.max() <= 3):
        raise InvalidInput("recoding takes a matrix of 0 to 3, and four codes")
    return np.asarray(table[matrix])


def codings(shape: Sequence[int]) -> Iterator[Coding]:
    """Each stage's coding. The grid is the Hadamard product of the recoded pair grids."""
    lines = stage_lines(shape)
    rows, columns = np.indices([int(side) for side in shape], np.int32)
    grid: Matrix = np.ones_like(rows)
    for stage, (row, column) in enumerate(lines):
        before = grid if stage < len(PAPER_CODES) else renumber(grid, grid)
        codes = PAPER_CODES[stage] if stage < len(PAPER_CODES) else _safe_codes(int(before.max()))
        pair_grid = (rows == row) + 2 * (columns == column)
        grid = hadamard(before, recode(pair_grid, codes)).astype(np.int32)
        yield Coding(row, column, codes, pair_grid, before, grid)


def coding_grid(shape: Sequence[int], stages: int | None = None) -> Matrix:
    """The cells' codes after that many stages. After all of them, each cell has its own."""
    grids = [coding.grid for coding in codings(shape)]
    grids.insert(0, np.ones([int(side) for side in shape], np.int32))
    return grids[-1 if stages is None else whole_number(stages, "the number of stages", 0, len(grids) - 1)]


def renumber(matrix: Matrix, grid: Matrix) -> Matrix:
    """Call the grid's codes 1, 2, 3, …, so that products stay small however many stages there are."""
    return np.searchsorted(np.unique(grid), matrix).astype(np.int32) + 1


def _safe_codes(largest_so_far: int) -> tuple[int, ...]:
    """Primes above every code so far divide none of them, so a product tells its two factors."""
    primes = (n for n in count(largest_so_far + 1) if all(n % factor for factor in range(2, math.isqrt(n) + 1)))
    return (1, *islice(primes, 3))


def prune(matrix: Any, grid: Any) -> Matrix:
    """Keep the rows that have each code as often as the grid has it."""
    matrix, grid = as_matrix(matrix), as_matrix(grid)
    if matrix.shape[1] != grid.size:
        raise InvalidInput(f"a {dimensions(grid.shape)} grid needs rows of {grid.size}, not {matrix.shape[1]}")
    has_the_counts = (np.sort(matrix, axis=1) == np.sort(grid, axis=None)).all(axis=1)
    return np.asarray(matrix[has_the_counts])


def decode(matrix: Any, grid: Any) -> Grid:
    """A table for each row: the number k goes where the row's k-th code stands in the grid."""
    matrix, grid = as_matrix(matrix), as_matrix(grid)
    if len(np.unique(grid)) < grid.size or len(prune(matrix, grid)) < len(matrix):
        raise InvalidInput("decoding needs a grid whose codes all differ, and rows that have each of them once")
    return np.argsort(matrix, axis=1)[:, renumber(grid, grid) - 1] + 1
