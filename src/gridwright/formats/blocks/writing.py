"""What `write/lines.py` makes of one puzzle, for each puzzle of a block."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.families.text.form import with_slashes
from gridwright.families.text.symbols import text_lines
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.blocks.stencils import blank_rows, filled
from gridwright.formats.write.lines import (
    csv_grid,
    csv_label,
    csv_rows,
    json_line,
    json_lines,
    json_stencil,
    may_be_formulas,
)


def record_lines(columns: Mapping[str, Column]) -> list[str]:
    """Each record as a line of JSON. At least one column is not a string."""
    parts: list[Iterable[str]] = []
    shared = "{"  # what all the lines have before their next value
    for key, column in columns.items():
        shared += f"{json_line(key)}: "
        if isinstance(column, str):
            shared += f"{json_line(column)}, "
            continue
        values = json_lines(column) if isinstance(column, list) else filled(json_stencil(column.shape[1:]), column)
        parts, shared = [*parts, repeat(shared), values], ", "
    return list(map("".join, zip(*parts, repeat(shared.removesuffix(", ") + "}\n"), strict=False)))


def grid_lines(block: Block, grids: NDArray[Any]) -> list[str]:
    if block.sums is None:
        return text_lines(grids).decode().splitlines()
    return filled(with_slashes(blank_rows(*grids.shape[1:])), grids)


def csv_grids(block: Block, grids: NDArray[Any]) -> list[str]:
    """`csv_grid` of each full grid's line."""
    if block.sums is not None:
        return grid_lines(block, grids)
    return filled("/".join(["0" * grids.shape[2]] * grids.shape[1]), grids)


def csv_puzzles(block: Block) -> list[str]:
    lines = puzzle_lines(block)
    return list(map(csv_grid, lines)) if block.blanks().min(initial=2) < 2 else lines


def csv_labels(column: Sequence[str]) -> Iterable[str]:
    return map(csv_label, column) if may_be_formulas(column) else column


def puzzle_lines(block: Block) -> list[str]:
    return grid_lines(block, block.givens) if block.sums is None else puzzle_tables(block, with_slashes)


def puzzle_tables(block: Block, written: Callable[[list[list[Any]]], str]) -> list[str]:
    """Each puzzle's rows, as this function writes them."""
    count, height, width = block.givens.shape
    if (sums := block.sums) is None:
        return filled(written(blank_rows(height, width)), block.givens)
    rows = np.dstack([block.givens, sums[:, :height]]).reshape(count, height * (width + 1))
    return filled(written(blank_rows(height, width, with_sums=True)), np.hstack([rows, sums[:, height:]]))


def csv_lines(columns: list[Iterable[str]]) -> list[str]:
    """A line for each row. Hardly any cell needs quotes, and joining is far quicker than the library."""
    rows = list(zip(*columns, strict=False))
    lines = list(map(",".join, rows))
    text = "".join(lines)
    if text.count(",") == len(rows) * (len(columns) - 1) and not any(sign in text for sign in '"\r\n'):
        return [f"{line}\r\n" for line in lines]
    return [csv_rows([row]) for row in rows]
