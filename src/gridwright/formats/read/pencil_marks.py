"""Sudoku grids that list each cell's candidates, as HoDoKu, SudoCue and the forums write them."""

import re

from gridwright.families.family import Record
from gridwright.formats.read.rows import Table
from gridwright.sudoku.symbols import BLANKS, MIN_SIZE

LARGEST_SIZE = 9  # one digit a candidate

_ENTRY = re.compile(r"[u+]([1-9])")
_MARKS = re.compile(r"[*#^@-]*([1-9]{1,9})[*#^@]*")  # the signs are a forum poster's annotations


def record(table: Table, certainly_sudoku: bool, single_digits_are_givens: bool = False) -> Record | None:
    """The record, if the square table has candidates or entries.

    Nothing tells a given from a solved cell in a plain pencil-mark grid, so there the candidates are the puzzle.
    """
    cells = [cell for row in table for cell in row.cells]
    entries = [int(match[1]) if (match := _ENTRY.fullmatch(cell)) else 0 for cell in cells]
    marks = [sorted(map(int, match[1])) if (match := _MARKS.fullmatch(cell)) else [] for cell in cells]
    others = [cell for cell, entry, listed in zip(cells, entries, marks, strict=True) if not entry and not listed]
    if not MIN_SIZE <= len(table) <= LARGEST_SIZE or any(len(set(listed)) < len(listed) for listed in marks):
        return None
    if any(cell.strip(BLANKS) for cell in others) or (others and not any(entries)):
        return None
    looks_magic = not certainly_sudoku and len(set(cells)) > len(cells) - len(table) and max(map(len, marks)) < 3
    if not any(entries) and (looks_magic or max(map(len, marks)) == 1 or max(map(max, marks)) > len(table)):
        return None
    if not any(entries) and not single_digits_are_givens:
        return {"kind": "sudoku", "candidates": as_rows(marks)}
    givens = [listed[0] if len(listed) == 1 else 0 for listed in marks]
    return game_record(givens, entries, [listed if len(listed) > 1 else [] for listed in marks])


def game_record(givens: list[int], entries: list[int], marks: list[list[int]]) -> Record:
    """A game in progress, from its cells row after row."""
    record: Record = {"kind": "sudoku", "givens": as_rows(givens)}
    if any(entries):
        record["entries"] = as_rows(entries)
    if any(marks):
        record["candidates"] = as_rows(marks)
    return record


def as_rows(cells: list[int] | list[list[int]]) -> list[object]:
    size = round(len(cells) ** 0.5)
    return [cells[start : start + size] for start in range(0, len(cells), size)]
