"""Survo's text form: each row ends in its sum, and the column sums stand below, perhaps with a grand total."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import counted, listed
from gridwright.families.family import Record
from gridwright.families.text.cells import FaultyRow, Table, number_in
from gridwright.families.text.form import BlockForm, Context, Fit, Reading, TextForm, dotted
from gridwright.families.text.shapes import compact, require_equal_rows, span, used_columns, used_rows
from gridwright.families.text.sums import with_sums
from gridwright.search.join.tables import fits
from gridwright.survo.puzzle import Survo

SUM_KEYS = ("row_sums", "column_sums")
FEWEST_TELLING = 6  # cells, counted once for each right total; a smaller table's totals may be right by chance


class SurvoBlocks(BlockForm):
    sum_keys = SUM_KEYS

    def are_plain(self, givens: NDArray[Any], sums: NDArray[Any] | None) -> NDArray[np.bool_]:
        """With one sum all round, a table could be a magic square."""
        _, height, width = givens.shape
        if sums is None or min(height, width) < 2 or not fits(height, width):
            return np.zeros(len(givens), np.bool_)
        total = _total(height, width)
        add_up = (sums[:, :height].sum(axis=1) == total) & (sums[:, height:].sum(axis=1) == total) & sums.all(axis=1)
        return np.asarray(add_up & (givens <= height * width).all(axis=(1, 2)) & (sums != sums[:, :1]).any(axis=1))

    def puzzles(self, givens: Grid, sums: NDArray[Any] | None) -> Iterator[Survo]:
        assert sums is not None
        return Survo.each_of(sums, givens)


class SurvoText(TextForm[Survo]):
    shown_keys = SUM_KEYS
    block = SurvoBlocks()

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        bare = compact(table)
        is_solid = bare is table or all(len(used) == span(used) for used in (used_rows(table), used_columns(table)))
        if reading := _listing(bare) or _table(bare, is_solid, context):
            yield reading
        elif context.is_asked:
            require_equal_rows(bare[:-1])
            raise InvalidInput("a Survo table needs a sum after each row and under each column")

    def joined(self, record: Record, following: Record) -> Record | None:
        """A solution that comes without sums must have the puzzle's."""
        if following.keys() == {"givens"}:
            rows = following["givens"]
            sums = list(map(sum, rows)), list(map(sum, zip(*rows, strict=False)))
            following = following | dict(zip(SUM_KEYS, sums, strict=True))
        return super().joined(record, following)

    def rows(self, puzzle: Survo) -> list[list[Any]]:
        rows = zip(puzzle.givens.tolist(), puzzle.row_sums, strict=True)
        return [*([*row, total] for row, total in rows), list(puzzle.column_sums)]

    def draw(self, puzzle: Survo, grid: Grid | None) -> str:
        cells = dotted(puzzle.givens if grid is None else grid)
        table = with_sums(cells, puzzle.row_sums, puzzle.column_sums, labelled=True)
        if grid is None or puzzle.has_usual_numbers:
            return table
        return f"{table}\nNumbers: {listed(puzzle.numbers, whole=True)}"  # or it would be checked against 1 to mn


def _total(height: int, width: int) -> int:
    return sum(range(height * width + 1))


def _table(table: Table, is_solid: bool, context: Context) -> Reading | None:
    """The totals say how well it fits. Unless it `is_solid`, empty rows or columns were taken out of it."""
    *rows, bottom = table
    below = bottom.filled[number_in(bottom.filled[0]) is None :]  # less a word such as Total
    height, width = len(rows), len(rows[0].cells) - 1 if rows else 0
    if width < 1 or len({len(row.cells) for row in rows}) > 1 or len(below) not in (width, width + 1):
        return None
    row_sums, numbers = [row.number(row.cells[-1]) for row in rows], list(map(bottom.number, below))
    column_sums, corner, total = numbers[:width], sum(numbers[width:]), _total(height, width)
    totals = sum(row_sums), sum(column_sums)
    if (
        listed_numbers := context.stated.get("numbers")
    ) is not None:  # which the puzzle itself will hold against its totals
        total = totals[0]
    right = totals.count(total)
    if not all(row_sums) or not all(column_sums) or not (right or context.is_asked or 2 * min(totals) >= total):
        return None
    if corner not in (0, total, *totals):
        is_one_sum = len({corner, *row_sums, *column_sums}) == 1
        fault = InvalidInput(f"the grand total is {corner}, but must be {total}")
        return Reading.faulty(fault) if right == 2 and not is_one_sum else None
    givens = [list(map(row.number, row.cells[:-1])) for row in rows]
    record = {"row_sums": row_sums, "column_sums": column_sums, "givens": givens}
    is_tiny = height * width * max(right, 1) < FEWEST_TELLING
    if is_tiny and right < 2 and not context.is_asked and not all(cell for row in table for cell in row.cells):
        return None  # more likely what is left of a sparse square
    if right == 2 or (right and is_solid):
        lists_its_numbers = isinstance(listed_numbers, list) and len(listed_numbers) <= height * width
        fit = Fit.SOUND if right == 2 else Fit.CLASHING
        return Reading(record, fit, -lists_its_numbers, is_evident=is_solid and not is_tiny)
    for more in -1, 1:  # a line was lost or gained
        if totals[1] == _total(height + more, width):
            fault = InvalidInput(f"the column sums are those of {height + more} rows, but the table has {height}")
            return Reading({}, Fit.POOR, doubt=-1, fault=fault)
        if totals[0] == _total(height, width + more):
            fault = InvalidInput(f"the row sums are those of {width + more} columns, but {width} have a sum")
            return Reading({}, Fit.POOR, doubt=-1, fault=fault)
    return Reading(record, Fit.POOR, doubt=1, how=("with its last row and column as the sums",))


def _listing(table: Table) -> Reading | None:
    """Hakan Kjellerstrand's format: the height, the width, the row sums, the column sums, then the givens."""
    lengths = [len(row.filled) for row in table[:4]]
    if len(table) < 5 or lengths[:2] != [1, 1] or table[0].packed != str(lengths[2]) or len(table[1].packed) > 3:
        return None
    if not all(cell.isdigit() for row in table[:4] for cell in row.filled):
        return None
    _, (width,), row_sums, column_sums, *givens = (list(map(row.number, row.filled)) for row in table)
    if len(column_sums) != width:
        fault = f"this has {counted(len(column_sums), 'column sum')}, but the width is {width}"
        return Reading.faulty(FaultyRow(table[3].place, fault))
    record = {"row_sums": row_sums, "column_sums": column_sums, "givens": givens}
    return Reading(record, Fit.SOUND if len(givens) == len(row_sums) else Fit.POOR, doubt=-1, is_evident=True)
