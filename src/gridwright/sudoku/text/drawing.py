"""A Sudoku for the terminal."""

from collections.abc import Iterator
from string import ascii_lowercase

import numpy as np

from gridwright.core.words import aligned, column_letters
from gridwright.families.text.form import Cells
from gridwright.families.text.symbols import marks_text
from gridwright.sudoku.layout import Layout
from gridwright.sudoku.puzzle import Sudoku

LONE_MARK = "*"  # or the cell would look filled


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


def game_in_boxes(puzzle: Sudoku) -> str:
    """With its entries and its pencil marks."""
    assert puzzle.entries is not None
    filled, marks = (puzzle.givens + puzzle.entries).tolist(), puzzle.candidates or []
    cells = [
        [_cell(number, candidates) for number, candidates in zip(*rows, strict=True)]
        for rows in zip(filled, marks, strict=True)
    ]
    has_lone_marks = any(len(candidates) == 1 for row in marks for candidates in row)
    return in_boxes(cells, puzzle.layout) + f"\n# {LONE_MARK} is before an empty cell's only mark." * has_lone_marks


def _cell(number: int, candidates: list[int]) -> str:
    return LONE_MARK * (len(candidates) == 1) + marks_text(candidates or [number])


def maps(puzzle: Sudoku) -> Iterator[str]:
    """Any regions and cages, as grids of letters."""
    settings, size = puzzle.settings(), len(puzzle.givens)
    if regions := settings.get("regions"):
        yield "Regions:"
        yield from aligned(np.array(list(ascii_lowercase))[np.unique(regions, return_inverse=True)[1]].tolist())
    if cages := settings.get("cages"):
        labels = {
            tuple(cell): f"{column_letters(index)}:{cage['sum']}"
            for index, cage in enumerate(cages)
            for cell in cage["cells"]
        }
        yield "Cages, each with its letter and its sum:"
        yield from aligned([[labels.get((row + 1, column + 1), ".") for column in range(size)] for row in range(size)])
