"""What a grid of numbers is worth as a Sudoku, or as the map of a jigsaw's regions."""

import re

import numpy as np

from gridwright.core.frame import default_box
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.families.text.cells import Numbers
from gridwright.families.text.form import givens_of
from gridwright.families.text.symbols import MAX_SIZE


def has_boxes(size: int) -> bool:
    return 0 < size <= MAX_SIZE and default_box(size)[0] > 1


def has_clash(grid: Numbers) -> bool:
    """Whether a number is twice in a row, a column or a box."""
    height, width = default_box(len(grid))
    places = [
        place
        for row, numbers in enumerate(grid)
        for column, number in enumerate(numbers)
        if number
        for place in ((number, row, None), (number, None, column), (number, row // height, column // width))
    ]
    return len(set(places)) < len(places)


def with_lost_zeros(record: Record, solution: Grid | None) -> Record:
    """A puzzle that was kept as a number has lost its leading zeros. They go back if its solution then agrees."""
    cells = record.get("givens")
    if solution is None or not isinstance(cells, str) or not re.fullmatch("[1-9][0-9]*", cells):
        return record
    whole = cells.zfill(solution.size)
    agrees = all(cell in ("0", str(number)) for cell, number in zip(whole, solution.flat, strict=False))
    return record | {"givens": whole} if agrees and solution.all() else record


def with_regions(record: Record, following: Record) -> Record | None:
    """The jigsaw, if either of the two is a map of regions for the other."""
    for puzzle, other in (record, following), (following, record):
        regions = givens_of(other) if other.keys() <= {"kind", "givens"} and "regions" not in puzzle else None
        if regions is not None and _is_map(regions):
            givens = givens_of(puzzle)
            if givens is not None and givens.shape == regions.shape and not _is_map(givens):
                return puzzle | {"regions": (regions + (regions.min() == 0)).tolist()}
    return None


def _is_map(grid: Grid) -> bool:
    """Each label covers as many cells as a row has, and most cells touch one of their own, as no solution's do."""
    size = len(grid)
    if np.count_nonzero(grid) < grid.size - size or set(np.unique(grid, return_counts=True)[1].tolist()) != {size}:
        return False
    return bool((grid[1:] == grid[:-1]).sum() + (grid[:, 1:] == grid[:, :-1]).sum() > grid.size // 2)
