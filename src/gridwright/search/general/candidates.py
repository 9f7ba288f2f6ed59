"""The one primitive, removing candidates, and the queue of parts that it wakes."""

import numpy as np

from gridwright.kernels.bits import WORD, Bits, as_sets, highest, lowest, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline, subroutine


@inline
def nothing(state: Struct) -> Bits:
    """The empty set, at this state's width."""
    return as_sets(state.candidates)[0] & 0


@inline
def only(state: Struct, candidate: Int) -> Bits:
    return (nothing(state) | 1) << candidate


@inline
def below(state: Struct, candidate: int) -> Bits:
    """Every candidate before this one, which may be one past the last."""
    return only(state, candidate) - 1 if candidate < state.number_count else ~nothing(state)


@inline
def rank(state: Struct, value: int) -> int:
    """How many of the numbers are less than the value."""
    if state.consecutive:
        return int(min(max(value - state.numbers[0], 0), state.number_count))
    low, high = 0, state.number_count
    while low < high:
        middle = low + high >> 1
        low, high = (middle + 1, high) if state.numbers[middle] < value else (low, middle)
    return low


@subroutine
def between(state: Struct, least: int, most: int) -> Bits:
    """The candidates whose number is from `least` to `most`."""
    return below(state, rank(state, most + 1)) & ~below(state, rank(state, least))


@inline
def smallest(state: Struct, candidates: Bits) -> int:
    return int(state.numbers[np.uint64(lowest(candidates))])


@inline
def largest(state: Struct, candidates: Bits) -> int:
    return int(state.numbers[np.uint64(highest(candidates))])


@subroutine
def keep(state: Struct, cell: Int, kept: Bits) -> bool:
    """Remove the cell's other candidates. False if that leaves none."""
    before = as_sets(state.candidates)[cell]
    if not before & ~kept:
        return True
    if not before & kept:
        return False
    as_sets(state.candidates)[cell] = before & kept
    change, tail = np.uint64(state.trail_length), state.queue_tail
    state.trail_cells[change], as_sets(state.trail_candidates)[change] = cell, before
    state.trail_length += 1
    state.solved[np.uint64(state.solved_count)] = cell
    state.solved_count += not without_lowest(before & kept)
    for index in range(state.first_watcher[cell], state.first_watcher[cell + np.uint32(1)]):
        part = state.watchers[index]
        state.queue[np.uint64(tail & state.queue_mask)] = part
        tail += not state.queued[part]
        state.queued[part] = state.changed[part] = True
    state.queue_tail = tail
    return True


@inline
def span(state: Struct, part: Int) -> range:
    """Where the part's cells stand in `state.members`."""
    return range(state.first_member[part], state.first_member[part + np.uint32(1)])


@inline
def sees(state: Struct, cell: Int, other: Int) -> bool:
    """Whether the two cells share a group."""
    return bool(state.sees[cell * state.cell_words + other // WORD] >> np.uint64(other % WORD) & np.uint64(1))


@inline
def has_many_numbers(state: Struct) -> bool:
    """As a Survo table has. Its long sums call for other guesses than a Sudoku's rules do."""
    return bool(state.number_count >= state.cell_count)
