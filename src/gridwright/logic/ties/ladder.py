"""The ladder of a puzzle with sums or relations. Compiled code follows it, and keeps only the steps that are needed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from gridwright.core.results import Status
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.game import Game
from gridwright.logic.ladder import Ladder, split_on_cell
from gridwright.logic.path import CASE_SPLIT, CASE_SPLIT_RATING
from gridwright.logic.rating import Grade, Rating, SelfRatingLadder, rate_by_steps
from gridwright.logic.score import efforts
from gridwright.logic.step import Step
from gridwright.logic.technique import Level
from gridwright.logic.ties.reach import reach
from gridwright.logic.ties.techniques import FORCING_CHAINS, SHORT_CHAINS
from gridwright.search.deadline import Deadline

_DRIVERS = (
    "setup:set_up",
    "driver:start",
    "driver:follow",
    "trimming:begin_trimming",
    "trimming:trim",
    "trimming:tell",
    "trimming:is_told",
)


@dataclass(frozen=True, eq=False)
class TieLadder(SelfRatingLadder):
    looks_ahead: bool = True
    drivers = (*(f"gridwright.logic.ties.{name}" for name in _DRIVERS), *Ladder.drivers)

    @cached_property
    def for_hints(self) -> Ladder:
        """Where these techniques run out, the wrong cases take far too long to follow for a hint."""
        return replace(self, looks_ahead=False, shows_trials=False)

    @cached_property
    def for_trials(self) -> Ladder:
        """With the simple techniques alone, a puzzle that got this far would need far too many splits."""
        wanted = {*super().for_trials.techniques, *SHORT_CHAINS, *FORCING_CHAINS}
        return replace(self, techniques=self.where(wanted.__contains__).techniques, looks_ahead=True)

    def run(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        from gridwright.logic.ties.deducer import tie_deducer_for

        if not (self.looks_ahead and self.compiled):
            return super().run(board, deadline)
        singles = len(list(takewhile(lambda technique: technique.level is Level.SINGLES, self.techniques)))
        path = tie_deducer_for(board.rules).lean_path(self.techniques, self.compiled, singles, board, deadline)
        return (Step.of(*step) for step in path)

    def rating(self, game: Game) -> Rating:
        """The score counts every step that the ladder finds, since a player cannot know which will be needed."""
        if not self.compiled:
            return rate_by_steps(game)
        rules, solution = game.rules, game.result.solutions[0]
        reached = reach(rules, self, game.deadline)
        if reached.is_solved:
            return reached.as_rating()
        score = reached.score
        while not reached.is_solved:
            cell = split_on_cell(board := reached.board).cases[0].placements[0].cell
            reached = reach(board.after(Finding([Candidate(cell, int(solution.flat[cell]))])), self, game.deadline)
            score += reached.score + float(efforts(CASE_SPLIT_RATING, board.empty.sum()))
        return Rating(Status.UNIQUE, Grade.EXTREME, round(score, 1), Level.CASE_SPLITS, CASE_SPLIT, givens=rules.givens)
