"""The ladder of a grid that holds each number once. It looks ahead, and keeps only the steps that lead somewhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import TYPE_CHECKING

import numpy as np

from gridwright.core.results import Status
from gridwright.core.rules import Line, Rules
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.game import Game
from gridwright.logic.ladder import Ladder, Split, split_on_cell
from gridwright.logic.path import CASE_SPLIT
from gridwright.logic.rating import Grade, Rating, SelfRatingLadder
from gridwright.logic.step import Step
from gridwright.logic.sums.phrases import added, series_of
from gridwright.logic.sums.plans import shortest_plan
from gridwright.logic.sums.search import Series, as_fact
from gridwright.logic.sums.techniques import FOR_ARRANGEMENTS, SumSearch
from gridwright.logic.technique import Compiled, Level
from gridwright.search.deadline import Deadline

if TYPE_CHECKING:
    from gridwright.logic.sums.deducer import SumDeducer


def _deducer(rules: Rules) -> "SumDeducer":
    from gridwright.logic.sums.deducer import sum_deducer_for

    return sum_deducer_for(rules)


def split_on_line(board: Board) -> Split:
    """The line with the fewest series or, if they all have very many, a cell."""
    listing = _deducer(board.rules).listing_to_split(board)
    if listing is None:
        return split_on_cell(board)
    line, all_series, _ = listing
    text = series_of(board, listing).rstrip(".")
    return Split(text[0].lower() + text[1:], [_case(board, line, series) for series in all_series])


def _case(board: Board, line: Line, series: Series) -> Finding:
    """The series goes into the line's empty cells, and nowhere else."""
    is_inside = np.isin(np.arange(board.rules.size), line.cells)
    gone = np.argwhere(board.possible & (is_inside[:, None] != np.isin(board.rules.numbers, series)))
    eliminations = [Candidate(cell, board.rules.numbers[index]) for cell, index in gone.tolist()]
    text = f"{line.name} takes {added(series)}"
    return Finding(eliminations=eliminations, facts=as_fact(board, line, [series]), bases=[line], text=text)


@dataclass(frozen=True, eq=False)
class SumLadder(SelfRatingLadder):
    """Its techniques are all compiled, and rise in rating."""

    drivers = (
        *(f"gridwright.logic.sums.trail:{name}" for name in ("start", "follow", "choose_split")),
        *Ladder.drivers,
    )

    def run(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        singles = len(list(takewhile(lambda technique: technique.level is Level.SINGLES, self.techniques)))
        rehearsal = _deducer(board.rules).rehearsal(self.compiled, board, deadline)
        for rung, subject in shortest_plan(rehearsal, len(self.techniques), singles).tolist():
            deadline.check()
            technique = self.techniques[rung]
            assert isinstance(technique.search, SumSearch | Compiled)
            for finding in islice(_deducer(board.rules).findings(technique.search, board, subject), 1):
                yield Step.of(technique, board, replace(finding, rating=None))
                board = board.after(finding)

    def rating(self, game: Game) -> Rating:
        """The score counts every step that the ladder finds, since a player cannot know which will be needed."""
        rules = game.rules
        rung, score = _deducer(rules).effort(self.compiled, rules, game.result.solutions[0], game.deadline)
        if not score:
            return Rating(Status.UNIQUE, Grade.EASY, 0.0, givens=rules.givens)
        grade, level, name = Grade.EXTREME, Level.CASE_SPLITS, CASE_SPLIT
        if rung < len(self.techniques):
            hardest = self.techniques[rung]
            grade, level, name = Grade.of(hardest.rating), hardest.level, hardest.name
        return Rating(Status.UNIQUE, grade, round(score, 1), level, name, givens=rules.givens)


ARRANGEMENT_LADDER = SumLadder(FOR_ARRANGEMENTS, split_on_line)
