"""Reading a table of clues, blocks and white cells, in the ways that people type them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.results import Status
from gridwright.core.words import counted, quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text.cells import FaultyCell, Row, Table, number_in
from gridwright.families.text.form import Fit, Reading
from gridwright.families.text.shapes import require_equal_rows, used_columns, used_rows
from gridwright.kakuro.puzzle import Kakuro, checked_size
from gridwright.kakuro.runs import DIGITS, DIRECTIONS, Run, as_records

NO_RUN = "~"  # in place of a sum, before white cells that no rule joins
SECONDS_TO_SOLVE = 2
UNCLEAR_BLOCKS = "the blocks cannot be told from the white cells; write # or \\ in each block that has no clue"

_CLUE = re.compile(r"\(?([0-9]{1,9}|[~\-_.*#xX]{0,2}) *(?:\\{1,2}|/) *([0-9]{1,9}|[~\-_.*#xX]{0,2})\)?")
_BLOCK = re.compile(r"[#xX*@bB■█▓▒░⬛]+")


class Block(NamedTuple):
    """Its clues: a sum, NO_RUN or nothing. As with `Run.is_down`, index 1 is down."""

    across: str = ""
    down: str = ""


Cells = list[list[Block | int]]  # a white cell is its given, or 0


def has_clues(table: Table) -> bool:
    """One cell with a slash could be a date."""
    marked = [cell for row in table for cell in row.cells if "\\" in cell or "/" in cell]
    return sum(1 + ("\\" in cell) for cell in marked if any(_clue(cell) or ())) > 1


def read_clue_table(table: Table) -> Reading:
    table = _trimmed(table)
    checked_size((len(table), len(table[0].cells)))
    symbols = {cell for row in table for cell in row.cells if not _clue(cell) and not number_in(cell)}
    is_filled = any(number_in(cell) for row in table for cell in row.cells)
    blocks = {symbol for symbol in symbols if _BLOCK.fullmatch(symbol)}
    if (corner := table[0].cells[0]) in symbols and (len(symbols - blocks) > 1 or (is_filled and not blocks)):
        blocks.add(corner)  # which is always a block
    cells = _oriented([[_cell(row, cell, blocks) for cell in row.cells] for row in table])
    is_guess = not blocks and _has_white_edge(cells)
    _block_off(cells, everywhere=is_guess)
    shape = len(cells), len(cells[0])
    givens = [[cell if isinstance(cell, int) else 0 for cell in row] for row in cells]
    runs = list(_runs(cells, table))
    record: Record = {"shape": list(shape), "runs": as_records(runs, shape), "givens": givens}
    if is_guess and Kakuro.from_record(record).solve(timeout=SECONDS_TO_SOLVE).status is not Status.UNIQUE:
        raise InvalidInput(UNCLEAR_BLOCKS)
    has_white = [any(isinstance(cell, int) for cell in row) for row in cells]
    could_be_two = sum(is_white for is_white, _ in groupby(has_white)) > 1
    could_lack_a_row = sum(run.sum if run.is_down else -run.sum for run in runs) != 0
    how = (f"that ends at {table[-1].place}",) * could_lack_a_row
    return Reading(record, Fit.CLASHING if could_be_two else Fit.SOUND, doubt=-1, how=how, is_evident=True)


def _trimmed(table: Table) -> Table:
    """Without the empty rows and columns around it. Where a white cell is an empty field, a row may stop early."""
    rows, columns = used_rows(table), used_columns(table)
    start, end = columns[0], columns[-1] + 1
    table = [Row(row.place, [cell.strip() for cell in row.cells[start:end]]) for row in table[rows[0] : rows[-1] + 1]]
    if any("" in row.cells[1:] for row in table):
        table = [Row(row.place, row.cells + [""] * (end - start - len(row.cells))) for row in table]
    require_equal_rows(table)
    return table


def _clue(cell: str) -> Block | None:
    match = _CLUE.fullmatch(cell)
    return match and Block(
        *(half if half == NO_RUN else half.lstrip("0") * half.isdigit() for half in match.group(2, 1))
    )


def _cell(row: Row, cell: str, blocks: set[str]) -> Block | int:
    if clue := Block() if cell in blocks else _clue(cell):
        return clue
    if (number := number_in(cell)) is None:
        raise FaultyCell(row.place, rf"{quoted(cell)} is not a clue such as 17\24, a block, a blank or a digit")
    if number > DIGITS[-1]:
        raise FaultyCell(row.place, rf"{cell} is too large for a digit; a clue is {cell}\ down, or \{cell} across")
    return number


def _oriented(cells: Cells) -> Cells:
    """Some write the sum across first. The first row and column show it, since their clues can go only one way."""
    top = [cell for cell in cells[0] if isinstance(cell, Block)]
    left = [row[0] for row in cells if isinstance(row[0], Block)]
    votes = Counter([bool(cell.across) for cell in top if any(cell)] + [bool(cell.down) for cell in left if any(cell)])
    if votes[True] <= votes[False]:
        return cells
    return [[Block(cell.down, cell.across) if isinstance(cell, Block) else cell for cell in row] for row in cells]


def _has_white_edge(cells: Cells) -> bool:
    return 0 in (*cells[0][1:], *(row[0] for row in cells[1:]))


def _block_off(cells: Cells, everywhere: bool) -> None:
    """A blank in the first row or column is a block. Where all blocks are blanks, so is any that lacks a clue."""
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            before = (line[column - 1], cells[row - 1][column]) if row and column else (Block(), Block())
            is_clued = [isinstance(each, int) or bool(each[is_down]) for is_down, each in enumerate(before)]
            if cell == 0 and not (all(is_clued) if everywhere else row and column):
                line[column] = Block()


def _runs(cells: Cells, table: Table) -> Iterator[Run]:
    height, width = len(cells), len(cells[0])
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            name, place = row_and_column((row, column)), table[row].place
            if isinstance(cell, int):
                if not (row and column):
                    raise FaultyCell(place, rf"{name} is {cell}, but a clue is {cell}\ down, or \{cell} across")
                continue
            onward = line[column + 1 :], [cells[below][column] for below in range(row + 1, height)]
            for is_down, (clue, following) in enumerate(zip(cell, onward, strict=True)):
                length = [isinstance(each, int) for each in (*following, Block())].index(False)
                if fault := _fault(clue, length, DIRECTIONS[is_down]):
                    raise FaultyCell(place, f"{name} {fault}")
                if clue.isdigit():
                    yield Run(bool(is_down), row * width + column + (width if is_down else 1), length, int(clue))


def _fault(clue: str, length: int, direction: str) -> str | None:
    cells = f"{counted(length, 'white cell')} {'below it' if direction == 'down' else 'to its right'}"
    if clue.isdigit() and not length:
        return rf"has the clue {clue} {direction}, but {cells}; in 17\24, 17 goes down and 24 across"
    if clue.isdigit() and length > len(DIGITS):
        return f"has {cells}, but there are only 9 digits; is a block missing?"
    return f"has {cells}, but no clue {direction}" if length > 1 and not clue else None
