"""A square with clues around it, as Skyscrapers are typed or kept in a sheet."""

from gridwright.families.text.cells import Numbers, Table, number_in
from gridwright.families.text.shapes import select, span, used_columns, used_rows
from gridwright.families.text.symbols import MAX_SIZE

SMALLEST = 3  # a smaller grid with clues around it looks like a 4×4 Sudoku


def framed_squares(table: Table, fewest_sides: int) -> list[Numbers]:
    """The ways to take the table as such a square, with its clues. A sheet does not show a side that has none."""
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
    return [grid for way in ways if (grid := _numbers(way)) and _is_framed(grid, fewest_sides)]


def _numbers(cells: list[list[str]]) -> Numbers | None:
    """None unless they make a square, with no number too high for the square within."""
    numbers = range(len(cells) - 1)
    if any(len(row) != len(cells) or number_in(cell) not in numbers for row in cells for cell in row):
        return None
    return [[number_in(cell) or 0 for cell in row] for row in cells]


def _is_framed(grid: Numbers, fewest_sides: int) -> bool:
    sides = grid[0], grid[-1], [row[0] for row in grid], [row[-1] for row in grid]
    return sum(map(any, sides)) >= fewest_sides and not any(side[0] or side[-1] for side in sides)
