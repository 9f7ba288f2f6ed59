"""Puzzles as CSV that reads back: a data set as the table that it was, and other puzzles as bare grids if they can."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridwright.bulk.forms import form_of
from gridwright.core.transform import UNMOVABLE_KEYS
from gridwright.families.family import GAME_KEYS, Family
from gridwright.families.origin import Header
from gridwright.formats.blocks.block import Block
from gridwright.formats.readable import comment_on
from gridwright.formats.write.lines import (
    csv_grid,
    csv_label,
    csv_rows,
    further_rules,
    grid_line,
    json_line,
    puzzle_line,
)

OWN_HEADER = Header(("id", "kind", "puzzle", "rules"), puzzle=2)


class CsvWriter:
    def __init__(self, is_moved: bool) -> None:
        self._is_moved = is_moved  # the puzzles are no longer as they were read, so their cells are written afresh
        self._names: tuple[str, ...] | None = None  # of the latest header; after one, no grid is written bare
        self._gap = ""

    def text_of(self, item: Family | Block) -> str:
        if isinstance(item, Family):
            return self._puzzle_text(item)
        if not len(item):
            return ""
        from gridwright.formats.blocks.writing import csv_labels, csv_lines, puzzle_tables

        if item.header and not self._is_moved:
            columns = map(csv_labels, item.columns)
            return self._under(item.header) + "".join(csv_lines(list(columns)))
        if item.header or self._names:
            return "".join(map(self._puzzle_text, item.puzzles()))
        return self._spaced("\n".join(puzzle_tables(item, csv_rows)))

    def _puzzle_text(self, puzzle: Family) -> str:
        if header := puzzle.origin.header:
            return self._under(header) + csv_rows([map(csv_label, self._cells(puzzle, header))])
        if not self._names and not comment_on(puzzle):
            return self._spaced(csv_rows(form_of(puzzle).rows(puzzle)))
        rules = json_line(further) if (further := further_rules(puzzle)) else ""
        row = [csv_label(puzzle.extra.get("id")), puzzle.kind, csv_grid(puzzle_line(puzzle)), rules]
        return self._under(OWN_HEADER) + csv_rows([row])

    def _cells(self, puzzle: Family, header: Header) -> Sequence[Any]:
        cells = list(puzzle.origin.row)
        if self._is_moved:
            record, moved = puzzle.record(), {*GAME_KEYS, *UNMOVABLE_KEYS, *puzzle.own_keys}
            cells = [
                record.get(name.lower(), "") if name.lower() in moved else cell
                for name, cell in zip(header.names, cells, strict=True)
            ]
            cells[header.puzzle] = csv_grid(puzzle_line(puzzle))
            if header.solution is not None and isinstance(solution := record.get("solution"), list):
                cells[header.solution] = csv_grid(grid_line(puzzle, np.array(solution)))
        return cells

    def _under(self, header: Header) -> str:
        """The header, if it is a new one."""
        if header.names == self._names:
            return ""
        self._names = header.names
        return self._spaced(csv_rows([map(csv_label, header.names)]))

    def _spaced(self, text: str) -> str:
        gap, self._gap = self._gap, "\n"
        return gap + text
