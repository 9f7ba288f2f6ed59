"""Two formats that list a puzzle's numbers instead of drawing it. Each is known by the lengths of its lines."""

from gridwright.core.errors import InvalidInput
from gridwright.core.values import whole_number
from gridwright.core.words import counted, row_and_column
from gridwright.families.family import Record
from gridwright.formats.items import FaultyRow
from gridwright.formats.read.rows import Table
from gridwright.magic.puzzle import MAX_ORDER


def record(table: Table) -> Record | None:
    """The record, if the table is in one of these formats."""
    lengths = [len(row.filled) for row in table]
    if not all(cell.isdigit() for row in table[:4] for cell in row.filled):
        return None
    if lengths[:2] == [1, 1] and len(table) > 4 and table[0].packed == str(lengths[2]) and len(table[1].packed) < 4:
        return _kjellerstrand(table)
    listing = lengths[0] == 2 and all(table[0].cells[:2]) and all(all(row.cells[:3]) for row in table[1:])
    listing = listing and (len(table[0].cells) == 2 or table[0].cells[1] == str(len(table) - 1))
    if listing and (lengths[1:3] in ([3], [3, 3]) or (len(table) == 1 and table[0].filled[1] == "0")):
        return _csplib(table)
    return None


def _numbers(table: Table) -> list[list[int]]:
    return [[row.number(cell) for cell in row.filled] for row in table]


def _kjellerstrand(table: Table) -> Record:
    """Hakan Kjellerstrand's Survo format: the height, the width, the row sums, the column sums, then the givens."""
    _, (width,), row_sums, column_sums, *givens = _numbers(table)
    if len(column_sums) != width:
        raise FaultyRow(table[3].place, f"this has {counted(len(column_sums), 'column sum')}, but the width is {width}")
    return {"kind": "survo", "row_sums": row_sums, "column_sums": column_sums, "givens": givens}


def _csplib(table: Table) -> Record:
    """CSPLib problem 19: the order and a count, then that many lines of row, column and number."""
    (order, count), *lines = _numbers(table)
    whole_number(order, "the order", 1, MAX_ORDER)
    if len(lines) != count:
        raise InvalidInput(f"this announces {counted(count, 'given')}, but {len(lines)} follow")
    givens = [[0] * order for _ in range(order)]
    for source, line in zip(table[1:], lines, strict=True):
        if len(line) != 3 or not all(1 <= index <= order for index in line[:2]):
            raise FaultyRow(source.place, f"this must be a row and a column from 1 to {order}, then a number")
        row, column, number = line[0] - 1, line[1] - 1, line[2]
        if givens[row][column] not in (0, number):
            cell = row_and_column((row, column))
            raise FaultyRow(source.place, f"{cell} is given as {number} here, but as {givens[row][column]} before")
        givens[row][column] = number
    return {"kind": "magic", "givens": givens}
