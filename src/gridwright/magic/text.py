"""The text form of magic squares: a grid, perhaps with its totals, or CSPLib's list of givens."""

from collections.abc import Iterator

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, whole_number
from gridwright.core.words import counted, quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text.cells import FaultyRow, Table, number_in
from gridwright.families.text.form import FEW_REPEATS, Context, Fit, Reading, TextForm, dotted
from gridwright.families.text.shapes import (
    Square,
    compact,
    largest_in,
    repeats_in,
    select,
    squares,
    used_columns,
    used_rows,
)
from gridwright.families.text.sums import with_sums
from gridwright.magic.puzzle import MAX_ORDER, Magic

LARGEST_SPARSE = 7  # order; no larger puzzle keeps to the corner and the numbers of a smaller one
SUDOKU_SIZE = 9


class MagicText(TextForm[Magic]):
    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        bare = compact(table)
        if _is_listing(bare):
            yield _listing(bare)
            return
        if len(bare) == len(bare[0].cells) == 1 and table is bare and not context.is_asked:
            raise InvalidInput(f"{quoted(bare[0].packed)} is not a puzzle")
        if {"numbers", "sum"} & context.stated.keys() and context.is_asked:
            yield from _on_stated_numbers(bare, context)
            return
        yield from _with_totals(table)
        largest = largest_in(table)
        is_full = len(bare) > 2 and all(len(row.cells) == len(bare) and all(map(number_in, row.cells)) for row in bare)
        if is_full and (largest <= len(bare) ** 2 or len({sum(row.numbers()) for row in bare}) == 1):
            yield _reading(Square(bare), context.is_asked)
            return
        for square in squares(table, lambda order: largest <= order * order, context.size):
            if not square.is_larger or len(square.table) <= LARGEST_SPARSE:
                yield _reading(square, context.is_asked)

    def draw(self, puzzle: Magic, grid: Grid | None) -> str:
        if grid is None:
            return super().draw(puzzle, grid)
        return with_sums(dotted(grid), grid.sum(axis=1).tolist(), grid.sum(axis=0).tolist(), labelled=False)


def _on_stated_numbers(table: Table, context: Context) -> Iterator[Reading]:
    """The numbers in the grid then say nothing of its order. Totals leave the last row short."""
    has_totals = len(table) > 1 and len(table[-1].filled) == len(table) - 1 == len(table[0].cells) - 1
    body = select(table, range(len(table) - 1), range(len(table) - 1)) if has_totals and all(table[0].cells) else table
    for square in squares(body, lambda order: True, context.size):
        yield Reading({"givens": [row.numbers() for row in square.table]}, square=square)


def _reading(square: Square, is_asked: bool) -> Reading:
    grid = [row.numbers() for row in square.table]
    record: Record = {"givens": grid}
    numbers, cells, repeats = sorted({number for row in grid for number in row} - {0}), len(grid) ** 2, repeats_in(grid)
    largest = max(numbers, default=0)
    if largest <= cells and (repeats <= FEW_REPEATS or is_asked):
        is_like_sudoku = largest <= len(grid) == SUDOKU_SIZE
        doubt = int(bool(repeats) or is_like_sudoku)
        return Reading(record, Fit.CLASHING if repeats else Fit.SOUND, doubt, square=square)
    # A full square on other numbers names them itself. One stray number that spoils its row is only a typing error.
    adds_up = len(set(map(sum, grid))) == 1
    if len(numbers) == cells and (adds_up or numbers[-2] > cells):
        return Reading(record | {"numbers": numbers}, Fit.SOUND if adds_up else Fit.CLASHING, 1, square=square)
    return Reading(record, Fit.POOR, doubt=2, square=square)


def _with_totals(table: Table) -> Iterator[Reading]:
    """With the magic sum after each row, under each column, or both."""
    rows, columns = used_rows(table), used_columns(table)
    for has_right, has_below in (True, True), (True, False), (False, True):
        order = len(rows) - has_below if has_right else len(columns)
        down = rows[:order] if has_right else range(rows[-1] - order, rows[-1])
        across = columns[:order] if has_below else range(columns[-1] - order, columns[-1])
        if order < 3 or min(down[0], across[0]) < 0 or rows[0] < down[0] or columns[0] < across[0]:
            continue
        totals = select(table, down, columns[-1:]) * has_right + select(table, rows[-1:], across) * has_below
        sums = [number_in(cell) for row in totals for cell in row.cells]
        body = select(table, down, across)
        is_whole = {len(row.cells) for row in body} == {order} and (not has_below or len(columns) == order + has_right)
        if is_whole and len(sums) == order * (has_right + has_below) and len(set(sums)) == 1:
            reading = _reading(Square(body), is_asked=False)
            if sums[0] == sum(reading.record.get("numbers", range(order * order + 1))) // order:
                yield reading._replace(doubt=0, how=("with its totals",), square=None, is_evident=True)


def _is_listing(table: Table) -> bool:
    """CSPLib problem 19: the order and a count, then that many lines of row, column and number."""
    first, *rest = table
    if len(first.filled) != 2 or not all(cell.isdigit() for row in table[:4] for cell in row.filled):
        return False
    if not all(first.cells[:2]) or not all(all(row.cells[:3]) for row in rest):
        return False
    if len(first.cells) > 2 and first.cells[1] != str(len(rest)):
        return False
    return {len(row.filled) for row in rest[:2]} == {3} if rest else first.cells[1] == "0"


def _listing(table: Table) -> Reading:
    (order, count), *lines = (list(map(row.number, row.filled)) for row in table)
    try:
        whole_number(order, "the order", 1, MAX_ORDER)
        if len(lines) != count:
            raise InvalidInput(f"this announces {counted(count, 'given')}, but {len(lines)} follow")
        givens = [[0] * order for _ in range(order)]
        for source, line in zip(table[1:], lines, strict=True):
            if len(line) != 3 or not all(1 <= index <= order for index in line[:2]):
                raise FaultyRow(source.place, f"this must be a row and a column from 1 to {order}, then a number")
            row, column, number = line[0] - 1, line[1] - 1, line[2]
            if (before := givens[row][column]) not in (0, number):
                cell = row_and_column((row, column))
                raise FaultyRow(source.place, f"{cell} is given as {number} here, but as {before} before")
            givens[row][column] = number
    except InvalidInput as error:
        return Reading.faulty(error)
    return Reading({"givens": givens}, is_evident=True)
