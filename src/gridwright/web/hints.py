"""Calls that compare a game with its solution: a check of the work so far, and hints."""

from collections.abc import Sequence
from dataclasses import replace

from gridwright.core.results import Status
from gridwright.core.words import counted, sentence
from gridwright.families.family import Family, Record
from gridwright.logic.game import Game, Mistake
from gridwright.logic.hint import CANNOT_TELL, STAGES
from gridwright.logic.ladder import TEACHING
from gridwright.logic.step import Step
from gridwright.web.call import Call
from gridwright.web.pictures import WRONG, position_picture, step_pictures
from gridwright.web.position import board_of, entries_of, game_keys, marks_of


def check(call: Call) -> Record:
    puzzle = call.puzzle()
    game = puzzle.game(None, TEACHING, timeout=None)
    mistakes = game.mistakes
    record = {"status": game.result.status, "mistakes": [list(mistake.move) for mistake in mistakes]}
    if mistakes:
        return record | _correction(puzzle, mistakes, "\n".join(mistake.text for mistake in mistakes))
    return record | {"stages": [{"text": _all_clear(game)}]}


def _all_clear(game: Game) -> str:
    if game.result.status is Status.NONE:
        return sentence(f"the puzzle has no solution: {game.result.reason}")
    empty = int((game.board.filled == 0).sum())
    if not empty:
        return "The puzzle is solved."
    return f"No mistakes so far, with {counted(empty, 'cell')} to go." + f" {CANNOT_TELL}" * bool(game.rules.candidates)


def hint(call: Call) -> Record:
    """What the command gives, with the stages' texts and pictures, and the position after following it."""
    puzzle = call.puzzle()
    found = puzzle.hint(timeout=None)
    if found.mistakes:
        return found.record() | _correction(puzzle, found.mistakes, found.reveal())
    if not found.step:
        return found.record() | {"stages": [{"text": found.reveal()}]}
    drawn = zip(STAGES, _stage_pictures(puzzle, found.step), strict=True)
    stages = [{"text": found.reveal(stage), **picture} for stage, picture in drawn]
    return found.record() | {"stages": stages, "after": _after(puzzle, found.step)}


def _stage_pictures(puzzle: Family, step: Step) -> list[Record]:
    """The second shows the pattern, unless that would give away a number to be placed."""
    where = {"picture": position_picture(puzzle.rules, step.board.filled, marks_of(puzzle), step.focus)}
    pattern = replace(step, finding=replace(step.finding, eliminations=()))
    return [where, where if step.placements else step_pictures(pattern), step_pictures(step)]


def _after(puzzle: Family, step: Step) -> Record:
    """An unmarked cell stays so, unless the step rules out one of its candidates."""
    board, entries, marks = step.board.after(step.finding), entries_of(puzzle), marks_of(puzzle)
    marked = [] if puzzle.marks_are_puzzle else [cell for cell, numbers in enumerate(marks) if numbers]
    for cell in [*marked, *(cell for cell, _ in step.finding.eliminations)]:
        marks[cell] = board.candidates(cell) or marks[cell]
    for cell, number in step.finding.placements:
        entries[cell] = number
    return game_keys(puzzle, entries, marks)


def _correction(puzzle: Family, mistakes: Sequence[Mistake], text: str) -> Record:
    """One stage that shows the mistakes, and the position without them."""
    entries, marks, width = entries_of(puzzle), marks_of(puzzle), puzzle.givens.shape[1]
    cells = [(mistake.move.row - 1) * width + mistake.move.column - 1 for mistake in mistakes]
    picture = position_picture(puzzle.rules, board_of(puzzle).filled, marks, cells, WRONG)
    for cell, mistake in zip(cells, mistakes, strict=True):
        if mistake.erased:
            marks[cell] = sorted([*marks[cell], mistake.move.number])
        else:
            entries[cell] = 0
    return {"stages": [{"text": text, "picture": picture}], "after": game_keys(puzzle, entries, marks)}
