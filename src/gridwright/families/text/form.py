"""How a family is read from text and written as text. The defaults suit a square grid of numbers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import aligned
from gridwright.families.family import Family, Record
from gridwright.families.text.cells import Numbers, Table
from gridwright.families.text.shapes import Square, largest_in, squares, unpacked
from gridwright.families.text.symbols import grid_from, number_of, other_alphabet

Cells = list[list[str]]
Own = TypeVar("Own", bound=Family)

FEW_REPEATS = 2  # as many as a typing error explains


class Fit(IntEnum):
    """How well a table makes a puzzle."""

    SOUND = 0
    CLASHING = 1  # a number is repeated, or a total is wrong
    POOR = 2  # little more than the shape is right


class Reading(NamedTuple):
    """One way to take a table. The reader chooses among those of all families, by fit and then by doubt."""

    record: Record  # with `givens` or `candidates`; the reader adds the kind
    fit: Fit = Fit.SOUND
    doubt: int = 0
    how: tuple[str, ...] = ()  # what had to be assumed, in phrases such as "with its totals"
    square: Square | None = None  # that it was read from, if the table has nothing but its cells
    is_evident: bool = False  # the text shows the kind, so no grid is to be made up around it from empty fields
    fault: InvalidInput | None = None  # why text that is meant for this kind has no record

    @property
    def is_placed(self) -> bool:
        return bool(self.square and self.square.is_placed)

    @property
    def is_larger(self) -> bool:
        return bool(self.square and self.square.is_larger)

    @property
    def shape(self) -> tuple[int, int]:
        grid = self.record.get("givens") or self.record.get("candidates") or [[]]
        return len(grid), len(grid[0])

    @classmethod
    def faulty(cls, fault: InvalidInput) -> "Reading":
        return cls({}, Fit.POOR, doubt=-1, is_evident=True, fault=fault)


class Context(NamedTuple):
    """What is known of a table besides its cells."""

    is_asked: bool = False  # an option or a title names this kind
    suffix: str = ""  # of the file's name, in lower case
    size: int | None = None  # how many rows or columns have a label
    stated: Mapping[str, Any] = MappingProxyType({})  # the further rules that come with it
    is_in_prose: bool = False  # the text above names this kind alone, though perhaps not in its last line


class BlockForm(ABC):
    """For a family whose plainest puzzles a long file may yield as arrays."""

    sum_keys: tuple[str, ...] = ()  # of its row and column sums; without them it is 9×9, with a character a cell

    @abstractmethod
    def are_plain(self, givens: NDArray[Any], sums: NDArray[Any] | None) -> NDArray[np.bool_]:
        """Which are valid, suit the quick solver, and could not be taken for another kind."""

    @abstractmethod
    def puzzles(self, givens: Grid, sums: NDArray[Any] | None) -> Iterator[Family]:
        """From plain, frozen grids."""


class TextForm(Generic[Own]):
    """A family's entry in the registry names its subclass. Without one, its grids are read only if it is named."""

    shown_keys: tuple[str, ...] = ()  # those of `settings` that its rows, its line and its drawing all show
    block: BlockForm | None = None
    is_stacked = True  # whether its grids may follow each other with no gap, to be cut apart as squares
    has_drawings = False  # whether `read_drawing` takes what is drawn in boxes under the kind's name

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        """The ways to take a table, whose labels are gone, as this family. It may raise `InvalidInput` instead."""
        if context.is_asked:
            largest = largest_in(table)
            for square in symbol_squares(table, lambda size: size >= largest, context):
                fit = Fit.SOUND if len(square.table) >= largest else Fit.POOR
                yield Reading({"givens": symbol_grid(square.table)[0]}, fit, square=square)

    def read_line(self, line: str, is_alone: bool) -> list[Record]:
        """The puzzles on a line, in forms of the family's own. Unless it `is_alone`, the line may be a grid's row."""
        return []

    def read_named(self, line: str) -> list[Record]:
        """Likewise where the line is known to be of this kind. What it began with, such as `latin:`, is gone."""
        return []

    def read_drawing(self, lines: Sequence[str]) -> Record:
        raise NotImplementedError

    def joined(self, record: Record, following: Record) -> Record | None:
        """One record for both, if what follows a puzzle belongs to it: here, a solution."""
        if "solution" in record or following.keys() - {"kind", "givens", *self.shown_keys}:
            return None
        if any(record.get(key) != following.get(key) for key in self.shown_keys):
            return None
        solution = givens_of(following)
        if solution is None or not self.is_filled(record, solution) or (givens := givens_of(record)) is None:
            return None
        has_clues = givens.any() or bool(self.shown_keys)
        if givens.shape != solution.shape or self.is_filled(record, givens) or not has_clues:
            return None
        return None if (givens * (givens != solution)).any() else record | {"solution": solution.tolist()}

    def is_filled(self, record: Record, grid: Grid) -> bool:
        """Whether the grid leaves none of this puzzle's cells empty."""
        return bool(grid.all())

    def rows(self, puzzle: Own) -> list[list[Any]]:
        """The puzzle as a table."""
        return list(puzzle.givens.tolist())

    def line(self, puzzle: Own) -> str:
        return with_slashes(self.rows(puzzle))

    def grid_line(self, grid: Grid) -> str:
        """A solution on one line."""
        return with_slashes(grid.tolist())

    def draw(self, puzzle: Own, grid: Grid | None) -> str:
        """For the terminal: the puzzle with this grid in it, or with its givens."""
        return "\n".join(aligned(dotted(puzzle.givens if grid is None else grid)))

    def draw_game(self, puzzle: Own) -> str:
        """Likewise with any entries and pencil marks."""
        return self.draw(puzzle, None)

    def further_rules(self, puzzle: Own) -> Record:
        """The part of the record without which the puzzle's line or table would be another puzzle."""
        rules = {key: value for key, value in puzzle.settings().items() if key not in self.shown_keys}
        return rules | {"candidates": puzzle.candidates} if puzzle.marks_are_puzzle else rules

    def rules_in_words(self, puzzle: Own) -> Iterator[str]:
        """Lines that show those to a person."""
        yield puzzle.instructions


def symbol_squares(table: Table, suits: Callable[[int], bool], context: Context) -> Iterator[Square]:
    """`squares`, for a family whose rows may also be runs of characters."""
    packed = unpacked(table)
    return iter([Square(packed)]) if packed else squares(table, suits, context.size)


def symbol_grid(square: Table) -> tuple[Numbers, tuple[str, ...]]:
    """The numbers of a square that may be written in letters, and what was assumed about them."""
    alphabet = other_alphabet([cell for row in square for cell in row.cells], len(square))
    grid = [[alphabet.get(cell, number_of(cell)) for cell in row.cells] for row in square]
    numbers = [
        [row.number(cell) if number is None else number for cell, number in zip(row.cells, found, strict=True)]
        for row, found in zip(square, grid, strict=True)
    ]
    first = min(alphabet, key=alphabet.__getitem__, default="")
    return numbers, (f"with {first} for {alphabet[first] or 'a blank'}",) if alphabet else ()


def givens_of(record: Record) -> Grid | None:
    """Those of a record that was read from text, unless they make no grid."""
    givens = record.get("givens")
    try:
        return None if givens is None else grid_from(givens) if isinstance(givens, str) else np.array(givens, np.int64)
    except (ValueError, OverflowError, TypeError):
        return None


def dotted(grid: Grid) -> Cells:
    return [[str(number or ".") for number in row] for row in grid.tolist()]


def with_slashes(rows: list[list[Any]]) -> str:
    return " / ".join(" ".join(map(str, row)) for row in rows)
