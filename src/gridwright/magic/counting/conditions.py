"""What each type asks of a magic square on 1 to n², beyond its rows, columns and diagonals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid
from gridwright.magic.lines import lines_of_square


class Condition(NamedTuple):
    """These cells must add up to what as many middling numbers would, give or take `slack`."""

    cells: Sequence[int]
    slack: int = 0


def _each(*parts: Grid) -> Iterator[Condition]:
    """A condition for each place in the parts, on the cells that they have there."""
    return map(Condition, np.reshape(parts, (len(parts), -1)).T.tolist())


def _lines(type: str, cells: Grid) -> list[Condition]:
    """Those that a puzzle of the type has, after the ones of any magic square."""
    return [Condition(line.cells) for line in lines_of_square(len(cells), type, 0)][2 * len(cells) + 2 :]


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
    **{type: partial(_lines, type) for type in ("magic", "pandiagonal", "associative", "most-perfect")},
    "ultramagic": lambda cells: _lines("associative", cells) + _lines("pandiagonal", cells),
    "concentric": _concentric,
    "bordered": _bordered,
}
