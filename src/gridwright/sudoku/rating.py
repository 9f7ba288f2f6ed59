"""Rating classic 9×9 Sudoku. Both ladders are followed in compiled code, and only their logs come back."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import Status
from gridwright.families.family import Family
from gridwright.logic.board import Board
from gridwright.logic.ladder import Ladder
from gridwright.logic.ladders import RATING_LADDER, teaching_ladder
from gridwright.logic.logs import OUT_OF_TIME, Log
from gridwright.logic.rating import TIMED_OUT, Grade, Rating, efforts
from gridwright.logic.technique import Level
from gridwright.sudoku.layout import CLASSIC, empty_rules

Starts = NDArray[Any] | Board  # up to GRIDS_AT_ONCE grids, or one position; each has exactly one solution

NESTED_CHAINS = 9.5  # the least that Sudoku Explainer gives a step beyond our ladder
RATING_NAMES = ("er", "ep", "ed")
_DIGIT = 1000  # more than any rating in tenths, and any rung


class ExplainerRatings(NamedTuple):
    """Each has a row for each puzzle: ER, EP and ED."""

    values: NDArray[np.float64]  # NaN where the time ran out
    are_bounds: NDArray[np.bool_]  # the ladder ran out before that rating was settled


def follow(ladder: Ladder, starts: Starts, timeout: float | None) -> Log:
    from gridwright.logic.compiled.deducer import deducer_for

    rules = empty_rules(CLASSIC)
    return deducer_for(rules).follow(ladder.techniques, rules, starts, timeout)


def explainer_ratings(starts: Starts, timeout: float | None) -> ExplainerRatings:
    log = follow(RATING_LADDER, starts, timeout)
    first_empty = log.firsts(log.empty_cells)
    none_placed_yet = log.empty_cells == first_empty.repeat(log.lengths)
    er, ep = (log.reduced(np.maximum, tenths) for tenths in (log.tenths, log.tenths * none_placed_yet))
    values = np.stack([er, ep, log.firsts(log.tenths)], axis=1) / 10
    stuck, no_steps = log.cells_left > 0, log.lengths == 0
    are_bounds = np.stack([stuck, stuck & (no_steps | (log.cells_left == first_empty)), stuck & no_steps], axis=1)
    values[are_bounds] = np.maximum(values[are_bounds], NESTED_CHAINS)
    values[log.cells_left == OUT_OF_TIME] = np.nan
    return ExplainerRatings(values, are_bounds)


def _teaching_ratings(puzzles: Sequence[Family], starts: Starts, timeout: float | None) -> Iterator[Rating]:
    """The rare puzzle that needs more, such as a case split, is gone through again, step by step."""
    ladder = teaching_ladder(empty_rules(CLASSIC)).compiled_start
    log = follow(ladder, starts, timeout)
    scores = log.reduced(np.add, efforts(log.tenths / 10, log.alternatives, log.empty_cells)).tolist()
    levels = np.array([technique.level for technique in ladder.techniques])[log.rungs]
    cruxes = log.reduced(np.maximum, (log.tenths.astype(np.int64) * _DIGIT + levels) * _DIGIT + log.rungs).tolist()
    outcomes = zip(scores, cruxes, log.reduced(np.maximum, levels).tolist(), log.cells_left.tolist(), strict=True)
    for puzzle, (score, crux, level, cells_left) in zip(puzzles, outcomes, strict=True):
        if cells_left == OUT_OF_TIME:
            yield TIMED_OUT
        elif cells_left or not crux:
            yield Family.rate(puzzle, timeout)
        else:
            hardest = ladder.techniques[crux % _DIGIT]
            yield Rating(Status.UNIQUE, None, round(score, 1), Level(level), hardest.name, givens=puzzle.givens)


def classic_ratings(puzzles: Sequence[Family], starts: Starts, timeout: float | None) -> Iterator[Rating]:
    """ER decides the grade. The timeout is for each puzzle on each ladder."""
    values, are_bounds = (part.tolist() for part in explainer_ratings(starts, timeout))
    for rating, (er, ep, ed), bounds in zip(
        _teaching_ratings(puzzles, starts, timeout), values, are_bounds, strict=True
    ):
        if rating is TIMED_OUT or math.isnan(er):
            yield TIMED_OUT
        else:
            lower_bounds = tuple(compress(RATING_NAMES, bounds))
            yield replace(rating, grade=Grade.of(er), er=er, ep=ep, ed=ed, lower_bounds=lower_bounds)
