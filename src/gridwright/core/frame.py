"""The bare grid on which constraints lie: its cells, their neighbours and their boxes."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from gridwright.core.errors import InvalidInput
from gridwright.core.values import CellNamer, whole_number
from gridwright.core.words import dimensions, quoted, row_and_column

Node = TypeVar("Node", int, Any)
Cells = tuple[int, ...]
Offset = tuple[int, int]  # rows down and columns right

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # clockwise from the top


@dataclass(frozen=True)
class Frame:
    height: int
    width: int
    numbers: tuple[int, ...]
    boxes: tuple[Cells, ...] = ()  # or jigsaw regions
    blocks: frozenset[int] = frozenset()
    cell_namer: CellNamer = row_and_column
    is_latin: bool = False  # whether each row and each column holds every number

    @cached_property
    def has_boxes(self) -> bool:
        """Boxes that are just the rows or the columns do not count."""
        sides = [tuple(map(set, zip(*map(self.position, box), strict=True))) for box in self.boxes]
        return any(len(rows) > 1 and len(columns) > 1 for rows, columns in sides)

    @cached_property
    def cells(self) -> Cells:
        """All but the blocks."""
        return tuple(cell for cell in range(self.height * self.width) if cell not in self.blocks)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each cell as messages name it."""
        return tuple(self.cell_namer(self.position(cell)) for cell in range(self.height * self.width))

    @cached_property
    def by_spelling(self) -> Mapping[str, int]:
        """Each cell by its name in a record."""
        return {self.spelling(cell): cell for cell in self.cells}

    @cached_property
    def box_of(self) -> Mapping[int, int]:
        return {cell: index for index, box in enumerate(self.boxes) for cell in box}

    def spelling(self, cell: int) -> str:
        return self._spellings[cell]

    @cached_property
    def _spellings(self) -> tuple[str, ...]:
        return tuple(row_and_column(self.position(cell)) for cell in range(self.height * self.width))

    def position(self, cell: int) -> tuple[int, int]:
        """The row and the column, from 0."""
        return divmod(cell, self.width)

    def at(self, row: int, column: int) -> int | None:
        """The cell there, unless that is a block or outside the grid."""
        cell = row * self.width + column
        return cell if 0 <= row < self.height and 0 <= column < self.width and cell not in self.blocks else None

    def around(self, cell: int, offsets: Iterable[Offset] = SIDES) -> list[int]:
        row, column = self.position(cell)
        return [other for down, right in offsets if (other := self.at(row + down, column + right)) is not None]

    def read_cell(self, value: Any, what: str) -> int:
        """A cell as a record has it: "r1c2", or [1, 2]."""
        row, column = row_and_column_of(value, what)
        if not (1 <= row <= self.height and 1 <= column <= self.width):
            raise InvalidInput(f"{what} is r{row}c{column}, outside the {dimensions((self.height, self.width))} grid")
        if (cell := self.at(row - 1, column - 1)) is None:
            raise InvalidInput(f"{what} is r{row}c{column}, a block, which takes no number")
        return cell


def pieces(nodes: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """The sets that hang together, such as cells by `Frame.around`. Each starts with its least, and they rise."""
    left = set(nodes)
    for first in filter(left.__contains__, sorted(left)):
        left.remove(first)
        for node in (piece := [first]):
            joined = left.intersection(neighbours(node))
            piece += joined
            left -= joined
        yield piece


def row_and_column_of(value: Any, what: str) -> tuple[int, int]:
    """Counted from 1, of a cell as a record has it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str):
        row, _, column = (name := value.strip().lower()).removeprefix("r").partition("c")
        if name.startswith("r") and all(part.isdecimal() and len(part) < 10 for part in (row, column)):
            return int(row), int(column)
    elif isinstance(value, list | tuple) and len(value) == 2:
        return whole_number(value[0], f"the row of {what}"), whole_number(value[1], f"the column of {what}")
    raise InvalidInput(f'{what} is {quoted(value)}, but must be like "r1c2" or [1, 2]')


@lru_cache(maxsize=32)
def default_box(size: int) -> tuple[int, int]:
    """As square as possible, and no taller than wide."""
    height = max(height for height in range(1, math.isqrt(size) + 1) if size % height == 0)
    return height, size // height
