"""Listing the ways to fill a clue, in which cells of one row or column differ."""

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import WORD, lowest, without_lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.latin.clues import ADD, DIVIDE, GREATER, HIDDEN, LARGEST_QUICK, MULTIPLY, SUBTRACT, VIEW
from gridwright.latin.quick.state import MOST_FILLINGS, SLOT, WHOLE_SLOT, every_number


@subroutine
def add_clues(state: Struct, numbers: Grid) -> bool:
    """From a list as `clues.in_numbers` makes it. False if there is no room for their fillings."""
    start = 0
    while start < len(numbers):
        clue, operation, value, length = state.clue_count, numbers[start], numbers[start + 1], numbers[start + 2]
        state.length[clue], state.first[clue + 1] = length, state.first[clue]
        for place in range(length):
            cell = state.cells[clue, place] = numbers[start + 3 + place]
            state.clues_at[cell, clue // WORD] |= np.uint64(1) << np.uint64(clue % WORD)
        hidden = range(ADD, HIDDEN if length == 2 else SUBTRACT)  # only a pair can subtract or divide
        for each in hidden if operation == HIDDEN else range(operation, operation + 1):
            _list_fillings(state, clue, each, value)
        state.clue_count, start = clue + 1, start + 3 + length
    return bool(state.first[state.clue_count] < MOST_FILLINGS)


@inline
def _list_fillings(state: Struct, clue: int, operation: int, value: int) -> None:
    """At each place, `left` is what the rest must add, multiply or show, and `tallest` the greatest number so far."""
    place, last, end = 0, state.length[clue] - 1, state.first[clue + 1]
    state.left[0], state.tallest[0], state.so_far[0] = value, 0, 0
    state.untried[0] = _choices(state, operation, 0, last) & every_number(state)
    while place >= 0 and end < MOST_FILLINGS:
        if not state.untried[place]:
            place -= 1
            continue
        number, left, tallest = lowest(state.untried[place]) + 1, state.left[place], state.tallest[place]
        state.untried[place] = without_lowest(state.untried[place])
        filling = state.so_far[place] | 1 << SLOT * place + number - 1
        if place == last:
            state.fillings[end] = filling
            end += 1
            continue
        place += 1
        state.so_far[place], state.tallest[place] = filling, max(tallest, number)
        state.left[place] = _left_after(operation, left, number, tallest)
        state.untried[place] = _choices(state, operation, place, last - place) & _unseen(state, clue, place)
    state.first[clue + 1] = end


@inline
def _left_after(operation: int, left: int, number: int, tallest: int) -> int:
    if operation == MULTIPLY:
        return left // number
    return left - (number if operation == ADD else operation == VIEW and number > tallest)


@inline
def _unseen(state: Struct, clue: int, place: int) -> int:
    numbers, units = every_number(state), state.units_at[state.cells[clue, place]]
    for earlier in range(place):
        if units & state.units_at[state.cells[clue, earlier]]:
            numbers &= ~(state.so_far[place] >> SLOT * earlier)
    return numbers


@inline
def _up_to(number: int) -> int:
    return (1 << min(max(number, 0), LARGEST_QUICK)) - 1


@inline
def _only(number: int) -> int:
    return _up_to(number) & ~_up_to(number - 1)


@subroutine
def _choices(state: Struct, operation: int, place: int, following: int) -> int:
    """The numbers that this place can take, with so many cells after it. In the last, they complete the clue."""
    left, tallest = state.left[place], state.tallest[place]
    if operation == ADD:
        return _up_to(left - following) & ~_up_to(left - following * state.size - 1)
    if operation == MULTIPLY:
        return _divisors(left) if following else _only(left)
    if operation == VIEW:
        return (_up_to(tallest) if left <= following else 0) | (~_up_to(tallest) if 0 < left <= following + 1 else 0)
    if following:
        return WHOLE_SLOT
    if operation == GREATER:
        return _up_to(tallest - 1)
    if operation == DIVIDE:
        return _only(tallest * left) | _only(tallest // left) * (tallest % left == 0) if 0 < left <= SLOT else 0
    return _only(tallest + left) | _only(tallest - left)


@inline
def _divisors(product: int) -> int:
    divisors = 0
    for number in range(LARGEST_QUICK):
        divisors |= (product % (number + 1) == 0) << number
    return divisors
