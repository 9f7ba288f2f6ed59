"""Grids that list each cell's candidates, as HoDoKu, SudoCue and the forums write them."""

import re
from typing import Any

from gridwright.families.family import Record
from gridwright.families.text.cells import Table, number_in
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.symbols import MIN_SIZE

LARGEST_SIZE = 9  # one digit a candidate

_ENTRY = re.compile(r"[u+]([1-9])")
# Signs and letters around a cell mark a step, and a minus within it marks what the step removes.
_MARKS = re.compile(r"[*#^@%&a-zA-Z]{0,3}((?:-?[1-9]){1,9})[*#^@%&a-zA-Z]{0,3}")


def marks_record(table: Table, is_asked: bool, single_digits_are_givens: bool) -> Record | None:
    """The record, if the square table has candidates or entries.

    Nothing tells a given from a solved cell in a plain pencil-mark grid, so there the candidates are the puzzle.
    """
    cells = [cell for row in table for cell in row.cells]
    if not MIN_SIZE <= len(table) <= LARGEST_SIZE or max(map(len, cells)) == 1:
        return None
    entries = [int(match[1]) if (match := _ENTRY.fullmatch(cell)) else 0 for cell in cells]
    marks = [[] if entry else _marks_in(cell) for cell, entry in zip(cells, entries, strict=True)]
    others = [cell for cell, entry, listed in zip(cells, entries, marks, strict=True) if not entry and not listed]
    if any(len(set(listed)) < len(listed) for listed in marks):
        return None
    if any(number_in(cell) != 0 for cell in others) or (others and not any(entries)):
        return None
    if not any(entries):
        most = max(map(len, marks))
        are_numbers = not is_asked and len(set(cells)) > len(cells) - len(table) and most < 3
        if are_numbers or most == 1 or max(map(max, marks)) > len(table):
            return None
        if not single_digits_are_givens:
            return {"candidates": in_rows(marks)}
    givens = [listed[0] if len(listed) == 1 else 0 for listed in marks]
    return game_record(givens, entries, [listed if len(listed) > 1 else [] for listed in marks])


def _marks_in(cell: str) -> list[int]:
    match = _MARKS.fullmatch(cell)
    return sorted(map(int, match[1].replace("-", ""))) if match else []


def game_record(givens: list[int], entries: list[int], marks: list[list[int]]) -> Record:
    """A game in progress, from its cells row after row."""
    played: dict[str, list[Any]] = {"entries": entries, "candidates": marks}
    return {"givens": in_rows(givens)} | {key: in_rows(cells) for key, cells in played.items() if any(cells)}
