"""Running the kernel for one type of square, and turning what it finds into counts or into squares."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.pool import once_per_thread
from gridwright.kernels.structs import allocate, fill
from gridwright.magic.counting import geometry
from gridwright.magic.counting.conditions import CONDITIONS
from gridwright.magic.counting.geometry import Start
from gridwright.magic.counting.state import NO_CELL, STATE
from gridwright.magic.counting.tables import find

SQUARES_AT_ONCE = 1 << 14


@functools.cache
def _series(order: int) -> Grid:
    return np.array(geometry.series(order))


class Finder:
    """It is scratch space too, so each thread has its own."""

    def __init__(self, order: int, type: str) -> None:
        self._order, self._type, self._state = order, type, allocate(STATE)
        cells, pairs, layouts = geometry.diagonals(order)
        fill(self._state, order=order, semi_magic=type not in CONDITIONS, batch_cells=0, diagonals=NO_CELL)
        fill(self._state, diagonals=cells, pairs=pairs, layouts=layouts)
        fill(self._state, diagonal_count=len(cells), pair_count=len(pairs), layout_count=layouts.shape[1])
        if type in CONDITIONS:
            self._set_conditions()

    def _set_conditions(self) -> None:
        size = self._order**2
        conditions = list(CONDITIONS[self._type](np.arange(size).reshape(self._order, self._order)))
        fill(self._state, condition_count=len(conditions))
        for index, (cells, slack) in enumerate(conditions):
            middling = len(cells) * (size - 1) // 2
            fields = {"size": len(cells), "cells": cells, "least": middling - slack, "most": middling + slack}
            fill(self._state["conditions"][0, index:], **fields)

    def _run(self, start: Start, part: int, parts: int, room: int = 0) -> tuple[int, Any]:
        """How many the kernel finds and, if there is room for them, what."""
        found: Any = np.empty((room, self._order**2), np.uint8)
        fill(self._state, found=0, by_centre=0)
        find(self._state, _series(self._order), start.row, np.array(start.columns), part, parts, found)
        return int(self._state["found"][0]), found

    def by_centre(self, start: Start, part: int, parts: int) -> Grid:
        """How many squares have each number in the middle cell. In an even order only their total has a meaning."""
        size, (count, _) = self._order**2, self._run(start, part, parts)
        if self._type in CONDITIONS:
            counts = self._state["by_centre"][0, :size].copy()
        else:  # a table's layouts put each of its cells there equally often
            counts = np.full(size, count * len(geometry.layouts(self._order)) // size)
        return np.asarray(counts + counts[::-1] * start.with_complements)

    def squares(self, start: Start, part: int, parts: int) -> Iterator[Grid]:
        """The search is done now, and the squares are laid out as they are asked for."""
        count, _ = self._run(start, part, parts)
        _, found = self._run(start, part, parts, room=count)
        as_found = np.arange(self._order**2).reshape(1, self._order, self._order)
        layouts = as_found if self._type in CONDITIONS else geometry.layouts(self._order)
        return _laid_out(found, layouts, start.with_complements)


finder_of_this_thread = once_per_thread(Finder)


def _laid_out(found: Grid, layouts: Grid, with_complements: bool) -> Iterator[Grid]:
    step = SQUARES_AT_ONCE // len(layouts)
    for first in range(0, len(found), step):
        squares = found[first : first + step, layouts].reshape(-1, *layouts.shape[1:]).astype(np.int64) + 1
        yield squares
        if with_complements:
            yield layouts[0].size + 1 - squares
