"""The records of cages, signs and outside clues in a square grid, for the readers that find them by their places."""

import functools
from collections.abc import Iterable
from typing import Any

from gridwright.core.words import row_and_column
from gridwright.families.family import Record

Place = tuple[int, int]  # a row and a column, from 0
Edge = tuple[Place, Place]


def record_of(type: str, cells: Iterable[Place], **fields: Any) -> Record:
    return {"type": type, **fields, "cells": list(map(row_and_column, cells))}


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
