"""The shape of a table: its empty rows and columns, and rows that are runs of characters."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted
from gridwright.families.text.cells import FaultyRow, Numbers, Row, Table, is_written_blank, number_in
from gridwright.families.text.symbols import MAX_SIZE, MIN_SIZE

UNCLEAR_EDGES = "cannot tell which empty rows and columns belong to the grid; write 0 in its empty cells"
SMALLEST_PADDED = 3  # no smaller grid is worth typing with empty fields


def compact(table: Table) -> Table:
    """Without its empty rows and columns."""
    if all(row.cells and all(row.cells) for row in table):
        return table
    return select(table, used_rows(table), used_columns(table))


def used_rows(table: Table) -> list[int]:
    return [index for index, row in enumerate(table) if any(row.cells)]


def used_columns(table: Table) -> list[int]:
    return sorted({index for row in table for index, cell in enumerate(row.cells) if cell})


def span(indices: Sequence[int]) -> int:
    return indices[-1] - indices[0] + 1


def select(table: Table, rows: Sequence[int], columns: Sequence[int]) -> Table:
    """A wholly empty row is as long as need be, but a short row stays short."""
    return [
        Row(row.place, [row.cells[index] for index in columns if index < len(row.cells)])
        if any(row.cells)
        else Row(row.place, [""] * len(columns))
        for row in map(table.__getitem__, rows)
    ]


def usual(lengths: Sequence[int]) -> int:
    return Counter(lengths).most_common(1)[0][0]


def in_rows(cells: Sequence[Any]) -> list[Any]:
    """The cells of a square, as its rows."""
    size = round(len(cells) ** 0.5)
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def require_equal_rows(table: Table) -> None:
    width = usual([len(row.cells) for row in table] or [0])
    for row in table:
        if len(row.cells) != width:
            raise FaultyRow(row.place, f"this row has {counted(len(row.cells), 'cell')}, but the others have {width}")


def checked_square(table: Table) -> Table:
    require_equal_rows(table)
    if len(table) != (width := len(table[0].cells)):
        shape = f"{counted(len(table), 'row')} of {counted(width, 'cell')}"
        raise InvalidInput(f"this grid has {shape}: it is neither square nor a table with its sums")
    return table


def unpacked(table: Table) -> Table | None:
    """A square whose rows are runs of characters, with one character in each cell. None for any other table."""
    rows = compact(table)
    size = usual([len(row.packed) for row in rows])
    runs = usual([len(row.cells) for row in rows])
    if not MIN_SIZE <= size <= MAX_SIZE or runs > size // 2 or size % runs or runs == len(rows):
        return None
    if len(rows) != size and (runs > 1 or len(rows) == 1) and not any("." in row.packed[:1] for row in rows):
        return None  # more likely numbers of several digits
    return checked_square([Row(row.place, list(row.packed)) for row in rows])


def full_grid(table: Table) -> Numbers | None:
    """Its numbers, if it is a rectangle with one in every cell."""
    rows = [row.filled for row in table if any(row.cells)]
    is_full = all(len(cells) == len(rows[0]) and all(map(number_in, cells)) for cells in rows)
    return [[number_in(cell) or 0 for cell in cells] for cells in rows] if is_full else None


def largest_in(table: Table) -> int:
    return max(number_in(cell) or 0 for row in table for cell in row.cells)


def repeats_in(grid: Numbers) -> int:
    numbers = [number for row in grid for number in row if number]
    return len(numbers) - len(set(numbers))


class Square(NamedTuple):
    table: Table
    is_placed: bool = False  # it takes in empty rows or columns that might be mere spacing
    is_larger: bool = False  # than the numbers need


def squares(table: Table, suits: Callable[[int], bool], labelled: int | None) -> Iterator[Square]:
    """The squares that the table could hold, in sizes that suit its numbers, or in the size that labels show.

    Where empty fields are blanks, a wholly empty row or column may be part of the grid or only spacing.
    """
    bare = compact(table)
    cells = [cell for row in bare for cell in row.cells]
    if bare is table or (all(map(str.strip, cells)) and any(map(is_written_blank, cells))):
        yield Square(checked_square(bare))
        return
    rows, columns = used_rows(table), used_columns(table)
    height, width = len(table), max(len(row.cells) for row in table)

    def placements(size: int) -> list[tuple[Sequence[int], Sequence[int]]]:
        return list(product(_runs(rows, height, size), _runs(columns, width, size)))

    typed = [width] if width == height <= MAX_SIZE and suits(width) else []  # a sheet is padded beyond that
    # Grids that stand above each other must not pass for a sparse larger one.
    too_sparse = max(2 * min(span(rows), span(columns)), *typed, 2 * SMALLEST_PADDED * (len(rows) > 1))
    possible = range(SMALLEST_PADDED, min(too_sparse, MAX_SIZE + 1))
    sizes = list(islice((size for size in possible if suits(size) and placements(size)), 2))
    if labelled:
        typed, sizes = [], [labelled] if placements(labelled) else []
    if not sizes and not typed:
        require_equal_rows(bare)
        if len(rows) < SMALLEST_PADDED or (len(rows) != len(columns) and placements(max(span(rows), span(columns)))):
            raise InvalidInput(UNCLEAR_EDGES)
        yield Square(checked_square(bare))
    is_moved = rows[0] and columns[0] and [len(rows)] == [len(columns)] == sizes[:1]  # out of a sheet's corner
    for size in dict.fromkeys(typed + sizes):
        is_placed = (len(rows), len(columns)) != (size, size)
        is_larger = size not in sizes[:1] + typed * (not is_moved)
        for down, across in placements(size):
            yield Square(checked_square(select(table, down, across)), is_placed, is_larger)


def _runs(used: list[int], total: int, size: int) -> list[Sequence[int]]:
    """The ways to choose the grid's rows (or columns) so that all those in use are among them."""
    if len(used) == size:
        return [used]
    return [range(start, start + size) for start in range(max(used[-1] + 1 - size, 0), min(used[0], total - size) + 1)]
