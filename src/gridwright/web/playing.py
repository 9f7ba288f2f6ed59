"""Calls that follow a game move by move. None of them solves the puzzle, so none waits for a kernel."""

from gridwright.core import checker
from gridwright.core.rules import Line
from gridwright.core.words import counted, sentence
from gridwright.families.family import Family, Record
from gridwright.logic.board import Board
from gridwright.web import pictures
from gridwright.web.call import Call
from gridwright.web.combinations import cages_of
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
from gridwright.web.reach import lines_out_of_reach, ties_out_of_reach
from gridwright.web.walks import methods_for


def view(call: Call) -> Record:
    """All that the page shows of a position."""
    puzzle = call.puzzle()
    rules, board, methods = puzzle.rules, board_of(puzzle), methods_for(puzzle)
    shown, stuck = marks_on_show(puzzle, board), lines_out_of_reach(board)
    drawn = shown if call.choice("marks", ("drawn", "undrawn")) == "drawn" else ()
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
        "used_up": [
            number for number, has_place in zip(rules.numbers, board.possible.any(axis=0), strict=True) if not has_place
        ],
        "clashes": _clashes(puzzle, board)
        + [_shortfall(puzzle, line, board) for line in stuck if board.need(line) >= 0],
        "lines": [_line(puzzle, line, board) | {"stuck": line in stuck} for line in rules.lines],
        "cages": [{"name": cage.name, "cells": cells_named(puzzle, cage.cells)} for cage in cages_of(rules)],
        "to_go": len(cells_to_go(board)),
        "solved": not cells_to_go(board) and puzzle.check(board.grid).valid,
        "methods": list(methods),
        "method_titles": methods,
        "frame": pictures.frame(rules),
        "picture": pictures.position_picture(rules, board.filled, drawn, stuck=stuck),
    }


def _clashes(puzzle: Family, board: Board) -> list[Record]:
    """What is broken, and then what no numbers in its empty cells could mend."""
    rules, numbers = board.rules, board.filled.tolist()
    clashes: list[Record] = [
        {"text": sentence(fault.text), "cells": [[row + 1, column + 1] for row, column in fault.cells]}
        for fault in checker.broken_parts(rules, numbers)
    ]
    for part in ties_out_of_reach(rules, numbers):
        filled = [cell for cell in part.cells if numbers[cell]]
        if not any(part.name.lower() in clash["text"].lower() and _blames(puzzle, clash, filled) for clash in clashes):
            text = sentence(f"{part.name} {checker.not_allowed(filled, numbers, rules.cell_name)}")
            clashes.append({"text": text, "cells": cells_named(puzzle, filled)})
    return clashes


def _blames(puzzle: Family, clash: Record, cells: list[int]) -> bool:
    return any(place in clash["cells"] for place in cells_named(puzzle, cells))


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
