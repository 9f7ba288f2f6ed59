"""Puzzles that need a technique, and positions in which it is the next step."""

import numpy as np

from gridwright.logic.board import Board
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline
from gridwright.sudoku.generator.request import Request
from gridwright.sudoku.puzzle import Sudoku


def position_before_technique(puzzle: Sudoku, request: Request, is_for_hints: bool, deadline: Deadline) -> Board | None:
    """Where the teaching path first takes a needed technique. None if it never does, or needs more than is allowed.

    An explanation may leave out easier steps, which a hint would give first.
    """
    board, first = Board.start(puzzle.rules), None
    ladder = request.up_to_needed(puzzle.ladder())
    steps = (ladder.for_hints if is_for_hints else ladder).run(board, deadline)
    for step in puzzle.ladder().path(board, deadline) if request.needs_expert else steps:
        first = first or (board if step.technique in request.needed else None)
        board = board.after(step.finding)
    return first if board.is_full else None


def played_up_to(board: Board, puzzle: Sudoku, request: Request, deadline: Deadline) -> Sudoku | None:
    """The position as entries and pencil marks. None if they leave out what earlier steps showed about cages."""
    rows = np.arange(board.rules.size).reshape(board.rules.shape).tolist()
    game = Sudoku(
        puzzle.givens,
        entries=board.grid - puzzle.givens,
        candidates=[list(map(board.candidates, row)) for row in rows],
        **puzzle.settings(),
    )
    ladder, position = puzzle.ladder(), Board.start(game.rules, game.entries, game.marks)
    is_forcing = all(technique.level >= Level.FORCING_CHAINS for technique in request.needed.values())
    step = next((ladder.common if is_forcing else ladder).for_hints.path(position, deadline), None)
    return game if step and step.technique in request.needed else None
