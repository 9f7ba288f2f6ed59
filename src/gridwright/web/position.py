"""A player's position in the forms that the API uses. Rows and columns count from 1."""

from collections.abc import Iterable, Sequence

from gridwright.families.family import Family, Record
from gridwright.logic.board import Board


def board_of(puzzle: Family) -> Board:
    """The givens and entries, with the candidates that they leave whatever the player has marked."""
    return Board.start(puzzle.rules, puzzle.entries)


def entries_of(puzzle: Family) -> list[int]:
    return [0] * puzzle.givens.size if puzzle.entries is None else list(puzzle.entries.ravel().tolist())


def marks_of(puzzle: Family) -> list[list[int]]:
    return [list(marks) for marks in puzzle.marks or [()] * puzzle.givens.size]


def cells_named(puzzle: Family, cells: Iterable[int]) -> list[list[int]]:
    return [[index + 1 for index in divmod(cell, puzzle.givens.shape[1])] for cell in cells]


def game_keys(puzzle: Family, entries: Sequence[int], marks: Sequence[Sequence[int]]) -> Record:
    """The part of a record that playing changes."""
    width = puzzle.givens.shape[1]
    rows = [slice(start, start + width) for start in range(0, len(entries), width)]
    return {"entries": [entries[row] for row in rows], "candidates": [marks[row] for row in rows]}
