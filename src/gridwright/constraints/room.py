"""The room that a drawing takes. Two constraints are fit to print together if their footprints share no spot.

A spot is a cell's index, or a tuple that starts with its sort.
"""

import functools
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

from gridwright.constraints.geometry import CORNERS
from gridwright.core.frame import SIDES, Frame

Spots = frozenset[Hashable]

# Lines pass through corners, and print beside a corner hides none of them, so those two are different spots.
EDGE, CORNER, PRINT, OUTLINE, MARGIN = "edge", "corner", "print", "outline", "margin"


def between(frame: Frame, cell: int, other: int) -> Hashable:
    """The edge or the corner of two cells that touch. A corner is known by the cell below and to the right of it."""
    (row, column), (other_row, other_column) = frame.position(cell), frame.position(other)
    if row == other_row or column == other_column:
        return EDGE, min(cell, other), max(cell, other)
    return CORNER, max(row, other_row) * frame.width + max(column, other_column)


def along(frame: Frame, cells: Sequence[int]) -> Spots:
    return frozenset((*cells, *(between(frame, *step) for step in pairwise(cells))))


def before(frame: Frame, cells: Sequence[int]) -> Hashable:
    """Where an outside clue stands: one step back from a straight run of cells."""
    (row, column), (next_row, next_column) = map(frame.position, cells[:2])
    return MARGIN, 2 * row - next_row, 2 * column - next_column


def caged(cells: Iterable[int]) -> Spots:
    """The outline, and the clue in its corner."""
    return frozenset((*((OUTLINE, cell) for cell in cells), (PRINT, min(cells))))


@functools.lru_cache(maxsize=16)
def steps(frame: Frame) -> tuple[dict[int, list[tuple[int, Hashable]]], ...]:
    """From each cell, those beside it and those at its corners, each with the spot between."""
    return tuple(
        {cell: [(other, between(frame, cell, other)) for other in frame.around(cell, offsets)] for cell in frame.cells}
        for offsets in (SIDES, CORNERS)
    )
