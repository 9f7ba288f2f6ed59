"""The general solver's loop: prune, guess, back up, and now and then start again."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import Bits, as_sets, popcount, without_lowest
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Struct, kernel
from gridwright.kernels.light import inline
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import has_many_numbers, keep, only, smallest
from gridwright.search.general.model import NONE
from gridwright.search.general.propagation import guess, propagate, restart, return_to

# Goals: every solution; only those with a wanted candidate; or one for each wanted candidate that has any.
EVERY, WANTED, WITNESSES = range(3)

FIRST_RESTART = 100  # failures
RESTART_GROWTH = 1.5
LAST_GROWTH = 80  # restarts; the allowance then still fits 64 bits


@inline
def choose_cell(state: Struct) -> int:
    """The suspect, whose guess failed last, else the open cell with the most weight per candidate, else NONE.

    Where solutions are so common that restarts have stopped, failures say little and only candidates count.
    """
    candidates = as_sets(state.candidates)
    if state.restarting and state.suspect != NONE and without_lowest(candidates[state.suspect]):
        return int(state.suspect)
    best, best_weight, best_count = NONE, 0.0, 1
    for cell in range(state.cell_count):
        count = popcount(candidates[cell])
        weight = (state.weights[cell] if state.restarting else 1.0) if count > 1 else 0.0
        if weight * best_count > best_weight * count:
            best, best_weight, best_count = cell, weight, count
    state.work_left -= state.cell_count // 2
    return best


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
    cell = state.guessed_cell[state.depth]
    if has_many_numbers(state):  # one cell is then often to blame
        state.suspect = cell
    else:
        state.weights[cell] += state.bump
    keep(state, cell, ~only(state, np.int64(state.guessed_candidate[state.depth])))


@inline
def _next_guess(state: Struct, wanted_cell: int) -> tuple[int, Bits]:
    """A cell, or NONE at a solution, and the candidates to choose among. A witness is first given its candidate."""
    candidates = as_sets(state.candidates)
    aims = state.goal == WITNESSES and not state.depth and popcount(candidates[wanted_cell]) > 1
    cell = wanted_cell if aims else choose_cell(state)
    if cell == NONE or state.goal == EVERY:
        return cell, candidates[max(cell, 0)]
    liked = candidates[cell] & (as_sets(state.preferred)[cell] if state.goal == WANTED else as_sets(state.wanted)[cell])
    return cell, liked if liked else candidates[cell]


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
            state.allowance = int(FIRST_RESTART * RESTART_GROWTH ** min(state.restarts, LAST_GROWTH))
            state.failures_left, state.restarts = state.allowance, state.restarts + 1
        target = _wanted_cell(state) if is_possible and state.goal != EVERY else 0
        if is_possible and target != NONE:
            cell, choice = _next_guess(state, target)
            if cell != NONE:
                guess(state, cell, random_member(state, choice))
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
