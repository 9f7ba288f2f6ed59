"""Calls that follow a game move by move. None of them solves the puzzle, so none waits for a kernel."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress

import numpy as np

from gridwright.core import checker
from gridwright.core.results import Fault
from gridwright.core.rules import Line, Rules
from gridwright.core.words import counted, sentence
from gridwright.families.family import Family, Record
from gridwright.logic.board import Board
from gridwright.web import pictures
from gridwright.web.call import Call
from gridwright.web.combinations import cages_of, within_cages
from gridwright.web.position import (
    board_of,
    cells_named,
    cells_to_go,
    entries_of,
    game_keys,
    in_rows,
    marks_of,
    marks_on_show,
    ruled_out,
)
from gridwright.web.reach import lines_out_of_reach, ties_out_of_reach, within_sums
from gridwright.web.walks import methods_for

GAMES_KEPT = 8


def view(call: Call) -> Record:
    """All that the page shows of a position."""
    puzzle = call.puzzle()
    rules, board, methods = puzzle.rules, board_of(puzzle), methods_for(puzzle)
    shown, stuck = marks_on_show(puzzle, board), lines_out_of_reach(board)
    drawn = shown if call.choice("marks", ("drawn", "undrawn")) == "drawn" else ()
    backdrop = _backdrop(_Unplayed(repr((puzzle.kind, puzzle.settings(), puzzle.givens.tolist())), rules))
    return {
        "name": puzzle.name,
        "rule": puzzle.instructions,
        "numbers": list(rules.numbers),
        "givens": puzzle.givens.tolist(),
        "cell_names": list(map(rules.cell_name, range(rules.size))),
        "blocks": cells_named(puzzle, sorted(rules.blocks)),
        **game_keys(puzzle, entries_of(puzzle), marks_of(puzzle)),
        "marks": in_rows(puzzle, shown),
        "ruled_out": in_rows(puzzle, ruled_out(puzzle, board)),
        "used_up": list(compress(rules.numbers, ~np.any(board.possible, axis=0))),
        "clashes": _clashes(puzzle, board, stuck),
        "lines": [_line(puzzle, line, board) | {"stuck": line in stuck} for line in rules.lines],
        "cages": [{"name": cage.name, "cells": cells_named(puzzle, cage.cells)} for cage in cages_of(rules)],
        "to_go": len(cells_to_go(board)),
        "solved": not cells_to_go(board) and puzzle.check(board.grid).valid,
        "methods": list(methods),
        "method_titles": methods,
        "frame": backdrop.frame,
        "picture": backdrop.picture(board.filled, drawn, stuck),
    }


@dataclass(frozen=True)
class _Unplayed:
    """Rules, which are equal to others if they come from the same puzzle."""

    statement: str
    rules: Rules = field(compare=False)


@lru_cache(GAMES_KEPT)
def _backdrop(unplayed: _Unplayed) -> pictures.Backdrop:
    return pictures.Backdrop(unplayed.rules)


def _clashes(puzzle: Family, board: Board, stuck: list[Line]) -> list[Record]:
    """What is broken, and then what no numbers in its empty cells could mend. No rule is blamed twice for a cell."""
    rules, numbers = board.rules, board.filled.tolist()
    faults = list(checker.broken_parts(rules, numbers))
    for part in ties_out_of_reach(rules, numbers):
        filled = [cell for cell in part.cells if numbers[cell]]
        places = tuple(map(rules.position, filled))
        if not any(part.name in fault.text and {*places} & {*fault.cells} for fault in faults):
            faults.append(Fault(f"{part.name} {checker.not_allowed(filled, numbers, rules.cell_name)}", places))
    clashes = [
        {"text": sentence(fault.text), "cells": [[row + 1, column + 1] for row, column in fault.cells]}
        for fault in faults
    ]
    return clashes + [_shortfall(puzzle, line, board) for line in stuck if board.need(line) >= 0]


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
    """Fill in every candidate, or those that fit their sums and cages, or only tidy away what an entry rules out."""
    puzzle, action = call.puzzle(), call.choice("action", ("fill", "fit", "tidy"))
    board, marked = board_of(puzzle), marks_of(puzzle)
    if not puzzle.marks_are_puzzle:  # or a wrong entry would change the puzzle itself
        board = within_cages(within_sums(board)) if action == "fit" else board
        for cell in cells_to_go(board):
            marked[cell] = [number for number in board.candidates(cell) if action != "tidy" or number in marked[cell]]
    return game_keys(puzzle, entries_of(puzzle), marked)
