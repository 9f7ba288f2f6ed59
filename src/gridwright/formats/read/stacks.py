"""Square grids that follow each other with nothing between. If one lacks a row, or has one too many, all later cuts
would be wrong. So the cuts are judged by whether they repeat a number where the rules forbid it.
"""

from itertools import count, takewhile
from typing import NamedTuple

from gridwright.formats.read.rows import Row, Table
from gridwright.formats.records import has_boxes
from gridwright.sudoku.layout import default_box
from gridwright.sudoku.symbols import BLANKS, SYMBOLS

WITNESSES = 6  # grids; a wrongly cut Sudoku has no clash about one time in five


class Stack(NamedTuple):
    rows: Table
    size: int  # of each grid
    is_whole: bool  # or else more rows follow, and their number is not known yet
    is_magic: bool  # or else Sudoku

    def is_plausible(self) -> bool:
        """Whether all but one of the first rows could be such a grid's, as those of a tall Survo table could not."""
        largest = self.size**2 if self.is_magic else self.size
        symbols = {"", *SYMBOLS[: self.size + 1], *map(str, range(largest + 1))}
        rows = map(self._cells, self.rows[: self.size])
        return sum(bool(cells) and symbols.issuperset(cells) for cells in rows) >= self.size - 1

    def first_cut(self) -> int:
        """Where the first grid ends or, if it may be the one with a wrong number of rows, where all doubt ends."""
        size, spare = self.size, len(self.rows) % self.size
        if self.is_whole and not spare:
            return size
        if not self.is_whole:
            heights = [size - 1, size + 1]
        elif spare in (1, size - 1):
            heights = [size + 1 if spare == 1 else spare]
        else:
            return len(self.rows)
        height = next(filter(self._could_start_at, heights), None)
        if height is None:
            return size if not self.is_whole or self._has_no_clash(0) else len(self.rows)
        if not self.is_whole and self._could_start_at(0):
            return size
        clean = takewhile(self._has_no_clash, count(0, size))
        return min(size * len(list(clean)) + height, len(self.rows))

    def _could_start_at(self, start: int) -> bool:
        return all(map(self._has_no_clash, range(start, len(self.rows) - self.size + 1, self.size)[:WITNESSES]))

    def _has_no_clash(self, start: int) -> bool:
        """Whether a grid starts at this row, with no number twice in a column or a box. A magic square is one box."""
        grid = list(map(self._cells, self.rows[start : start + self.size]))
        height, width = default_box(self.size) if has_boxes(self.size) else (1, 1)
        if self.is_magic:
            height = width = self.size
        givens = [(row, column, cell) for row, cells in enumerate(grid) for column, cell in enumerate(cells) if cell]
        in_columns = {(column, cell) for _, column, cell in givens}
        in_boxes = {(row // height, column // width, cell) for row, column, cell in givens}
        return len(grid) == self.size and len(in_columns) == len(in_boxes) == len(givens)

    def _cells(self, row: Row) -> list[str]:
        """Blanks are empty. A row of another length tells nothing."""
        cells = row.cells if len(row.cells) == self.size else row.packed
        return [cell.strip(BLANKS) and cell for cell in cells] if len(cells) == self.size else []
