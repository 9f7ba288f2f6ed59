"""A transform turns a puzzle into an equivalent one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.values import Grid, Marks

# What other commands add to a record that speaks of particular cells, and would be wrong after a transform.
UNMOVABLE_KEYS = (
    "steps",
    "step",
    "mistakes",
    "faults",
    "reason",
    "looks",
    "stages",
    "first_table",
    "swaps",
    "trace",
    "hint",
    "order_grid",
    "crux",
    "counts",
)


class Transform(NamedTuple):
    sources: Grid  # for each cell of the new grid, the flat index of the cell that goes there
    renaming: Grid | None = None  # each number's new name, from 0 on; None if the numbers stay
    settings: Mapping[str, Any] = MappingProxyType({})  # those that change

    def grid(self, grid: Grid) -> Grid:
        return self._renamed(grid.ravel()[self.sources])

    def candidates(self, marks: Marks) -> list[list[list[int]]]:
        return [[self._renamed(marks[cell]).tolist() for cell in row] for row in self.sources.tolist()]

    def _renamed(self, numbers: Any) -> Grid:
        old: Grid = np.asarray(numbers, np.int64)
        return old if self.renaming is None else self.renaming[old]


def images(grid: Grid) -> list[Grid]:
    """The eight rotations and reflections, as views. In the last four, rows have become columns."""
    return [side[::down, ::across] for side in (grid, grid.T) for down in (1, -1) for across in (1, -1)]
