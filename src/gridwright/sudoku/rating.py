"""Rating classic 9×9 Sudoku. Both ladders are followed in compiled code, and only their logs come back."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import Status
from gridwright.families.arrays import ExplainerRatings
from gridwright.families.family import Family
from gridwright.logic.basics import NAKED_SINGLE, SINGLES
from gridwright.logic.board import Board
from gridwright.logic.ladder import Ladder
from gridwright.logic.ladders import teaching_ladder
from gridwright.logic.logs import OUT_OF_TIME, Log
from gridwright.logic.rating import TIMED_OUT, Grade, Rating
from gridwright.logic.score import PLAYED_SINGLES, efforts
from gridwright.logic.technique import Level, Technique
from gridwright.search.deadline import Deadline
from gridwright.sudoku.layout import CLASSIC, empty_rules

Starts = NDArray[Any] | Board  # up to GRIDS_AT_ONCE grids, or one position; each has exactly one solution
Taught = tuple[float | None, Level | None, str | None]  # the score, the level and the hardest technique

RATING_NAMES = ("er", "ep", "ed")
HIDDEN_SINGLES = 1.5  # a puzzle rated no higher needs no trials
_DIGIT = 1000  # more than any rating in tenths, and any rung

_batches: list[None] = []  # one for each thread that is rating; they share the threads that are left


def follow(ladder: Ladder, starts: Starts, timeout: float | None) -> Log:
    from gridwright.logic.compiled.deducer import deducer_for

    rules = empty_rules(CLASSIC)
    return deducer_for(rules).follow(ladder.techniques, rules, starts, timeout)


def _rate_with_chains(start: Starts, timeout: float | None, threads: int) -> tuple[list[float], list[bool]]:
    from gridwright.sudoku.chains.path import hard_path

    steps, is_solved = hard_path(start, Deadline(timeout), lambda: max(threads // len(_batches), 1))
    ratings = [rating for rating, _ in steps]
    to_first_placement = [rating for rating, empty_cells in steps if empty_cells == steps[0][1]]
    spans = (ratings, to_first_placement, ratings[:1])
    return list(map(max, spans)), [not is_solved and len(span) == len(steps) for span in spans]


def _depths(starts: Starts, er: NDArray[np.float64]) -> NDArray[np.float64]:
    depths, harder = np.where(np.isnan(er), np.nan, 0), er > HIDDEN_SINGLES
    if harder.any():
        from gridwright.sudoku.trials import trial_depths

        if isinstance(starts, Board):
            depths[harder] = trial_depths(starts.filled[None], starts.possible[None] @ (1 << np.arange(9)))
        else:
            depths[harder] = trial_depths(starts[harder].reshape(-1, 81))
    return depths


def explainer_ratings(
    starts: Starts, timeout: float | None, threads: int = 1, with_depths: bool = True
) -> ExplainerRatings:
    """All go up the ladder together, and those that need forcing chains then go one by one."""
    from gridwright.sudoku.chains.path import simple_paths

    _batches.append(None)
    try:
        log = simple_paths(starts, timeout)
        none_placed_yet = log.empty_cells == log.firsts(log.empty_cells).repeat(log.lengths)
        er, ep = (log.reduced(np.maximum, tenths) for tenths in (log.tenths, log.tenths * none_placed_yet))
        values = np.stack([er, ep, log.firsts(log.tenths)], axis=1) / 10
        values[log.cells_left == OUT_OF_TIME] = np.nan
        are_bounds = np.zeros(values.shape, np.bool_)
        for index in np.flatnonzero(log.cells_left > 0):
            start = starts if isinstance(starts, Board) else starts[index, None]
            values[index], are_bounds[index] = _rate_with_chains(start, timeout, threads)
    finally:
        _batches.pop()
    depths = _depths(starts, values[:, 0]) if with_depths else np.full(len(values), np.nan)
    return ExplainerRatings(values, are_bounds, depths)


def scoring_ladder(singles: Technique = PLAYED_SINGLES) -> Ladder:
    """The teaching ladder as far as it is compiled, with all the singles as its first rung."""
    rungs = teaching_ladder(empty_rules(CLASSIC)).compiled_start.techniques
    return Ladder((singles, *(technique for technique in rungs if technique not in SINGLES)))


def scores(log: Log) -> NDArray[np.float64]:
    """From a log of the scoring ladder."""
    ratings = log.tenths / 10
    return log.reduced(np.add, np.where(log.rungs, efforts(ratings, log.empty_cells), ratings))


def _hardest_single(er: float) -> Technique:
    """Both ladders start with the last cell and hidden singles, so a higher ER takes a naked one."""
    return next((single for single in SINGLES if er <= single.rating), NAKED_SINGLE)


def _taught(puzzles: Sequence[Family], starts: Starts, ers: Sequence[float], timeout: float | None) -> Iterator[Taught]:
    """The rare puzzle that needs more, such as a case split, is gone through again, step by step."""
    ladder = scoring_ladder()
    log = follow(ladder, starts, timeout)
    levels = np.array([technique.level for technique in ladder.techniques])[log.rungs]
    hardness = (log.tenths.astype(np.int64) * _DIGIT + levels) * _DIGIT + log.rungs
    cruxes = log.reduced(np.maximum, hardness * (log.rungs > 0)) % _DIGIT
    outcomes = (each.tolist() for each in (scores(log), cruxes, log.reduced(np.maximum, levels), log.cells_left))
    for puzzle, er, score, crux, level, cells_left in zip(puzzles, ers, *outcomes, strict=True):
        if cells_left == OUT_OF_TIME:
            yield None, None, None
        elif cells_left or not level:
            rating = Family.rate(puzzle, timeout)
            yield rating.score, rating.level, rating.hardest
        else:
            hardest = ladder.techniques[crux] if crux else _hardest_single(er)
            yield round(score, 1), Level(level), hardest.name


def classic_ratings(
    puzzles: Sequence[Family], starts: Starts, timeout: float | None, threads: int = 1, with_depths: bool = True
) -> Iterator[Rating]:
    """ER decides the grade. The timeout is for each puzzle on each ladder."""
    explained = explainer_ratings(starts, timeout, threads, with_depths)
    rows = zip(*(part.tolist() for part in explained), strict=True)
    taught = _taught(puzzles, starts, explained.values[:, 0].tolist(), timeout)
    for puzzle, path, ((er, ep, ed), bounds, depth) in zip(puzzles, taught, rows, strict=True):
        if math.isnan(er):
            yield TIMED_OUT
            continue
        lower_bounds, te_depth = tuple(compress(RATING_NAMES, bounds)), None if math.isnan(depth) else int(depth)
        yield Rating(Status.UNIQUE, Grade.of(er), *path, er, ep, ed, lower_bounds, None, te_depth, puzzle.givens)
