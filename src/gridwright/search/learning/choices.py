"""Pruning by choices. Each has a tally, of 1 for an open member and 2 for a true one, and needs a look below 2."""

from gridwright.kernels.jit import Struct, inline
from gridwright.search.learning.formula import FALSE
from gridwright.search.learning.state import IS_FALSE, IS_OPEN, IS_TRUE
from gridwright.search.learning.trail import assign, choices_of, tally_up


@inline
def _members(state: Struct, choice: int) -> range:
    """Their places in the store."""
    return range(state.first_member[choice], state.first_member[choice + 1])


@inline
def follow_choices(state: Struct, literal: int) -> bool:
    """Draw what follows from a literal that has become true. Returns False on a conflict."""
    least = tally_up(state, literal, 1)
    if len(choices_of(state, literal)) and not _rule_out_rivals(state, literal):
        return False
    if least < 2:
        for index in choices_of(state, literal ^ 1):
            if state.tallies[state.choices[index]] < 2 and not _take_last(state, state.choices[index]):
                return False
    return True


@inline
def _rule_out_rivals(state: Struct, literal: int) -> bool:
    """The first loop has no branch on a value, since none could be predicted."""
    start = end = state.trail_length
    clashing = literal
    for index in choices_of(state, literal):
        state.work_left -= len(_members(state, state.choices[index]))
        for place in _members(state, state.choices[index]):
            rival = state.store[place]
            value = state.values[rival]
            after = IS_TRUE if value == IS_TRUE else IS_FALSE
            state.values[rival], state.values[rival ^ 1] = after, -after
            state.trail[end], end = rival ^ 1, end + (value == IS_OPEN)
            clashing = rival if (value == IS_TRUE) & (rival != literal) else clashing
    for position in range(start, end):
        assign(state, state.trail[position], literal ^ 1, (literal ^ 1) + 1)
    if clashing != literal:
        state.store[state.scratch], state.store[state.scratch + 1] = literal ^ 1, clashing ^ 1
        state.conflict_start, state.conflict_end = state.scratch, state.scratch + 2
    return bool(clashing == literal)


@inline
def _take_last(state: Struct, choice: int) -> bool:
    members, last = _members(state, choice), FALSE
    state.work_left -= len(members)
    for place in members:
        last = last if state.values[state.store[place]] == IS_FALSE else state.store[place]
    if state.values[last] == IS_OPEN:
        assign(state, last, members.start, members.stop)
    state.conflict_start, state.conflict_end = members.start, members.stop
    return bool(last != FALSE)
