"""Traversals: bijections from the steps 0, 1, 2, … to the cells of a grid."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.rules import checked_shape
from gridwright.core.values import Grid, frozen, named_choice, sized, whole_number
from gridwright.core.words import Position, counted, quoted

MAX_CELLS = 100_000

Order = str | Iterable[Sequence[int]] | Callable[[int], Sequence[int]]


def _by_index_sum(indices: Grid) -> list[Grid]:
    """Each diagonal from lower left to upper right, and each plane likewise."""
    return [indices.sum(axis=0), *-indices]


# Each gives the keys to sort the cells by, the most important first.
SORT_KEYS: dict[str, Callable[[Grid], list[Grid]]] = {
    "rows": list,
    "columns": lambda indices: list(indices[::-1]),
    "anti-diagonals": _by_index_sum,
    "diagonal-planes": _by_index_sum,
}


class Traversal:
    """The order is a name from SORT_KEYS, a list of every cell, or a function from a step to its cell."""

    def __init__(self, shape: Sequence[int], order: Order = "rows") -> None:
        self.shape = checked_shape(shape, MAX_CELLS)
        indices = np.indices(self.shape).reshape(len(self.shape), -1)
        if isinstance(order, str):
            places = np.lexsort(SORT_KEYS[named_choice(order, SORT_KEYS, "the order")](indices)[::-1])
        else:
            places = self._own_places(order)
        self.places = frozen(places)  # each step's cell, as an index into the flat grid
        self.cells = frozen(np.ascontiguousarray(indices.T[places]))
        self._steps = np.argsort(places)

    def cell(self, step: int) -> Position:
        return tuple(self.cells[whole_number(step, "the step", 0, len(self) - 1)].tolist())

    def step(self, cell: Sequence[int]) -> int:
        """The inverse of `cell`."""
        return int(self._steps[self._place(cell)])

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[Position]:
        return map(tuple, self.cells.tolist())

    def _place(self, cell: Any) -> int:
        what = f"the cell {quoted(cell)}"
        indices = sized(cell, what, MAX_CELLS)
        if len(indices) != len(self.shape):
            raise InvalidInput(f"{what} must have {counted(len(self.shape), 'coordinate')}")
        place = 0
        for index, side in zip(indices, self.shape, strict=True):
            place = place * side + whole_number(index, f"an index of {what}", 0, side - 1)
        return place

    def _own_places(self, order: Any) -> Grid:
        size = math.prod(self.shape)
        if not callable(order) and not np.iterable(order):
            raise InvalidInput(f"the order must be a name, a list of cells or a function, not {quoted(order)}")
        cells = list(map(order, range(size)) if callable(order) else islice(order, size + 1))
        places = np.array([self._place(cell) for cell in cells], np.int64)
        visits = np.bincount(places, minlength=size).reshape(self.shape)
        for wrong, fault in ((visits > 1, "visits {} more than once"), (visits == 0, "never visits {}")):
            if wrong.any():
                raise InvalidInput("the order " + fault.format(tuple(np.argwhere(wrong)[0].tolist())))
        return places
