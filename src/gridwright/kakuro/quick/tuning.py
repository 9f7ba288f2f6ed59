"""Changing a solution's digits until a player of some skill can solve its runs, and a weaker one cannot.

The cost is the candidates that the player has left over. Once there are none, it is minus the cells that the weaker
one cannot fill. It is brought down by annealing in one window at a time. What follows from the runs
outside the window is worked out only once, so a change costs little even in a large grid.
"""

import math

import numpy as np

from gridwright.core.values import Grid
from gridwright.kakuro.quick.pruning import settle, wake
from gridwright.kakuro.quick.search import count_solutions
from gridwright.kakuro.quick.state import cell_of, load, unknown
from gridwright.kakuro.runs import ALL_SERIES, DIGITS
from gridwright.kernels.bits import popcount
from gridwright.kernels.chance import random_below
from gridwright.kernels.jit import Int, Struct, inline, kernel, subroutine
from gridwright.kernels.structs import Boxed

PLAYER, WEAKER = 0, 1
SEARCH_WORK = 2000  # of a player who also guesses
LARGEST_DIGIT = DIGITS[-1]
NOWHERE = -1

REACH = 3  # of a window, from its middle
CHANCES = 1 << 30
SCRAMBLES = 10  # for each cell
PICKS = 4  # tries to find a cell that the player cannot fill


@kernel
def begin(boxed: Boxed, table: Grid, size: int) -> None:
    """Load the runs, and scramble the digits."""
    state = boxed[0]
    load(state, table, state.width, size)
    _open_window(state, 0, size)
    for _ in range(SCRAMBLES * state.window_cells):
        _try_digit(state, _any_cell(state), 1 + random_below(state, LARGEST_DIGIT))


@kernel
def anneal(boxed: Boxed, middle: int, steps: int, goal: int, heat: float) -> int:
    """Change digits around this cell, until the goal is reached or the steps are spent. Returns the cost.

    The temperature falls from `heat` to nothing. `candidates` are then the player's or, if those are all settled
    and there is a weaker one, that one's.
    """
    state = boxed[0]
    for run in range(state.run_count):
        _add_up(state, run)
    _open_window(state, middle, REACH)
    _look_outside(state, PLAYER)
    _look_outside(state, WEAKER)
    cost = _cost(state)
    for step in range(steps):
        if cost <= goal:
            break
        cell = _any_cell(state)
        for _ in range(PICKS if cost > 0 else 0):
            cell = cell if popcount(state.candidates[cell]) > 1 else _any_cell(state)
        before = np.int64(state.digits[cell])
        if not _try_digit(state, cell, 1 + random_below(state, LARGEST_DIGIT)):
            continue
        new_cost = _cost(state)
        temperature = heat * (steps - step) / steps
        is_lucky = random_below(state, CHANCES) < CHANCES * math.exp(min(cost - new_cost, 0) / temperature)
        if is_lucky and (cost > 0 or new_cost <= 0):
            cost = new_cost
        else:
            _try_digit(state, cell, before)
    _cost(state)
    return cost


@inline
def _any_cell(state: Struct) -> np.int64:
    return np.int64(state.cells[random_below(state, state.window_cells)])


@subroutine
def _open_window(state: Struct, middle: int, reach: int) -> None:
    for run in range(state.run_count):
        state.in_window[run] = False
    state.window_runs = state.window_cells = 0
    for cell in range(state.size):
        distance = max(abs(cell // state.width - middle // state.width), abs(cell % state.width - middle % state.width))
        if distance <= reach and state.digits[cell]:
            state.in_window[state.runs_at[cell, 0]] = state.in_window[state.runs_at[cell, 1]] = True
            state.cells[state.window_cells] = cell
            state.window_cells += 1
    for run in range(state.run_count):
        state.runs[state.window_runs] = run
        state.window_runs += state.in_window[run]


@subroutine
def _look_outside(state: Struct, player: int) -> None:
    for cell in range(state.size):
        state.candidates[cell] = unknown(state, cell)
    state.most_series = state.skills[player]
    for run in range(state.run_count):
        state.is_idle[run] = not state.in_window[run]
        wake(state, run)
    settle(state)
    for run in range(state.run_count):
        state.is_idle[run] = True
    for cell in range(state.size):
        state.start[player, cell] = state.candidates[cell]


@inline
def _add_up(state: Struct, run: int) -> None:
    state.sum[run] = 0
    for place in range(state.length[run]):
        state.sum[run] += state.digits[cell_of(state, run, place)]


@inline
def _holder(state: Struct, run: int, digit: Int) -> Int:
    for place in range(state.length[run]):
        if state.digits[cell_of(state, run, place)] == digit:
            return np.int64(cell_of(state, run, place))
    return NOWHERE


@subroutine
def _try_digit(state: Struct, cell: Int, digit: Int) -> bool:
    """If one of the cell's runs has the digit already, the two cells swap. False if nothing could change."""
    before = state.digits[cell]
    across, down = _holder(state, state.runs_at[cell, 0], digit), _holder(state, state.runs_at[cell, 1], digit)
    other = max(across, down)
    if min(across, down) != NOWHERE:
        return False
    if other != NOWHERE:
        crossing = state.runs_at[other, 1 if other == across else 0]
        if not state.in_window[crossing] or _holder(state, crossing, before) != NOWHERE:
            return False
        state.digits[other] = before
        _add_up(state, crossing)
    state.digits[cell] = digit
    _add_up(state, state.runs_at[cell, 0])
    _add_up(state, state.runs_at[cell, 1])
    return True


@subroutine
def _left_over(state: Struct, player: int) -> tuple[int, int]:
    """The spare candidates, and the cells that have any, when this player's pruning comes to a stop."""
    for cell in range(state.size):
        state.candidates[cell] = state.start[player, cell]
    state.most_series = state.skills[player]
    for index in range(state.window_runs):
        wake(state, state.runs[index])
    settle(state)
    spare = cells = 0
    for cell in range(state.size):
        count = popcount(state.candidates[cell])
        spare, cells = spare + count - 1, cells + (count > 1)
    return spare, cells


@subroutine
def _cost(state: Struct) -> int:
    spare, _ = _left_over(state, PLAYER)
    if spare and state.skills[PLAYER] > ALL_SERIES:
        state.work_left = SEARCH_WORK
        spare = 0 if count_solutions(state, state.found) == 1 else spare
    return spare if spare or not state.skills[WEAKER] else -_left_over(state, WEAKER)[1]
