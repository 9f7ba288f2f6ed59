"""Where empty fields are blanks, a wholly empty row or column may be part of the grid or only padding."""

from collections.abc import Sequence

from gridwright.core.errors import AmbiguousInput
from gridwright.formats.read.rows import Row, Table
from gridwright.formats.read.shapes import checked_square, compact, select, used_columns, used_rows
from gridwright.formats.records import FEW_REPEATS, has_boxes
from gridwright.sudoku.symbols import BLANKS, MAX_SIZE, NUMBER_OF

UNCLEAR = "cannot tell which empty rows and columns belong to the grid; write 0 in its empty cells"
SMALLEST = 3  # no smaller grid is worth typing with empty fields


def square(table: Table) -> Table:
    """The square grid in the table."""
    bare = compact(table)
    if bare is table:
        return checked_square(table)
    rows, columns = used_rows(table), used_columns(table)
    height, width = len(table), max(len(row.cells) for row in table)
    cells = [cell for row in bare for cell in row.cells]
    if (len(rows), len(columns)) == (height, width) or (all(cells) and not all(cell.strip(BLANKS) for cell in cells)):
        return checked_square(bare)  # with the blanks written out, whatever is empty is padding

    grid = [[NUMBER_OF.get(cell) or row.number(cell) for cell in row.cells] for row in bare]
    if _is_complete(grid):
        return checked_square(bare)
    numbers = [number for row in grid for number in row if number]
    typed = width if width == height <= MAX_SIZE else None  # a sheet is padded beyond that
    for size in _sizes(numbers, typed):
        down, across = _windows(rows, height, size), _windows(columns, width, size)
        if not down or not across or (size != typed and 2 * min(_span(rows), _span(columns)) <= size):
            continue
        could_be_moved = (
            size == typed and size > SMALLEST and rows[0] and columns[0] and size - 1 in _sizes(numbers, None)
        )
        if could_be_moved and len(rows) == len(columns) == size - 1:
            break
        if len(down) > 1 or len(across) > 1 or could_be_moved:
            raise AmbiguousInput(UNCLEAR)
        padded = [row if any(row.cells) else Row(row.place, [""] * width) for row in table]
        return checked_square(select(padded, down[0], across[0]))
    if max(len(rows), len(columns)) < SMALLEST:
        raise AmbiguousInput(UNCLEAR)
    return checked_square(bare)


def _is_complete(grid: list[list[int]]) -> bool:
    """Whether the numbers make a whole square by themselves."""
    is_full = len(grid) >= SMALLEST and all(len(row) == len(grid) and all(row) for row in grid)
    return is_full and (max(map(max, grid)) <= len(grid) ** 2 or len(set(map(sum, grid))) == 1)


def _sizes(numbers: list[int], typed: int | None) -> list[int]:
    """The sizes that suit the numbers, the likeliest first. `typed` is the table's own size, if it is square."""
    largest, repeats = max(numbers, default=0), len(numbers) - len(set(numbers))
    sudoku = [size for size in (largest, largest + 1) if repeats and has_boxes(size)]
    magic = [size for size in range(SMALLEST, MAX_SIZE) if repeats <= FEW_REPEATS and largest <= size * size]
    certain = sudoku[:1] if repeats > FEW_REPEATS else []
    return [*certain, *([typed] if typed and largest <= typed * typed else []), *sudoku, *magic]


def _span(used: list[int]) -> int:
    return used[-1] - used[0] + 1


def _windows(used: list[int], total: int, size: int) -> list[Sequence[int]]:
    """The ways to choose the grid's rows (or columns) so that all those in use are among them."""
    if len(used) == size:
        return [used]
    return [range(start, start + size) for start in range(max(used[-1] + 1 - size, 0), min(used[0], total - size) + 1)]
