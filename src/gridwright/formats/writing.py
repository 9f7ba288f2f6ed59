"""Puzzles and grids as one line, as CSV and as JSON Lines."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import listed
from gridwright.family import Family
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import text_of
from gridwright.survo.puzzle import Survo

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

json_line = json.JSONEncoder(default=np.ndarray.tolist, check_circular=False).encode


def grid_line(puzzle: Family, grid: Grid) -> str:
    """A character a cell for Sudoku; otherwise numbers, with a slash between rows."""
    return text_of(grid) if isinstance(puzzle, Sudoku) else _with_slashes(grid.tolist())


def _with_slashes(rows: list[list[Any]]) -> str:
    return " / ".join(" ".join(map(str, row)) for row in rows)


def puzzle_rows(puzzle: Family) -> list[list[Any]]:
    """The puzzle as a table: its givens, with the sums for Survo, or its candidates where they are the puzzle."""
    if puzzle.marks_are_puzzle and isinstance(puzzle, Sudoku):
        return puzzle.candidate_cells()
    rows: list[list[Any]] = puzzle.givens.tolist()
    if isinstance(puzzle, Survo):
        return [*([*row, total] for row, total in zip(rows, puzzle.row_sums, strict=True)), list(puzzle.column_sums)]
    return rows


def puzzle_line(puzzle: Family) -> str:
    if not isinstance(puzzle, Sudoku):
        return _with_slashes(puzzle_rows(puzzle))
    if not puzzle.marks_are_puzzle or len(puzzle.numbers) != 9:
        return text_of(puzzle.givens)
    return "".join(str(n) if n in marks or not marks else "." for marks in puzzle.marks or () for n in puzzle.numbers)


def require_plain(puzzle: Family, format_name: str) -> None:
    """Refuse to write a puzzle in a format that would turn it into another one."""
    lost = [key for key in puzzle.settings() if not key.endswith("_sums")]
    if puzzle.marks_are_puzzle and not (isinstance(puzzle, Sudoku) and len(puzzle.numbers) == 9):
        lost.append("candidates")
    if lost:
        raise InvalidInput(f"the {format_name} format cannot hold this puzzle's {listed(lost)}; use --format jsonl")


def csv_rows(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_label(record: Mapping[str, Any]) -> str:
    """The record's id, written so that a spreadsheet will not run it as a formula."""
    label = "" if record.get("id") is None else str(record["id"])
    return f"'{label}" if isinstance(record.get("id"), str) and label.lstrip(" ").startswith(_FORMULA_STARTS) else label
