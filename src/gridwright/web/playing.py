"""Calls that follow a game move by move. None of them solves the puzzle, so none waits for a kernel."""

from gridwright.core import checker
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.rules import Line
from gridwright.core.words import counted, sentence
from gridwright.families.family import Family, Record
from gridwright.logic.board import Board
from gridwright.search.partitions import LARGEST_PART, partitions
from gridwright.web import pictures
from gridwright.web.call import Call
from gridwright.web.position import (
    board_of,
    cells_named,
    cells_to_go,
    entries_of,
    game_keys,
    in_rows,
    marks_of,
    marks_on_show,
)
from gridwright.web.reach import lines_out_of_reach
from gridwright.web.walks import methods_for

SERIES_SHOWN = 120


def view(call: Call) -> Record:
    """All that the page shows of a position."""
    puzzle = call.puzzle()
    rules, board, methods = puzzle.rules, board_of(puzzle), methods_for(puzzle)
    shown, stuck = marks_on_show(puzzle, board), lines_out_of_reach(board)
    return {
        "name": puzzle.name,
        "rule": puzzle.instructions,
        "numbers": list(rules.numbers),
        "givens": puzzle.givens.tolist(),
        "cell_names": list(map(rules.cell_name, range(rules.size))),
        "blocks": cells_named(puzzle, sorted(rules.blocks)),
        **game_keys(puzzle, entries_of(puzzle), marks_of(puzzle)),
        "marks": in_rows(puzzle, shown),
        "clashes": _clashes(board) + [_shortfall(puzzle, line, board) for line in stuck if board.need(line) >= 0],
        "lines": [_line(puzzle, line, board) | {"stuck": line in stuck} for line in rules.lines],
        "to_go": len(cells_to_go(board)),
        "solved": not cells_to_go(board) and puzzle.check(board.grid).valid,
        "methods": list(methods),
        "method_titles": methods,
        "frame": pictures.frame(rules),
        "picture": pictures.position_picture(rules, board.filled, shown, stuck=stuck),
    }


def _clashes(board: Board) -> list[Record]:
    return [
        {"text": sentence(fault.text), "cells": [[row + 1, column + 1] for row, column in fault.cells]}
        for fault in checker.broken_parts(board.rules, board.filled.tolist())
    ]


def _shortfall(puzzle: Family, line: Line, board: Board) -> Record:
    need, cells = board.need(line), counted(len(board.blanks(line)), "empty cell")
    why = f"the numbers left for its {cells} cannot make {need}" if need else f"it has that already, with {cells} to go"
    text = sentence(f"{line.name} can no longer add up to {line.sum}: {why}")
    return {"text": text, "cells": cells_named(puzzle, line.cells)}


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
        for cell in cells_to_go(board):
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
    all_differ = puzzle.rules.all_differ(line.cells)
    try:
        found = partitions(left, len(empty), maximum=largest, distinct=all_differ, excluded=excluded)
    except TooLarge:
        raise TooLarge(f"{line.name} has too many series to list; fill in more of it first") from None
    return {"count": len(found), "series": found[:SERIES_SHOWN].tolist()}
