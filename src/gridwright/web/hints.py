"""Calls that compare a game with its solution: whether it has one, a check of the work so far, and hints."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridwright.core.drawing import Colour
from gridwright.core.results import Status
from gridwright.core.words import counted, listed, sentence
from gridwright.families.family import Family, Record
from gridwright.lessons.practice import hint_with, practised
from gridwright.logic import TEACHING
from gridwright.logic.board import Board
from gridwright.logic.game import Game
from gridwright.logic.hint import CANNOT_TELL, STAGES, Hint
from gridwright.logic.step import Step
from gridwright.web.call import Call
from gridwright.web.pictures import LOOK, WRONG, position_picture, step_pictures
from gridwright.web.position import (
    board_of,
    cells_changed,
    cells_named,
    cells_to_go,
    entries_of,
    game_keys,
    has_notes,
    marks_of,
    marks_on_show,
    notes_of,
)
from gridwright.web.walks import links_in

SECONDS_TO_SOLVE = 10  # nobody has asked, so it must not hold up what they do ask


def solvable(call: Call) -> Record:
    """What a player should know before starting. It gives away no number."""
    puzzle = call.puzzle()
    result = puzzle.solve(2, SECONDS_TO_SOLVE)
    cells = np.flatnonzero(np.not_equal(*result.solutions)).tolist() if result.status is Status.MULTIPLE else []
    where = listed(cells, name=puzzle.rules.cell_name)
    subject = "Without the rules that were left out, this puzzle" if puzzle.extra.get("unread") else "This puzzle"
    texts = {
        Status.NONE: sentence(f"{subject} has no solution: {result.reason}"),
        Status.MULTIPLE: f"{subject} has more than one solution. Two of them differ in the dotted cells: {where}.",
    }
    return {"status": result.status, "text": texts.get(result.status, ""), "cells": cells_named(puzzle, cells)}


def check(call: Call) -> Record:
    puzzle = call.puzzle()
    game = puzzle.game(None, TEACHING, timeout=None)
    mistakes = game.mistakes
    record = {"status": game.result.status, "mistakes": [list(mistake.move) for mistake in mistakes]}
    if mistakes:
        return record | _correction(puzzle, Hint(game.result.status, mistakes=mistakes))
    return record | {"stages": [{"text": _all_clear(game)}]}


def _all_clear(game: Game) -> str:
    if game.result.status is Status.NONE:
        return sentence(f"the puzzle has no solution: {game.result.reason}")
    empty = len(cells_to_go(game.board))
    if not empty:
        return "The puzzle is solved."
    return f"No mistakes so far, with {counted(empty, 'cell')} to go." + f" {CANNOT_TELL}" * bool(game.rules.candidates)


def hint(call: Call) -> Record:
    """What the command gives, with the stages' texts and pictures, and the position after following it."""
    puzzle = call.puzzle()
    found = hint_with(puzzle, practised(puzzle))
    if found.mistakes:
        return found.record() | _correction(puzzle, found)
    if not found.step:
        return found.record() | {"stages": [{"text": found.reveal()}]}
    drawn = zip(STAGES, _stage_pictures(puzzle, found.step), strict=True)
    stages = [{"text": found.reveal(stage), **picture} for stage, picture in drawn]
    return found.record() | {"stages": stages, "after": _after(puzzle, found.step)} | links_in(found.step)


def _stage_pictures(puzzle: Family, step: Step) -> list[Record]:
    """The second shows the pattern, unless that would give away a number to be placed."""
    where = _pointing(puzzle, step.focus, LOOK)
    pattern = replace(step, finding=replace(step.finding, eliminations=()))
    return [
        where,
        where if step.placements else where | step_pictures(pattern),
        step_pictures(step) | {"cells": cells_changed(puzzle, step)},
    ]


def _pointing(puzzle: Family, cells: Sequence[int], shade: Colour) -> Record:
    board = board_of(puzzle)
    picture = position_picture(puzzle.rules, board.filled, marks_on_show(puzzle, board), cells, shade)
    return {"picture": picture, "cells": cells_named(puzzle, cells)}


def _after(puzzle: Family, step: Step) -> Record:
    """A cell that loses a candidate gets all its others as marks, in place of any notes."""
    entries, marks, notes = entries_of(puzzle), marks_of(puzzle), notes_of(puzzle)
    cells = [cell for cell, _ in step.finding.eliminations]
    if has_notes(puzzle):  # the marks that entries hide are kept
        board = Board.start(puzzle.rules, None, puzzle.marks).after(replace(step.finding, placements=()))
    else:
        board = step.board.after(step.finding)
        cells += [] if puzzle.marks_are_puzzle else [cell for cell, numbers in enumerate(marks) if numbers]
    for cell in cells:
        marks[cell], notes[cell] = board.candidates(cell) or marks[cell], []
    for cell, number in step.finding.placements:
        entries[cell] = number
    return game_keys(puzzle, entries, marks, notes)


def _correction(puzzle: Family, found: Hint) -> Record:
    """The stages that show the mistakes, and the position without them. An erased mark comes out by degrees."""
    entries, marks, notes, width = entries_of(puzzle), marks_of(puzzle), notes_of(puzzle), puzzle.givens.shape[1]
    cells, roughly = list[int](), list[int]()
    for (row, column, number), erased, *_ in found.mistakes:
        cells.append(cell := (row - 1) * width + column - 1)
        roughly += range((row - 1) * width, row * width) if erased else [cell]
        if erased:
            marks[cell], notes[cell] = sorted([*marks[cell], number]), notes[cell] and sorted({*notes[cell], number})
        else:
            entries[cell] = 0
    shown = zip(STAGES, (sorted(set(roughly)), cells, cells), strict=True)
    stages = [{"text": found.reveal(stage), **_pointing(puzzle, shaded, WRONG)} for stage, shaded in shown]
    any_erased = any(mistake.erased for mistake in found.mistakes)
    return {"stages": stages if any_erased else stages[-1:], "after": game_keys(puzzle, entries, marks, notes)}
