"""The boxes, edges and views of a square grid, and constraints' records, for readers that find rules by place."""

import functools
from collections.abc import Iterable
from itertools import product
from typing import Any

from gridwright.core.words import row_and_column
from gridwright.families.family import Record

Place = tuple[int, int]  # a row and a column, from 0; an outside clue's are beyond the grid
Edge = tuple[Place, Place]

# The field that holds the number, for each type of clue that looks along a row or a column.
OUTSIDE_FIELDS = {"sandwich": "sum", "x_sum": "sum", "skyscraper": "count", "numbered_room": "value"}


def constraint(type: str, places: Iterable[Place] | None = None, **fields: Any) -> Record:
    return {"type": type, **({} if places is None else {"cells": names(places)}), **fields}


def outside_clue(type: str, places: Iterable[Place], number: int) -> Record:
    return constraint(type, places, **{OUTSIDE_FIELDS[type]: number})


def names(places: Iterable[Place]) -> list[str]:
    return list(map(row_and_column, places))


def boxes(height: int, width: int) -> list[list[Place]]:
    corners = product(range(0, height * width, height), range(0, height * width, width))
    return [list(product(range(top, top + height), range(left, left + width))) for top, left in corners]


def region_of(regions: Iterable[Iterable[Place]]) -> dict[Place, int]:
    """Each cell's region, by its index."""
    return {place: index for index, places in enumerate(regions) for place in places}


@functools.cache
def edges(size: int) -> tuple[Edge, ...]:
    """Each pair of neighbours: those in the first row, in the second, and so on; and then likewise in the columns."""
    across = [((row, column), (row, column + 1)) for row in range(size) for column in range(size - 1)]
    return *across, *((one[::-1], other[::-1]) for one, other in across)


@functools.cache
def views(size: int) -> tuple[tuple[Place, ...], ...]:
    """The cells that run inwards from each place above the grid, and then from those below, left and right of it."""
    rows = [tuple((row, column) for column in range(size)) for row in range(size)]
    return tuple(line[::step] for lines in (list(zip(*rows, strict=True)), rows) for step in (1, -1) for line in lines)


def cages(size: int, open_edges: Iterable[Edge]) -> list[list[Place]]:
    """The sets of cells that these edges join, in reading order."""
    cage_of = {(row, column): [(row, column)] for row in range(size) for column in range(size)}
    for one, other in open_edges:
        if cage_of[one] is not cage_of[other]:
            cage_of |= dict.fromkeys(joined := sorted(cage_of[one] + cage_of[other]), joined)
    return [cage for cell, cage in cage_of.items() if cage[0] == cell]
