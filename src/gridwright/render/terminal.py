"""Grids as plain text, in a form that Gridwright can read again."""

from collections.abc import Sequence

from gridwright.core.values import Grid
from gridwright.core.words import aligned, column_letters
from gridwright.families.family import Family
from gridwright.magic.puzzle import Magic
from gridwright.sudoku.layout import Layout
from gridwright.sudoku.puzzle import Sudoku
from gridwright.survo.puzzle import Survo

Cells = list[list[str]]


def draw(puzzle: Family, grid: Grid | None = None) -> str:
    """The puzzle with this grid in it, or with its givens."""
    cells = [[str(number or ".") for number in row] for row in (puzzle.givens if grid is None else grid).tolist()]
    if isinstance(puzzle, Survo):
        return _with_sums(cells, puzzle.row_sums, puzzle.column_sums, labelled=True)
    if isinstance(puzzle, Magic) and grid is not None:
        return _with_sums(cells, grid.sum(axis=1).tolist(), grid.sum(axis=0).tolist(), labelled=False)
    if not isinstance(puzzle, Sudoku):
        return "\n".join(aligned(cells))
    if grid is None and puzzle.marks_are_puzzle:
        cells = puzzle.candidate_cells()
    return in_boxes(cells, puzzle.layout)


def _with_sums(cells: Cells, row_sums: Sequence[int], column_sums: Sequence[int], labelled: bool) -> str:
    letters, *rows, sums = aligned([list(map(column_letters, range(len(column_sums)))), *cells, column_sums])
    labels = aligned([[number] for number in range(1, len(rows) + 1)]) if labelled else [""] * len(rows)
    gap = "  " if labelled else ""
    margin = " " * len(labels[0]) + gap
    ends = aligned([[total] for total in row_sums])
    lines = [f"{label}{gap}{row} | {end}" for label, row, end in zip(labels, rows, ends, strict=True)]
    lines += [f"{margin}{'-' * len(sums)}-+", margin + sums]
    return "\n".join([margin + letters, *lines] if labelled else lines)


def in_boxes(cells: Cells, layout: Layout) -> str:
    """A square grid, ruled into its boxes if it has any."""
    size = layout.size
    height, width = (size, size) if layout.regions or 1 in layout.box else layout.box
    parts = aligned([row[start : start + width] for row in cells for start in range(0, size, width)])
    across = size // width
    rule = f"+{'-' * (len(parts[0]) + 2)}" * across + "+"
    lines = []
    for index in range(size):
        lines += [rule] * (index % height == 0) + [f"| {' | '.join(parts[index * across :][:across])} |"]
    return "\n".join([*lines, rule])
