r"""Kakuro's text form: a clue is `17\24`, with the sum down before the sum across, and a bare `\` is a block."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.families.text.cells import Table
from gridwright.families.text.form import Context, Reading, TextForm, dotted
from gridwright.kakuro.clue_tables import NO_RUN, has_clues, read_clue_table
from gridwright.kakuro.puzzle import Kakuro
from gridwright.kakuro.runs import runs_in


class KakuroText(TextForm[Kakuro]):
    shown_keys = ("shape", "runs")
    is_stacked = False

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        if has_clues(table):
            try:
                yield read_clue_table(table)
            except InvalidInput as error:
                yield Reading.faulty(error)
        elif context.is_asked:
            raise InvalidInput(r"a Kakuro needs clues, such as 17\24: the sum down, and then the sum across")

    def is_filled(self, record: Record, grid: Grid) -> bool:
        return bool(np.count_nonzero(grid) == len({cell for run in record.get("runs", ()) for cell in run["cells"]}))

    def rows(self, puzzle: Kakuro) -> list[list[Any]]:
        return _cells(puzzle, puzzle.givens)

    def draw(self, puzzle: Kakuro, grid: Grid | None) -> str:
        """The backslashes and the digits of a column stand under each other."""
        rows = _cells(puzzle, puzzle.givens if grid is None else grid)
        parted = [[cell.partition("\\") if "\\" in cell else ("", cell, "") for cell in row] for row in rows]
        return "\n".join(
            " ".join(f"{down:>2}{mark}{across:<2}" for down, mark, across in row).rstrip() for row in parted
        )


def _cells(puzzle: Kakuro, grid: Grid) -> list[list[str]]:
    """With a row or a column more, if a run starts at the edge."""
    width = puzzle.shape[1]
    is_white = np.zeros(grid.size, np.int64)
    is_white[[cell for run in puzzle.runs for cell in run.cells(width)]] = 1
    clues = {(*run.clue_place(width), run.is_down): NO_RUN for run in runs_in(is_white.reshape(grid.shape))}
    clues |= {(*run.clue_place(width), run.is_down): str(run.sum) for run in puzzle.runs}
    top, left, digits = min(0, *(key[0] for key in clues)), min(0, *(key[1] for key in clues)), dotted(grid)

    def cell(row: int, column: int) -> str:
        if min(row, column) >= 0 and is_white[row * width + column]:
            return digits[row][column]
        return "\\".join(clues.get((row, column, is_down), "") for is_down in (True, False))

    return [[cell(row, column) for column in range(left, width)] for row in range(top, len(grid))]
