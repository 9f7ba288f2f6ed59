"""The general solver's loop: prune, guess, back up, and now and then start again."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import Bits, highest, lowest, as_sets, popcount, without_lowest
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import nothing, span, keep, only, smallest
from gridwright.search.general.model import GROUP, NONE
from gridwright.search.general.propagation import guess, propagate, restart, return_to

# Goals: every solution; only those with a wanted candidate; or one for each wanted candidate that has any.
EVERY, WANTED, WITNESSES = range(3)

FIRST_RESTART = 100  # failures
RESTART_GROWTH = 1.5
LAST_GROWTH = 80  # restarts; the allowance then still fits 64 bits


@inline
def choose_cell(state: Struct) -> int:
    """The cell whose guess failed last, else the open cell with the most weight per candidate, else NONE.

    Where solutions are so common that restarts have stopped, failures say little and only candidates count.
    """
    candidates = as_sets(state.candidates)
    if state.restarting and state.suspect != NONE and without_lowest(candidates[state.suspect]):
        return int(state.suspect)
    best, best_weight, best_count = NONE, 0.0, 1
    for cell in range(state.cell_count):
        count = popcount(candidates[cell])
        weight = (state.weights[cell] if state.restarting else 1.0) if count > 1 else 0.0
        count = count * count if state.tune[4] else count
        if weight * best_count > best_weight * count:
            best, best_weight, best_count = cell, weight, count
    state.work_left -= state.cell_count // 2
    return best


@inline
def _better_by_places(state: Struct, cell: int) -> tuple[int, Bits]:
    """A number with two places in a full group, if guessing there is better than in this cell."""
    candidates = as_sets(state.candidates)
    choice, count = candidates[cell], popcount(candidates[cell])
    if count == 2 or not state.tune[5] or not state.restarting:
        return cell, choice
    heaviest = state.weights[cell] * (4 / count / count if state.tune[4] else 2 / count) * state.tune[5] / 10
    for group in range(state.group_count):
        if state.roles[group] != GROUP or len(span(state, group)) != state.number_count:
            continue
        once = twice = thrice = nothing(state)
        for index in span(state, group):
            here = candidates[state.members[index]]
            thrice, twice, once = thrice | twice & here, twice | once & here, once | here
        if twice & ~thrice:
            for index in span(state, group):
                other = state.members[index]
                if bool(candidates[other] & twice & ~thrice) and state.weights[other] > heaviest:
                    cell, choice, heaviest = np.int64(other), candidates[other] & twice & ~thrice, state.weights[other]
        state.work_left -= state.number_count // 2
    return cell, choice


@inline
def _wanted_cell(state: Struct) -> int:
    """One with a wanted candidate, and if possible the heaviest that is open; else NONE."""
    best, best_weight = NONE, -1.0
    for cell in range(state.cell_count):
        here = as_sets(state.candidates)[cell]
        weight = state.weights[cell] if without_lowest(here) else 0.0
        if here & as_sets(state.wanted)[cell] and weight > best_weight and not state.is_block[cell]:
            best, best_weight = cell, weight
    return best


@inline
def _take_back(state: Struct) -> None:
    """Go on without the latest guess. What is ruled out at depth 0 stays so through every restart."""
    if state.depth == 0:
        state.exhausted = True
        return
    return_to(state, state.depth - 1)
    state.suspect = state.guessed_cell[state.depth] if state.tune[7] else NONE
    state.weights[state.guessed_cell[state.depth]] += state.bump * state.tune[6] / 10
    keep(state, state.guessed_cell[state.depth], ~only(state, np.int64(state.guessed_candidate[state.depth])))


@kernel
def run(boxed: Boxed, work: int, most: int, solutions: NDArray[np.int64]) -> int:
    """Search until it is over, the work is used up or `most` solutions are found. Returns how many were.

    They are written as far as there is room. While `state.restarting`, a solution may be found more than once.
    """
    state, found = boxed[0], 0
    candidates, wanted, state.work_left = as_sets(state.candidates), as_sets(state.wanted), work
    while not state.exhausted and state.work_left > 0 and found < most:
        is_possible = propagate(state)
        if is_possible and state.restarting and state.failures_left <= 0:
            restart(state)
            state.allowance = int(state.tune[9] * RESTART_GROWTH ** min(state.restarts, LAST_GROWTH))
            state.failures_left, state.restarts = state.allowance, state.restarts + 1
        target = _wanted_cell(state) if is_possible and state.goal != EVERY else 0
        if is_possible and target != NONE:
            aims = state.goal == WITNESSES and not state.depth and popcount(candidates[target]) > 1
            cell = target if aims else choose_cell(state)
            if cell != NONE:
                cell, choice = (cell, candidates[cell]) if aims or cell == state.suspect else _better_by_places(state, cell)
                liked = choice & (as_sets(state.preferred)[cell] if state.goal == WANTED else wanted[cell])
                guess(
                    state,
                    cell,
                    random_member(state, liked if bool(liked) and state.goal != EVERY else candidates[cell]),
                )
                continue
            if found < len(solutions):
                for cell in range(state.cell_count):
                    solutions[found, cell] = 0 if state.is_block[cell] else smallest(state, candidates[cell])
            found, state.tally, state.failures_left = found + 1, state.tally + 1, state.allowance + 1
            if state.goal == WITNESSES:
                for cell in range(state.cell_count):
                    wanted[cell] &= ~candidates[cell]
                restart(state)
                continue
        _take_back(state)
        state.failures_left -= 1
    return found
