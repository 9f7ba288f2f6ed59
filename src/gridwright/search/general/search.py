"""The general solver's loop: prune, guess, back up, and now and then start again."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import as_sets, lowest, popcount, without_lowest
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import keep, members, next_queued, only
from gridwright.search.general.groups import lock_into_overlaps, needed_by_group, prune_group
from gridwright.search.general.lines import prune_line
from gridwright.search.general.model import NONE

FIRST_RESTART = 100  # failures
RESTART_GROWTH = 1.5
LAST_GROWTH = 80  # restarts; the allowance then still fits 64 bits
FORGETTING = 1.001  # each failure counts this much more than the one before
HEAVIEST = 1e100
OVERLAP_PASSES = 4  # over a group's cells, roughly


@inline
def _drain_queue(state: Struct) -> int:
    """Returns the constraint that failed, or NONE."""
    while state.queue_head != state.queue_tail:
        constraint = next_queued(state)
        state.work_left -= len(members(state, constraint))
        if not (prune_group(state, constraint) if constraint < state.group_count else prune_line(state, constraint)):
            return int(constraint)
    return NONE


@inline
def _try_overlaps(state: Struct) -> int:
    """Stop at the first group that prunes something. Returns the group that failed, or NONE."""
    for group in range(state.group_count):
        if state.changed[group] and state.first_overlap[group] < state.first_overlap[group + 1]:
            state.changed[group] = False
            state.work_left -= OVERLAP_PASSES * len(members(state, group))
            needed = needed_by_group(state, group)
            if needed and not lock_into_overlaps(state, group, needed):
                return group
            if state.queue_head != state.queue_tail:
                break
    return NONE


@inline
def _propagate(state: Struct) -> int:
    """Prune until nothing changes, trying overlaps only when the cheaper rules are stuck."""
    while True:
        failed = _drain_queue(state)
        if failed == NONE:
            failed = _try_overlaps(state)
        if failed != NONE or state.queue_head == state.queue_tail:
            return failed


@inline
def _blame(state: Struct, constraint: int) -> None:
    """Make the failed constraint's cells more likely to be guessed, and drop the pruning that was under way."""
    for index in members(state, constraint):
        state.weights[state.members[index]] += state.bump / len(members(state, constraint))
    state.bump *= FORGETTING
    if state.bump > HEAVIEST:
        for cell in range(state.cell_count):
            state.weights[cell] = max(state.weights[cell] / HEAVIEST, 1 / HEAVIEST)
        state.bump /= HEAVIEST
    while state.queue_head != state.queue_tail:
        next_queued(state)
    for group in range(state.group_count):
        state.changed[group] = False


@inline
def _choose_cell(state: Struct) -> int:
    """The cell whose guess failed last, else the open cell with the most weight per candidate, else NONE.

    Where solutions are so common that restarts have stopped, failures say little and only candidates count.
    """
    candidates = as_sets(state.candidates)
    if state.restarting and state.suspect != NONE and without_lowest(candidates[state.suspect]):
        return int(state.suspect)
    best, best_score = NONE, 0.0
    for cell in range(state.cell_count):
        count = popcount(candidates[cell])
        weight = state.weights[cell] if state.restarting else 1.0
        score = weight / count if count > 1 else 0.0
        if score > best_score:
            best, best_score = cell, score
    state.work_left -= state.cell_count
    return best


@inline
def _guess(state: Struct, cell: int) -> None:
    candidates, saved = as_sets(state.candidates), as_sets(state.saved)
    start = np.uint64(state.depth * state.cell_count)
    for other in range(np.uint64(state.cell_count)):
        saved[start + other] = candidates[other]
    candidate = random_member(state, candidates[cell])
    state.guessed_cell[state.depth], state.guessed_candidate[state.depth] = cell, candidate
    state.depth += 1
    keep(state, cell, only(state, candidate))


@inline
def _return_to(state: Struct, depth: int) -> None:
    candidates, saved = as_sets(state.candidates), as_sets(state.saved)
    start = np.uint64(depth * state.cell_count)
    for cell in range(np.uint64(state.cell_count)):
        candidates[cell] = saved[start + cell]
    state.depth = depth


@inline
def _take_back(state: Struct) -> None:
    """Go on without the latest guess. What is ruled out at depth 0 stays so through every restart."""
    if state.depth == 0:
        state.exhausted = True
        return
    _return_to(state, state.depth - 1)
    state.suspect = state.guessed_cell[state.depth]
    keep(state, state.guessed_cell[state.depth], ~only(state, state.guessed_candidate[state.depth]))


@inline
def _allow_failures(state: Struct) -> None:
    state.failures_left = int(FIRST_RESTART * RESTART_GROWTH ** min(state.restarts, LAST_GROWTH))


@kernel
def run(boxed: Boxed, work: int, solutions: NDArray[np.int64]) -> int:
    """Search until it is over, the work is used up or `solutions` is full. Returns how many were written.

    While `state.restarting`, a solution may be found more than once.
    """
    state, found = boxed[0], 0
    state.work_left = work
    while not state.exhausted and state.work_left > 0 and found < len(solutions):
        failed = _propagate(state)
        if failed != NONE:
            _blame(state, failed)
            _take_back(state)
            state.failures_left -= 1
            continue
        if state.restarting and state.failures_left <= 0:
            if state.depth:
                _return_to(state, 0)
            _allow_failures(state)
            state.restarts += 1
        cell = _choose_cell(state)
        if cell != NONE:
            _guess(state, cell)
            continue
        for cell in range(state.cell_count):
            solutions[found, cell] = state.numbers[lowest(as_sets(state.candidates)[cell])]
        found += 1
        _allow_failures(state)
        _take_back(state)
    return found
