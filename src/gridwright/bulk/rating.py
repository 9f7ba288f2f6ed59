"""Rating many puzzles. Classic Sudoku go through compiled code by the hundred; any other is rated on its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.grids import as_bytes, classic, grids_of, is_classic
from gridwright.bulk.solving import checked_batch, solve_classic
from gridwright.core.errors import InvalidInput
from gridwright.core.values import flag
from gridwright.families.family import Family
from gridwright.kernels.pool import ordered_map
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.rating import CEILINGS, Grade, Rating
from gridwright.search.deadline import DEFAULT_TIMEOUT
from gridwright.search.solvable import QUICK_LIMIT

Floats = NDArray[np.float64]

TASKS_PER_THREAD = 8  # so that no thread is left alone with a long last task
_GRADE_NAMES = np.array(list(map(str, Grade)))


@dataclass(frozen=True, eq=False)
class Ratings:
    """The outcome of `rate_many`, in the order of the puzzles. NaN, or an empty grade, stands for no rating."""

    er: Floats
    ep: Floats
    ed: Floats
    lower_bound: NDArray[np.bool_]  # whether ER may be higher
    grade: NDArray[np.str_]
    score: Floats | None  # if it was asked for
    te_depth: Floats  # of trial and error


def rate_many(
    puzzles: Any, threads: int | None = None, timeout: float | None = DEFAULT_TIMEOUT, score: bool = False
) -> Ratings:
    """Rate an (n, 9, 9) array of Sudoku, or any iterable of puzzles. The score takes a second path through each."""
    checked, threads = checked_batch(puzzles, threads, timeout)
    checked = as_bytes(checked, first=0) if isinstance(checked, np.ndarray) and len(checked) else checked
    if not flag(score, "score") and isinstance(checked, np.ndarray):
        return _rate_grids(checked, threads, timeout)
    families = (
        list(map(classic().puzzle, checked)) if isinstance(checked, np.ndarray) else list(map(_as_family, checked))
    )
    if not score and all(map(is_classic, families)):
        return _rate_grids(grids_of(families), threads, timeout)
    tasks = ordered_map(
        lambda task: list(rate_each(families[task], timeout, threads)), _tasks(len(families), threads), threads
    )
    ratings = list(chain.from_iterable(tasks))
    rows = [(rating.er, rating.ep, rating.ed, rating.score, rating.te_depth) for rating in ratings]
    er, ep, ed, scores, depths = np.array(rows, np.float64).reshape(-1, 5).T
    bounds = np.array([bool(rating.lower_bounds) for rating in ratings], np.bool_)
    grades = np.array([str(rating.grade or "") for rating in ratings], np.str_)
    return Ratings(er, ep, ed, bounds, grades, scores if score else None, depths)


def _as_family(puzzle: object) -> Family:
    if not isinstance(puzzle, Family):
        raise InvalidInput("only puzzles that have a kind can be rated together; any other has its own rate()")
    return puzzle


def _tasks(count: int, threads: int) -> list[slice]:
    size = GRIDS_AT_ONCE if threads == 1 else min(count // (threads * TASKS_PER_THREAD) + 1, GRIDS_AT_ONCE)
    return [slice(start, start + size) for start in range(0, count, size)]


def _are_unique(grids: NDArray[np.uint8], threads: int, timeout: float | None) -> NDArray[np.bool_]:
    classic().expect_rating()
    return np.equal(solve_classic(grids, QUICK_LIMIT, threads, timeout).counts, 1)


def _rate_grids(grids: NDArray[np.uint8], threads: int, timeout: float | None) -> Ratings:
    values, are_bounds = np.full((len(grids), 3), np.nan), np.zeros((len(grids), 3), np.bool_)
    depths = np.full(len(grids), np.nan)
    unique = np.flatnonzero(_are_unique(grids, threads, timeout))

    def rate_task(task: slice) -> None:
        rows = unique[task]
        values[rows], are_bounds[rows], depths[rows] = classic().explainer_ratings(grids[rows], timeout, threads)

    for _ in ordered_map(rate_task, _tasks(len(unique), threads), threads):
        pass
    er, ep, ed = values.T
    grades = np.where(np.isnan(er), "", _GRADE_NAMES[np.searchsorted(list(CEILINGS.values()), er)])
    return Ratings(er, ep, ed, are_bounds[:, 0], grades, None, depths)


def rate_each(puzzles: Sequence[Family], timeout: float | None, threads: int = 1) -> Iterator[Rating]:
    """The whole rating of each of up to GRIDS_AT_ONCE puzzles."""
    quick = [index for index, puzzle in enumerate(puzzles) if is_classic(puzzle)]
    ratings: dict[int, Rating] = {}
    if quick:
        grids = grids_of([puzzles[index] for index in quick])
        unique = _are_unique(grids, 1, timeout)
        quick = list(compress(quick, unique))
    if quick:
        found = classic().ratings([puzzles[index] for index in quick], grids[unique], timeout, threads)
        ratings = dict(zip(quick, found, strict=True))
    return (ratings.get(index) or puzzle.rate(timeout) for index, puzzle in enumerate(puzzles))
