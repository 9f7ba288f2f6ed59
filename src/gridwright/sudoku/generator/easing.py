"""Putting givens back until some techniques are enough for a puzzle, while easier ones still are not."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Grid, frozen
from gridwright.families.recipe import Random
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.technique import Level, Technique
from gridwright.search.deadline import Deadline
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE, Request
from gridwright.sudoku.puzzle import Sudoku

CELLS_TRIED = 4  # for each given that goes back


@dataclass
class Easing:
    request: Request
    solution: Grid
    random: Random
    deadline: Deadline

    def eased(self, puzzle: Sudoku) -> Sudoku | None:
        """None if the puzzle is too easy, or every cell that is tried makes it so."""
        givens, enough, too_easy = puzzle.givens.copy(), _enough(self.request), _too_easy(self.request)
        if enough is None:
            return puzzle
        below = self._stuck(Board.start(puzzle.rules), too_easy)
        if below.is_full:
            return None
        board = self._stuck(below, enough)
        while not board.is_full:
            for cell in self._least_telling(board):
                orbit = self.request.orbits.of(cell)
                finding = Finding([Candidate(each, int(self.solution.flat[each])) for each in orbit.tolist()])
                if not (helped := self._stuck(below.after(finding), too_easy)).is_full:
                    break
            else:
                return None
            givens.flat[orbit] = self.solution.flat[orbit]
            below, board = helped, self._stuck(board.after(finding), enough)
        return puzzle.with_givens(frozen(givens))

    def _least_telling(self, board: Board) -> NDArray[np.intp]:
        """Some empty cells. Those with the fewest candidates give the least away."""
        cells = self.random.permutation(np.flatnonzero(board.filled == 0))
        return cells[np.argsort(board.possible[cells].sum(axis=1), kind="stable")[:CELLS_TRIED]]

    def _stuck(self, board: Board, ladder: Ladder) -> Board:
        """The position in which the ladder runs out."""
        last = deque(ladder.run(board, self.deadline), maxlen=1)
        return last[0].board.after(last[0].finding) if last else board


def _enough(request: Request) -> Ladder | None:
    """The techniques that must solve the puzzle, if there is any limit."""
    ladder, (low, high) = request.blank.ladder(), request.band
    if high < math.inf:
        return ladder.where(lambda technique: technique.rating <= high)
    if request.needed and not low:
        return request.needed_ladder
    if request.size > NEWSPAPER_SIZE and (low or (request.rated and not request.givens)):
        return ladder.where(lambda technique: technique.level <= Level.CHAINS)
    return None


def _too_easy(request: Request) -> Ladder:
    """The first rungs of the ladder, which must not."""

    def is_too_easy(technique: Technique) -> bool:
        return technique not in request.needed if request.needed else technique.rating < request.band[0]

    ladder = request.blank.ladder()
    return ladder.where(set(takewhile(is_too_easy, ladder.techniques)).__contains__)
