"""The kernels of the swapping method. Only the empty cells take part, counted from 0.

A vector weighs a swap in many tables at once, one in each lane. A single run uses the first lane alone.
"""

import numpy as np

from gridwright.kernels.chance import random_below
from gridwright.kernels.jit import Int, Struct, inline, kernel
from gridwright.kernels.structs import Boxed
from gridwright.kernels.vectors import (
    CHUNK_SHORTS,
    Vector,
    absolute,
    lanes_equal,
    load_shorts,
    minimum,
    select,
    splat_shorts,
    store,
)
from gridwright.survo.kinds import MAX_CELLS

TABLES = CHUNK_SHORTS
MAX_LOGGED = 10_000
SWAPS_IN_MUTATION = 3
CELLS_PER_DRAW = 4  # a random swap picks its partner from this fraction of the cells
NO_GROWTH = 1 << 14  # added to every growth, since lanes compare without a sign

LAYOUT = np.dtype(
    [
        ("numbers", np.int16, (MAX_CELLS, TABLES)),
        ("excess", np.int16, (MAX_CELLS + 1, TABLES)),  # each line's sum as it is, less what it should be
        ("best", np.uint16, (2, TABLES)),  # the cells of each table's best swap; the same twice if none helps
        ("row", np.uint32, MAX_CELLS),  # each cell's two places in `excess`
        ("column", np.uint32, MAX_CELLS),
        ("log", np.int64, (MAX_LOGGED, 6)),  # two cells, their numbers, the deviation, and whether it is a mutation
        *[(name, np.int64) for name in ("count", "lines", "mutations")],
        *[(name, np.int64) for name in ("logging", "deviation", "swaps")],  # for a single run
        ("seed", np.uint64),
    ]
)


@inline
def _growth_between(state: Struct, gaining: Int, losing: Int, amount: Vector) -> Vector:
    """How the deviation grows when one line gains what a parallel one loses."""
    if gaining == losing:
        return splat_shorts(0)
    gainer, loser = load_shorts(state.excess, gaining * TABLES), load_shorts(state.excess, losing * TABLES)
    return absolute(gainer + amount) - absolute(gainer) + absolute(loser - amount) - absolute(loser)


@inline
def _growth(state: Struct, first: int, second: int) -> Vector:
    amount = load_shorts(state.numbers, second * TABLES) - load_shorts(state.numbers, first * TABLES)
    one, other = np.uint64(first), np.uint64(second)
    in_rows = _growth_between(state, state.row[one], state.row[other], amount)
    return in_rows + _growth_between(state, state.column[one], state.column[other], amount) + NO_GROWTH


@inline
def _find_best_swaps(state: Struct) -> None:
    least, firsts, seconds = splat_shorts(NO_GROWTH), splat_shorts(0), splat_shorts(0)
    for first in range(state.count):
        before = least
        for second in range(first + 1, state.count):
            lower = minimum(least, _growth(state, first, second))
            least, seconds = lower, select(lanes_equal(lower ^ least, 0), seconds, splat_shorts(second))
        firsts = select(lanes_equal(before ^ least, 0), firsts, splat_shorts(first))
    store(state.best, 0, firsts)
    store(state.best, TABLES, seconds)


@inline
def _deviation(state: Struct, table: Int) -> int:
    deviation = 0
    for line in range(np.uint64(state.lines)):
        deviation += int(abs(np.int64(state.excess[line, table])))
    return deviation


@inline
def _swap(state: Struct, table: Int, first: Int, second: Int, is_mutation: int) -> None:
    leaving, arriving = (
        np.int64(state.numbers[np.uint64(first), table]),
        np.int64(state.numbers[np.uint64(second), table]),
    )
    for cell, number, gain in ((first, arriving, arriving - leaving), (second, leaving, leaving - arriving)):
        state.excess[state.row[np.uint64(cell)], table] += gain
        state.excess[state.column[np.uint64(cell)], table] += gain
        state.numbers[np.uint64(cell), table] = number
    if state.logging:
        state.deviation = _deviation(state, table)
        if state.swaps < MAX_LOGGED:
            entry = np.int64(first), np.int64(second), leaving, arriving, state.deviation, is_mutation
            for field, value in enumerate(entry):
                state.log[state.swaps, field] = value
        state.swaps += 1


@inline
def _improve(state: Struct, table: Int) -> bool:
    """Make the best swap, if any shrinks the deviation."""
    first, second = state.best[0, table], state.best[1, table]
    if first != second:
        _swap(state, table, first, second, 0)
    return bool(first != second)


@inline
def _near_in_value(state: Struct, table: Int, cell: int) -> int:
    """Of a few other cells at random, the one with the closest number. A wild swap would only be swapped back."""
    least, nearest, number = MAX_CELLS, cell, np.int64(state.numbers[np.uint64(cell), table])
    for _ in range(1 + state.count // CELLS_PER_DRAW):
        other = cell + 1 + int(random_below(state, state.count - 1))
        other -= state.count * (other >= state.count)
        gap = abs(state.numbers[np.uint64(other), table] - number)
        least, nearest = min(gap, least), other if gap < least else nearest
    return nearest


@inline
def _mutate(state: Struct, table: Int) -> None:
    state.mutations += 1
    last = (0, 0)
    for _ in range(SWAPS_IN_MUTATION):
        cell = int(random_below(state, state.count))
        other = _near_in_value(state, table, cell)
        pair = min(cell, other), max(cell, other)
        if pair != last:  # which would only undo it
            _swap(state, table, pair[0], pair[1], 1)
        last = pair


@kernel
def swap_on(boxed: Boxed, rounds: int) -> None:
    """Improve or mutate the first table that many times, or until it is solved. It needs two empty cells."""
    state, table = boxed[0], np.uint64(0)
    state.logging = True
    while rounds and state.deviation:
        _find_best_swaps(state)
        if not _improve(state, table):
            _mutate(state, table)
        rounds -= 1


@inline
def _shuffle(state: Struct, table: Int) -> None:
    for cell in range(1, state.count):
        _swap(state, table, int(random_below(state, cell + 1)), cell, 0)


@kernel
def solve_again(boxed: Boxed, rounds: int, solves: int, wanted: int) -> int:
    """Go on for that many rounds, from a random table after each solve, and count the solves. Begin with -1."""
    state = boxed[0]
    if solves < 0:
        state.logging, solves = False, 0
        for table in range(np.uint64(TABLES)):
            _shuffle(state, table)
    while rounds and solves < wanted:
        _find_best_swaps(state)
        for table in range(np.uint64(TABLES)):
            if _improve(state, table):
                continue
            if _deviation(state, table):
                _mutate(state, table)
            else:
                solves += 1
                _shuffle(state, table)
        rounds -= 1
    return solves
