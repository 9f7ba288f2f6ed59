"""The shape of a table: its empty rows and columns, and rows that are runs of characters."""

from collections import Counter
from collections.abc import Sequence

from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted
from gridwright.formats.items import FaultyRow
from gridwright.formats.read.rows import Row, Table
from gridwright.sudoku.symbols import MAX_SIZE, MIN_SIZE

BROKEN_STACK = "if it is a stack of squares, one has a row too few or too many; put empty lines between them"


def compact(table: Table) -> Table:
    """Without its empty rows and columns."""
    if all(row.cells and all(row.cells) for row in table):
        return table
    return select(table, used_rows(table), used_columns(table))


def used_rows(table: Table) -> list[int]:
    return [index for index, row in enumerate(table) if any(row.cells)]


def used_columns(table: Table) -> list[int]:
    return sorted({index for row in table for index, cell in enumerate(row.cells) if cell})


def select(table: Table, rows: Sequence[int], columns: Sequence[int]) -> Table:
    chosen = (table[index] for index in rows)
    return [Row(row.place, [row.cells[index] for index in columns if index < len(row.cells)]) for row in chosen]


def usual(lengths: Sequence[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def require_equal_rows(table: Table) -> None:
    width = usual([len(row.cells) for row in table] or [0])
    for row in table:
        if len(row.cells) != width:
            raise FaultyRow(row.place, f"this row has {counted(len(row.cells), 'cell')}, but the others have {width}")


def unpacked(table: Table) -> Table | None:
    """A Sudoku whose rows are runs of characters, with one character in each cell. None for any other table."""
    rows = compact(table)
    size = usual([len(row.packed) for row in rows])
    runs = usual([len(row.cells) for row in rows])
    if not MIN_SIZE <= size <= MAX_SIZE or runs > size // 2 or size % runs:
        return None
    if len(rows) != size and (runs > 1 or len(rows) == 1) and not any("." in row.packed[:1] for row in rows):
        return None  # more likely numbers of several digits
    if runs == len(rows):
        return None
    return checked_square([Row(row.place, list(row.packed)) for row in rows])


def checked_square(table: Table) -> Table:
    require_equal_rows(table)
    if len(table) != (width := len(table[0].cells)):
        shape = f"{counted(len(table), 'row')} of {counted(width, 'cell')}"
        fault = f"this grid has {shape}: it is neither square nor a Survo table with its sums"
        could_be_stack = width > 2 and len(table) >= 2 * width - 1 and len(table) % width
        raise InvalidInput(f"{fault}; {BROKEN_STACK}" if could_be_stack else fault)
    return table
