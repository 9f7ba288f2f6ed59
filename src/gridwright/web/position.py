"""A player's position in the forms that the API uses. Rows and columns count from 1.

A cell's `candidates` are all that the player has not taken out, so they can be mistaken. Its notes are the few numbers
that the player has pencilled in, and say nothing of the others. Where there are notes, they are the marks on show.
Corner marks and colours mean what the player likes.
"""

from collections.abc import Iterable, Sequence
from itertools import compress

from gridwright.core.values import marks_grid
from gridwright.families.family import Family, Record
from gridwright.logic.board import Board
from gridwright.logic.step import Step

NOTES, CORNER_MARKS, COLOURS = "pencil_notes", "corner_marks", "colours"  # keys in a record
PALETTE = range(1, 10)

CellMarks = list[list[int]]  # cell after cell


def board_of(puzzle: Family) -> Board:
    """The givens and entries, with the candidates that they leave whatever the player has marked."""
    return Board.start(puzzle.rules, puzzle.entries)


def cells_to_go(board: Board) -> list[int]:
    return [cell for cell, number in enumerate(board.filled.tolist()) if not number and cell not in board.rules.blocks]


def entries_of(puzzle: Family) -> list[int]:
    return [0] * puzzle.givens.size if puzzle.entries is None else list(puzzle.entries.ravel().tolist())


def marks_of(puzzle: Family) -> CellMarks:
    return [list(marks) for marks in puzzle.marks or [()] * puzzle.givens.size]


def has_notes(puzzle: Family) -> bool:
    return puzzle.extra.get(NOTES) is not None


def layer_of(puzzle: Family, key: str) -> CellMarks:
    """One of the record's grids of lists that only the page knows."""
    if puzzle.extra.get(key) is None:
        return [[] for _ in range(puzzle.givens.size)]
    numbers = PALETTE if key == COLOURS else puzzle.numbers
    return list(map(list, marks_grid(puzzle.extra[key], puzzle.givens.shape, numbers, puzzle.cell_name)))


def notes_of(puzzle: Family) -> CellMarks:
    return layer_of(puzzle, NOTES)


def ruled_out(puzzle: Family, board: Board) -> CellMarks:
    """For each empty cell, the numbers that the givens leave it but the entries do not."""
    hidden = Board.start(puzzle.rules).possible & ~board.possible & board.empty[:, None]
    return [list(compress(puzzle.rules.numbers, cell)) for cell in hidden.tolist()]


def marks_on_show(puzzle: Family, board: Board) -> CellMarks:
    """An entry hides the marks that it rules out, and they come back when it goes."""
    marks = [notes or candidates for notes, candidates in zip(notes_of(puzzle), marks_of(puzzle), strict=True)]
    if puzzle.entries is None or not any(marks):
        return marks
    pairs = zip(marks, map(set, ruled_out(puzzle, board)), entries_of(puzzle), strict=True)
    return [[mark for mark in cell if not entry and mark not in hidden] for cell, hidden, entry in pairs]


def cells_named(puzzle: Family, cells: Iterable[int]) -> list[list[int]]:
    return [[index + 1 for index in divmod(cell, puzzle.givens.shape[1])] for cell in cells]


def cells_changed(puzzle: Family, step: Step) -> list[list[int]]:
    return cells_named(puzzle, sorted({cell for cell, _ in (*step.finding.placements, *step.finding.eliminations)}))


def in_rows(puzzle: Family, cells: Sequence[object]) -> list[Sequence[object]]:
    width = puzzle.givens.shape[1]
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def game_keys(puzzle: Family, entries: Sequence[int], marks: CellMarks, notes: CellMarks | None = None) -> Record:
    """The part of a record that playing changes. It has notes only if the record had."""
    keys = {"entries": in_rows(puzzle, entries), "candidates": in_rows(puzzle, marks)}
    return keys | ({NOTES: in_rows(puzzle, notes or notes_of(puzzle))} if has_notes(puzzle) else {})
