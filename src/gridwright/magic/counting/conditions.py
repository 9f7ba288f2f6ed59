"""What each type asks of a magic square on 1 to n², beyond its rows, columns and diagonals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid


class Condition(NamedTuple):
    """These cells must add up to what as many middling numbers would, give or take `slack`."""

    cells: Sequence[int]
    slack: int = 0


def _each(*parts: Grid) -> Iterator[Condition]:
    """A condition for each place in the parts, on the cells that they have there."""
    return map(Condition, np.reshape(parts, (len(parts), -1)).T.tolist())


def _pandiagonal(cells: Grid) -> Iterator[Condition]:
    for side in (cells, cells[::-1]):
        yield from _each(*(np.roll(row, -index)[1:] for index, row in enumerate(side)))


def _associative(cells: Grid) -> Iterator[Condition]:
    half = cells.ravel()[: cells.size // 2]
    return _each(half, cells.size - 1 - half)


def _most_perfect(cells: Grid) -> Iterator[Condition]:
    yield from _each(cells, np.roll(cells, len(cells) // 2, axis=(0, 1)))
    yield from _each(*(np.roll(cells, (down, across), axis=(0, 1)) for down in (0, 1) for across in (0, 1)))


def _concentric(cells: Grid) -> Iterator[Condition]:
    """Up to order 5, what is inside the outer border is small enough to be concentric whenever it is magic."""
    yield from _each(cells[0, 1:-1], cells[-1, 1:-1])
    yield from _each(cells[1:-1, 0], cells[1:-1, -1])
    yield from _each(cells[0, [0, -1]], cells[-1, [-1, 0]])


def _bordered(cells: Grid) -> Iterator[Condition]:
    inside = cells[1:-1, 1:-1].ravel().tolist()
    yield from _concentric(cells)
    yield from (Condition([cell], len(inside) // 2) for cell in inside)


CONDITIONS: dict[str, Callable[[Grid], Iterable[Condition]]] = {
    "magic": lambda _: (),
    "pandiagonal": _pandiagonal,
    "associative": _associative,
    "ultramagic": lambda cells: (*_associative(cells), *_pandiagonal(cells)),
    "most-perfect": _most_perfect,
    "concentric": _concentric,
    "bordered": _bordered,
}
