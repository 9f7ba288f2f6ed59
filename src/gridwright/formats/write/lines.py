"""Puzzles and grids as one line, as CSV and as JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import listed
from gridwright.families.family import Family, Record
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import text_of
from gridwright.survo.puzzle import Survo

_FORMULA_START = re.compile(r"[\s\0-\x1f]*[=+\-@＝＋－＠]| *[\t\r\n]")  # spreadsheets skip what is invisible
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_ENCODER = msgspec.json.Encoder(enc_hook=lambda array: array.tolist())


def json_line(value: Any) -> str:
    """In ASCII, so that no text can break the line or drive a terminal. JSON has no NaN, so that becomes null."""
    try:
        return _escaped(msgspec.json.format(_ENCODER.encode(value), indent=0).decode())
    except UnicodeEncodeError:  # half a surrogate pair, which only an escape can hold
        return json.dumps(value, default=np.ndarray.tolist)


def json_lines(values: list[Any]) -> list[str]:
    """`json_line` of each value. They were read by msgspec, and so have no lone surrogates."""
    text = _ENCODER.encode_lines(values).decode()
    return list(map(json_line, values)) if "[" in text or "{" in text else _escaped(text).split("\n")[:-1]


def _escaped(text: str) -> str:
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def json_stencil(shape: tuple[int, ...]) -> str:
    return json_line(np.zeros(shape, int))


def grid_line(puzzle: Family, grid: Grid) -> str:
    """A character a cell for Sudoku; otherwise numbers, with a slash between rows."""
    return text_of(grid) if isinstance(puzzle, Sudoku) else with_slashes(grid.tolist())


def with_slashes(rows: list[list[Any]]) -> str:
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
        return with_slashes(puzzle_rows(puzzle))
    if not puzzle.marks_are_puzzle or len(puzzle.numbers) != 9:
        return text_of(puzzle.givens)
    return "".join(str(n) if n in marks or not marks else "." for marks in puzzle.marks or () for n in puzzle.numbers)


def further_rules(puzzle: Family) -> Record:
    """The part of the record without which the puzzle's line or table would be another puzzle."""
    rules = {key: value for key, value in puzzle.settings().items() if not key.endswith("_sums")}
    if puzzle.marks_are_puzzle and not (isinstance(puzzle, Sudoku) and len(puzzle.numbers) == 9):
        rules["candidates"] = puzzle.candidates
    return rules


def require_plain(puzzle: Family, format_name: str) -> None:
    """Refuse to write a puzzle in a format that would turn it into another one."""
    if lost := list(further_rules(puzzle)):
        raise InvalidInput(f"the {format_name} format cannot hold this puzzle's {listed(lost)}; use --format jsonl")


def csv_rows(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_label(label: object) -> str:
    """A record's id, written so that a spreadsheet will not run it as a formula."""
    if isinstance(label, str):
        return f"'{label}" if _FORMULA_START.match(label) else label
    return "" if label is None else str(label)
