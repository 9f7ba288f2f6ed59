"""A square with clues around it, as Skyscrapers are typed or kept in a sheet."""

import re

from gridwright.families.text.cells import Numbers, Table, is_written_blank, number_in
from gridwright.families.text.form import Cells
from gridwright.families.text.shapes import select, span, used_columns, used_rows
from gridwright.families.text.symbols import MAX_SIZE

SMALLEST = 3  # a smaller grid with clues around it looks like a 4×4 Sudoku


def framed_squares(table: Table, fewest_sides: int) -> list[Numbers]:
    """The ways to take the table as such a square, with its clues. A sheet does not show a side that has none."""
    ways = _around_blanks(table) or _by_extent(table)
    return [grid for way in ways if (grid := _numbers(way)) and _is_framed(grid, fewest_sides)]


def _around_blanks(table: Table) -> list[Cells]:
    """Where only the square has written blanks, they show where it is. Its clues stand in line with its cells."""
    rows = [row for row in table if any(row.cells)]
    if len(rows) > MAX_SIZE + 2 or {len(row.filled) for row in rows} == {len(rows)}:  # a plain square has no margin
        return []
    is_typed = all(row.line for row in rows)
    filled = {
        (index, column): cell
        for index, row in enumerate(rows)
        for column, cell in (_by_end(row.line) if is_typed else enumerate(row.cells))
        if cell
    }
    blanks = [place for place, cell in filled.items() if is_written_blank(cell)]
    if not blanks or len(blanks) == len(filled):
        return []
    down, across = (
        _with_margins({place[axis] for place in filled}, [each[axis] for each in blanks]) for axis in (0, 1)
    )
    cells = [[filled.pop((row, column), "") for column in across] for row in down]
    is_whole = len(down) == len(across) >= SMALLEST + 2 and all(all(row[1:-1]) for row in cells[1:-1])
    has_clues = any([*cells[0], *cells[-1], *(row[0] + row[-1] for row in cells)])
    return [cells] if is_whole and has_clues and not filled else []


def _by_end(line: str) -> list[tuple[int, str]]:
    return [(word.end(), word[0]) for word in re.finditer(r"[^\s|]+", line)]


def _with_margins(used: set[int], inner: list[int]) -> list[int]:
    """The used rows or columns from the first inner one to the last, and one on each side, which may be unused."""
    lines = [min(used) - 1, *sorted(used), max(used) + 1]
    return lines[lines.index(min(inner)) - 1 : lines.index(max(inner)) + 2]


def _by_extent(table: Table) -> list[Cells]:
    rows, columns = used_rows(table), used_columns(table)
    height, width = span(rows), span(columns)
    side = max(height, width)
    if not SMALLEST <= side - 2 <= MAX_SIZE or abs(height - width) > 1:
        return []
    cells = [row.cells for row in select(table, range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1))]
    ways = []
    if height == width:
        for end in 0, -1:  # between spaces, the corners are not typed
            if len(cells[end]) == side - 2 and all(cells[end]):
                cells[end] = ["", *cells[end], ""]
        ways = [cells]
    elif any("" in row for row in cells) and height < width:
        ways = [[[""] * side, *cells], [*cells, [""] * side]]
    elif any("" in row for row in cells):
        ways = [[["", *row] for row in cells], [[*row, ""] for row in cells]]
    return ways


def _numbers(cells: Cells) -> Numbers | None:
    """None unless they make a square, with no number too high for the square within."""
    numbers = range(len(cells) - 1)
    if any(len(row) != len(cells) or number_in(cell) not in numbers for row in cells for cell in row):
        return None
    return [[number_in(cell) or 0 for cell in row] for row in cells]


def _is_framed(grid: Numbers, fewest_sides: int) -> bool:
    sides = grid[0], grid[-1], [row[0] for row in grid], [row[-1] for row in grid]
    return sum(map(any, sides)) >= fewest_sides and not any(side[0] or side[-1] for side in sides)
