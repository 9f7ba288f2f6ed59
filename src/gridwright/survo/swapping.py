"""Seppo Mustonen's swapping method. It finds a solution, but proves nothing."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.core.results import Result, Status
from gridwright.core.values import Grid, checked_seed, frozen
from gridwright.core.words import Position, counted
from gridwright.kernels.structs import Boxed
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline
from gridwright.search.solvable import Solvable
from gridwright.survo.puzzle import Survo, plain_survo
from gridwright.survo.swap_start import first_state, first_table

PAIRS_PER_SLICE = 5_000_000
PATIENCE = 10_000  # mutations per pair of empty cells, before it gives up


class Swap(NamedTuple):
    numbers: tuple[int, int]
    cells: tuple[Position, Position]  # where they were
    deviation: int  # afterwards
    is_mutation: bool


@dataclass(frozen=True, eq=False, slots=True)
class SwapWork:
    """The deviation of a table is how far its lines are from their sums, added up."""

    result: Result  # `solved` or `unknown`
    start: Grid | None = None  # None if there was a plain reason not to begin
    start_deviation: int = 0
    swaps: tuple[Swap, ...] = field(default=(), repr=False)  # only the first ones of a very long run
    swap_count: int = 0
    mutations: int = 0


def solve_by_swaps(puzzle: Solvable, seed: int = 0, timeout: float | None = DEFAULT_TIMEOUT) -> SwapWork:
    """Make the swap that shrinks the deviation most. At a dead end, mutate: swap a few numbers at random."""
    puzzle, seed = plain_survo(puzzle, "the swapping method"), checked_seed(seed)
    if obstacle := puzzle.obstacle():
        return SwapWork(Result(Status.UNKNOWN, reason=f"swapping cannot succeed: {obstacle}"))
    start, empty = first_table(puzzle), np.argwhere(puzzle.givens == 0)
    boxed = first_state(puzzle, start, empty, seed)
    state = boxed[0]
    start_deviation = int(state["deviation"])
    result = _run(puzzle, boxed, Deadline(timeout))
    swaps = _logged_swaps(state["log"][: state["swaps"]], empty)
    return SwapWork(result, start, start_deviation, swaps, int(state["swaps"]), int(state["mutations"]))


def _logged_swaps(log: Grid, empty: Grid) -> tuple[Swap, ...]:
    cells = list(map(tuple, empty.tolist()))
    return tuple(
        Swap((leaving, arriving), (cells[first], cells[second]), deviation, bool(is_mutation))
        for first, second, leaving, arriving, deviation, is_mutation in log.tolist()
    )


def _run(puzzle: Survo, boxed: Boxed, deadline: Deadline) -> Result:
    from gridwright.survo.swaps import swap_on

    state = boxed[0]
    pairs = int(state["count"] * (state["count"] - 1) // 2)
    try:
        while state["deviation"]:
            if state["mutations"] >= PATIENCE * pairs:
                reason = f"swapping gave up after {counted(int(state['mutations']), 'mutation')}"
                return Result(Status.UNKNOWN, reason=reason)
            deadline.check()
            swap_on(boxed, PAIRS_PER_SLICE // pairs)
    except TimedOut:
        return Result(Status.UNKNOWN, timed_out=True)
    solution = puzzle.givens.copy()
    solution[solution == 0] = state["numbers"][: state["count"], 0]
    return Result(Status.SOLVED, (frozen(solution),), puzzle=puzzle)
