"""Assigning literals, taking them back, and choosing the next guess."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.search.learning.state import IS_FALSE, IS_OPEN, IS_TRUE, NONE

LARGEST_BUMP = 1e100
SHORTLIST = 63  # the first six layers of the heap


@inline
def assign(state: Struct, literal: int, reason_start: int, reason_end: int) -> None:
    variable, position = literal >> 1, state.trail_length
    state.values[literal], state.values[literal ^ 1] = IS_TRUE, IS_FALSE
    state.levels[variable] = state.level
    state.reason_starts[variable], state.reason_ends[variable] = reason_start, reason_end
    state.trail[position], state.trail_length = literal, position + 1


@inline
def choices_of(state: Struct, literal: int) -> range:
    return range(state.first_choice[literal], state.first_choice[literal + 1])


@inline
def tally_up(state: Struct, literal: int, change: int) -> int:
    """Count a true literal, or with -1 undo that. Returns the least tally among its opposite's choices, up to 2."""
    least = 2
    for index in choices_of(state, literal):
        state.tallies[state.choices[index]] += change
    for index in choices_of(state, literal ^ 1):
        choice = state.choices[index]
        tally = state.tallies[choice] = state.tallies[choice] - change
        least = min(least, tally)
    return least


@subroutine
def return_to(state: Struct, level: int) -> None:
    if level >= state.level:
        return
    start = state.level_starts[level]
    for position in range(start, state.tallied):
        tally_up(state, state.trail[position], -1)
    for position in range(start, state.trail_length):
        literal = state.trail[position]
        state.values[literal] = state.values[literal ^ 1] = IS_OPEN
        if state.heap_places[literal >> 1] == NONE:
            state.heap_size += 1
            _rise(state, literal >> 1, state.heap_size - 1)
    state.level, state.trail_length, state.propagated, state.tallied = level, start, start, start


@inline
def most_active(state: Struct) -> int:
    """Of the open variables, of which there must be one."""
    while state.values[2 * state.heap[0]] != IS_OPEN:
        state.heap_places[state.heap[0]] = NONE
        state.heap_size -= 1
        _sink_from_top(state, state.heap[state.heap_size])
    return int(state.heap[0])


@inline
def most_telling(state: Struct) -> int:
    """Of the most active open variables, the one with the most activity for each member of its narrowest choice."""
    best, best_score = most_active(state), 0.0
    for place in range(min(state.heap_size, SHORTLIST)):
        variable, narrowest = state.heap[place], state.variable_count
        if state.values[2 * variable] == IS_OPEN:
            for index in choices_of(state, 2 * variable):
                narrowest = min(narrowest, state.tallies[state.choices[index]])
            if state.activities[variable] > best_score * narrowest:
                best, best_score = variable, state.activities[variable] / narrowest
    return best


@inline
def guess(state: Struct, literal: int) -> None:
    state.level_starts[state.level] = state.trail_length
    state.level += 1
    assign(state, literal, 0, 0)


@inline
def blame(state: Struct, variable: int) -> None:
    state.activities[variable] += state.bump
    if state.heap_places[variable] != NONE:
        _rise(state, variable, state.heap_places[variable])


@inline
def age_blame(state: Struct) -> None:
    """Later conflicts count for more."""
    state.bump /= state.decay
    if state.bump > LARGEST_BUMP:
        for variable in range(state.variable_count):
            state.activities[variable] /= LARGEST_BUMP
        state.bump /= LARGEST_BUMP


@inline
def _put(state: Struct, variable: int, place: int) -> None:
    state.heap[place], state.heap_places[variable] = variable, place


@subroutine
def _rise(state: Struct, variable: int, place: int) -> None:
    activity = state.activities[variable]
    while place and state.activities[state.heap[place - 1 >> 1]] < activity:
        _put(state, state.heap[place - 1 >> 1], place)
        place = place - 1 >> 1
    _put(state, variable, place)


@inline
def _sink_from_top(state: Struct, variable: int) -> None:
    place, activity, size = 0, state.activities[variable], state.heap_size
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += state.activities[state.heap[min(child + 1, size - 1)]] > state.activities[state.heap[child]]
        if state.activities[state.heap[child]] <= activity:
            break
        _put(state, state.heap[child], place)
        place = child
    _put(state, variable, place)
