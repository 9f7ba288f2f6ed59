"""Calls that follow a game move by move. None of them solves the puzzle, so none waits for a kernel."""

from gridwright.core import checker
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.rules import Line
from gridwright.core.words import sentence
from gridwright.families.family import Family, Record
from gridwright.logic.board import Board
from gridwright.survo.matrix.partitioning import LARGEST_PART, partitions
from gridwright.web import pictures
from gridwright.web.call import Call
from gridwright.web.position import board_of, cells_named, entries_of, game_keys, marks_of
from gridwright.web.walks import methods_for

SERIES_SHOWN = 120


def view(call: Call) -> Record:
    """All that the page shows of a position."""
    puzzle = call.puzzle()
    rules, board, marks = puzzle.rules, board_of(puzzle), marks_of(puzzle)
    return {
        "name": puzzle.name,
        "rule": puzzle.instructions,
        "numbers": list(rules.numbers),
        "givens": puzzle.givens.tolist(),
        "cell_names": list(map(rules.cell_name, range(rules.size))),
        **game_keys(puzzle, entries_of(puzzle), marks),
        "clashes": _clashes(board),
        "lines": [_line(puzzle, line, board) for line in rules.lines],
        "solved": board.is_full and puzzle.check(board.grid).valid,
        "methods": methods_for(puzzle),
        "frame": pictures.frame(rules),
        "picture": pictures.position_picture(rules, board.filled, marks),
    }


def _clashes(board: Board) -> list[Record]:
    numbers = board.filled.tolist()
    faults = [*checker.repeats(board.rules, numbers), *checker.wrong_sums(board.rules, numbers)]
    return [
        {"text": sentence(fault.text), "cells": [[row + 1, column + 1] for row, column in fault.cells]}
        for fault in faults
    ]


def _line(puzzle: Family, line: Line, board: Board) -> Record:
    return {
        "name": line.name,
        "cells": cells_named(puzzle, line.cells),
        "sum": line.sum,
        "remaining": board.need(line),
        "empty": len(board.blanks(line)),
    }


def marks(call: Call) -> Record:
    """Fill in every candidate, or only tidy away the marks that an entry rules out."""
    puzzle, action = call.puzzle(), call.choice("action", ("fill", "tidy"))
    board, marked = board_of(puzzle), marks_of(puzzle)
    if not puzzle.marks_are_puzzle:  # or a wrong entry would change the puzzle itself
        for cell in (board.filled == 0).nonzero()[0].tolist():
            marked[cell] = [number for number in board.candidates(cell) if action == "fill" or number in marked[cell]]
    return game_keys(puzzle, entries_of(puzzle), marked)


def series(call: Call) -> Record:
    """The sets of numbers, of those that its empty cells can still take, that would complete a line."""
    puzzle = call.puzzle()
    if not puzzle.rules.lines:
        raise InvalidInput("this puzzle has no lines with sums")
    board, line = board_of(puzzle), puzzle.rules.lines[call.place("line", len(puzzle.rules.lines)) - 1]
    empty, left, largest = board.blanks(line), board.need(line), puzzle.numbers[-1]
    if largest > LARGEST_PART:
        raise TooLarge(f"series are listed only for numbers up to {LARGEST_PART:,}")
    if left < 0 or not empty:
        return {"count": 0, "series": []}
    excluded = set(range(1, largest + 1)).difference(*map(board.candidates, empty))
    try:
        found = partitions(left, len(empty), maximum=largest, excluded=excluded)
    except TooLarge:
        raise TooLarge(f"{line.name} has too many series to list; fill in more of it first") from None
    return {"count": len(found), "series": found[:SERIES_SHOWN].tolist()}
