"""A game in progress: the player's position, the mistakes in it, and the ladder that is sound for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.core.results import Result, Status
from gridwright.core.values import Grid, Marks
from gridwright.core.words import sentence
from gridwright.logic.board import Board
from gridwright.logic.compiling import expect
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.path import CONTRADICTION, walk
from gridwright.logic.step import Move, Step, moves
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import NO_PLAIN_REASON, QUICK_LIMIT, Solvable


class Mistake(NamedTuple):
    """A wrong entry, or a mark that should not have been erased."""

    move: Move  # the entry, or the missing mark
    erased: bool
    text: str
    nudges: tuple[str, ...] = ()  # what a hint's earlier stages say, where the text would give away the cell's number

    def told(self, stage: int) -> str:
        """At a hint's stage, counted from 1."""
        return self.nudges[stage - 1] if stage <= len(self.nudges) else self.text


@dataclass
class Game:
    """Its properties solve the puzzle, and so may raise `TimedOut`."""

    puzzle: Solvable
    full_ladder: Ladder
    deadline: Deadline
    entries: Grid | None = None
    marks: Marks | None = None

    def __post_init__(self) -> None:
        self.rules = self.puzzle.rules
        expect(self.full_ladder, self.rules)

    @cached_property
    def result(self) -> Result:
        return self._solved(self.puzzle, QUICK_LIMIT)

    def _solved(self, puzzle: Solvable, limit: int) -> Result:
        result = puzzle.solve(limit, self.deadline.remaining())
        if result.timed_out:
            raise TimedOut
        return result

    @property
    def ladder(self) -> Ladder:
        return self.full_ladder if self.result.status is Status.UNIQUE else self.full_ladder.without_uniqueness

    @cached_property
    def _choices(self) -> dict[int, tuple[int, ...]]:
        """What the player allows in each cell that has an entry or marks."""
        choices = dict(enumerate(self.marks or ()))
        if self.entries is not None:
            choices |= {cell: (number,) for cell, number in enumerate(self.entries.ravel().tolist()) if number}
        entered = np.zeros_like(self.rules.givens) if self.entries is None else self.entries
        return {
            cell: numbers
            for cell, numbers in choices.items()
            if numbers and cell not in self.rules.blocks and (entered.flat[cell] or not self.rules.givens.flat[cell])
        }

    @cached_property
    def _nearest_solution(self) -> Grid | None:
        """Of several solutions, one that keeps each of the player's choices, in reading order, while it can."""
        solution = self.result.solution
        if solution is None or self.result.status is Status.UNIQUE:
            return solution
        kept = list(self.rules.candidates or [()] * self.rules.size)
        for cell, numbers in self._choices.items():
            tried = (*kept[:cell], numbers, *kept[cell + 1 :])
            if solution.flat[cell] not in numbers:
                other = self._solved(Solvable(self.rules.with_clues(self.rules.givens, tried)), 1).solution
                solution = solution if other is None else other
            if solution.flat[cell] in numbers:
                kept[cell] = numbers
        return solution

    @cached_property
    def _wrong_cells(self) -> list[int]:
        solution = self._nearest_solution
        choices = self._choices.items()
        return [] if solution is None else [cell for cell, numbers in choices if solution.flat[cell] not in numbers]

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return tuple(map(self._mistake, sorted(self._wrong_cells)))

    def _could_be_right(self, cell: int) -> bool:
        """Whether the player's choice fits some solution, if nothing else that they chose is held to."""
        if self.result.status is Status.UNIQUE:
            return False
        marks = list(self.rules.candidates or [()] * self.rules.size)
        marks[cell] = self._choices[cell]
        return bool(self._solved(Solvable(self.rules.with_clues(self.rules.givens, tuple(marks))), 1).solutions)

    def _mistake(self, cell: int) -> Mistake:
        assert self._nearest_solution is not None
        entry, name = 0 if self.entries is None else int(self.entries.flat[cell]), self.rules.cell_name(cell)
        number = entry or int(self._nearest_solution.flat[cell])
        proviso = ", if the cells before it stay as they are" if self._could_be_right(cell) else ""
        (move,) = moves(self.rules, [Candidate(cell, number)])
        if entry:
            return Mistake(move, False, f"The {number} in {name} is wrong{proviso}.")
        nudges = tuple(f"A mark that is needed has been erased from {where}." for where in (f"row {move.row}", name))
        return Mistake(move, True, f"The mark {number} should not be erased from {name}{proviso}.", nudges)

    @cached_property
    def board(self) -> Board:
        """The player's position, less its mistakes. That a puzzle has no solution must follow from its givens alone."""
        if self.result.status is Status.NONE:
            return Board.start(self.rules)
        wrong, entries, marks = self._wrong_cells, self.entries, self.marks
        if entries is not None:
            entries = entries.copy()
            entries.flat[wrong] = 0
        if marks is not None:
            marks = tuple(() if cell in wrong else numbers for cell, numbers in enumerate(marks))
        return Board.start(self.rules, entries, marks)

    def path(self, trials: bool = True, for_hints: bool = False) -> Iterator[Step]:
        """The steps from the player's position."""
        result, board, ladder = self.result, self.board, self.ladder.for_hints if for_hints else self.ladder
        if result.status is Status.MULTIPLE:
            return ladder.run(board, self.deadline)
        if result.status is Status.NONE and result.reason and result.reason != NO_PLAIN_REASON:
            return iter([Step(CONTRADICTION, sentence(result.reason), 0.0, Level.SINGLES, Finding(broken=True), board)])
        return walk(board, ladder, result.solution, self.deadline, trials and ladder.shows_trials)
