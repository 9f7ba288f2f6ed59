"""Solving many puzzles: the quick solvers take them by the thousand, on as many threads as are wanted."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.grids import as_bytes, as_grids, classic, each_puzzle
from gridwright.core.results import GAVE_UP, Result
from gridwright.core.values import Grid
from gridwright.families.arrays import Counts
from gridwright.kernels.pool import ordered_map
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline, seconds_allowed
from gridwright.search.solvable import QUICK_LIMIT, Solvable, checked_threads

UNDECIDED = -1
SMALLEST_TASK, LARGEST_TASK = 256, 1 << 17
TASK_SHARE = 0.85  # of a thread's fair part of what is left; more tasks would more often leave lanes idle at their end


@dataclass(frozen=True, eq=False)
class Batch:
    """The outcome of `solve_many`, in the order of the puzzles."""

    counts: Counts  # 0, 1, or 2 for two or more; -1 where the time ran out before that was known
    solutions: NDArray[Any]  # each puzzle's first solution, or zeros; an array of arrays if their shapes differ


def solve_many(puzzles: Any, threads: int | None = None, timeout: float | None = DEFAULT_TIMEOUT) -> Batch:
    """Solve an (n, 9, 9) array of Sudoku, or any iterable of puzzles. The timeout is for each puzzle."""
    checked, threads = checked_batch(puzzles, threads, timeout)
    if isinstance(checked, np.ndarray):
        return solve_classic(checked, QUICK_LIMIT, threads, timeout)
    return _solve_puzzles(checked, threads, timeout)


def checked_batch(
    puzzles: Any, threads: int | None, timeout: float | None
) -> tuple[NDArray[Any] | list[Solvable], int]:
    """The puzzles, as an array of unchecked 9×9 grids or else as a list, and the number of threads."""
    threads = checked_threads(threads)
    seconds_allowed(timeout)
    grids = as_grids(puzzles)
    return list(each_puzzle(puzzles)) if grids is None else grids, threads


def _tasks(count: int, threads: int) -> list[slice]:
    """Tasks shrink towards the end, so that the threads finish together."""
    tasks, start = [], 0
    while start < count:
        share = count if threads == 1 else int(TASK_SHARE * (count - start) / threads)
        tasks.append(slice(start, start := start + min(max(share, SMALLEST_TASK), LARGEST_TASK)))
    return tasks


def solve_classic(grids: NDArray[Any], limit: int, threads: int, timeout: float | None) -> Batch:
    """Solve 9×9 grids in the lanes, and hand over the rare one that stalls them."""
    counts, solutions = np.empty(len(grids), np.int8), np.zeros((len(grids), 1, *classic().shape), np.uint8)

    def solve_task(task: slice) -> None:
        classic().solve_into(as_bytes(grids[task], task.start), limit, counts[task], solutions[task])
        for index in task.start + np.flatnonzero(counts[task] == GAVE_UP):
            result = classic().puzzle(grids[index]).search(limit, Deadline(timeout))
            counts[index] = _count_of(result)
            if result.solutions:
                solutions[index] = result.solutions[0]

    tasks = _tasks(len(grids), threads)
    for _ in ordered_map(solve_task, tasks, min(threads, len(tasks) or 1)):
        pass
    return Batch(counts, solutions[:, 0])


def _count_of(result: Result) -> int:
    return UNDECIDED if result.timed_out else len(result.solutions)


def quick_batches(puzzles: Sequence[Solvable], limit: int, threads: int = 1) -> Iterator[tuple[list[int], Any, Grid]]:
    """Run each family's quick solver. Yields the puzzles' indices, their counts and their grids."""
    by_key: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        by_key[puzzle.quick_key].append(index)
    by_key.pop(None, None)
    tasks = [indices[task] for indices in by_key.values() for task in _tasks(len(indices), threads)]

    def solve_task(indices: list[int]) -> tuple[list[int], Any, Grid]:
        return indices, *puzzles[indices[0]].solve_quickly([puzzles[index] for index in indices], limit)

    return ordered_map(solve_task, tasks, min(threads, len(tasks) or 1))


def quick_solutions(puzzles: Sequence[Solvable], limit: int) -> Iterator[tuple[int, Grid]]:
    """Each puzzle's count, which is GAVE_UP if it needs `search`, and the grids that start with its solutions."""
    found = [(GAVE_UP, np.empty(0, np.int64))] * len(puzzles)
    for indices, counts, grids in quick_batches(puzzles, limit):
        for index, *outcome in zip(indices, counts.tolist(), grids, strict=True):
            found[index] = tuple(outcome)
    return iter(found)


def _solve_puzzles(puzzles: Sequence[Solvable], threads: int, timeout: float | None) -> Batch:
    counts, shapes = np.full(len(puzzles), GAVE_UP, np.int8), {puzzle.givens.shape for puzzle in puzzles}
    uniform = len(shapes) == 1
    solutions = np.zeros((len(puzzles), *shapes.pop()), np.int64) if uniform else np.empty(len(puzzles), object)
    for indices, quick_counts, grids in quick_batches(puzzles, QUICK_LIMIT, threads):
        counts[indices] = quick_counts
        solutions[indices] = grids[:, 0] if uniform else np.fromiter(grids[:, 0], object, len(indices))

    rest = np.flatnonzero(counts == GAVE_UP).tolist()
    results = ordered_map(
        lambda index: puzzles[index].search(QUICK_LIMIT, Deadline(timeout), threads), rest, min(threads, len(rest) or 1)
    )
    for index, result in zip(rest, results, strict=True):
        counts[index] = _count_of(result)
        solutions[index] = result.solutions[0] if result.solutions else np.zeros_like(puzzles[index].givens)
    return Batch(counts, solutions)
