"""Learning from a conflict: a clause with one literal of the latest level."""

from gridwright.kernels.jit import Struct, inline
from gridwright.search.learning.budgets import explain
from gridwright.search.learning.clauses import keep_clause
from gridwright.search.learning.shortening import SEEN, UNMARKED, set_mark, shorten
from gridwright.search.learning.state import HEADER, IS_OPEN, LAST_USED
from gridwright.search.learning.trail import age_blame, assign, blame, return_to


@inline
def learn(state: Struct) -> None:
    """Keep the clause, go back to where it first says something, and assign that."""
    first = _resolve(state)
    glue = shorten(state) + 1
    age_blame(state)
    _keep_learnt(state, first, glue)


@inline
def _resolve(state: Struct) -> int:
    """Replace literals of the latest level by their reasons until one is left, which is returned.

    The others are gathered in `learnt`. Literals are opened as they are passed, since budgets explain by what is set.
    """
    start, end, position, waiting = state.conflict_start, state.conflict_end, state.trail_length, 0
    state.learnt_length = state.marked_count = 0
    while True:
        if start >= state.first_clause:
            state.store[start + LAST_USED] = state.conflicts
        state.work_left -= 2 * (end - start)
        for place in range(start, end):
            literal = state.store[place]
            variable = literal >> 1
            if state.marks[variable] == UNMARKED and state.levels[variable]:
                set_mark(state, variable, SEEN)
                blame(state, variable)
                state.learnt[state.learnt_length] = literal
                state.learnt_length += state.levels[variable] < state.level
                waiting += state.levels[variable] == state.level
        while True:
            position -= 1
            literal = state.trail[position]
            state.values[literal] = state.values[literal ^ 1] = IS_OPEN
            if state.marks[literal >> 1] != UNMARKED:
                break
        waiting -= 1
        if not waiting:
            return int(literal ^ 1)
        start, end = state.reason_starts[literal >> 1], state.reason_ends[literal >> 1]
        if start < 0:
            start, end = state.scratch, explain(state, ~start, literal)


@inline
def _keep_learnt(state: Struct, first: int, glue: int) -> None:
    """Literals that deny something go first, since they become false less often, and so are better to watch."""
    clause, length, level = state.store_end + HEADER, state.learnt_length + 1, 0
    state.store[clause], front, back = first, clause + 1, clause + length - 1
    for index in range(state.learnt_length):
        denies = state.learnt[index] & 1
        state.store[front if denies else back] = state.learnt[index]
        front, back = front + denies, back + denies - 1
    for place in range(clause + 1, clause + length):
        literal = state.store[place]
        if state.levels[literal >> 1] > level:  # the latest must be watched
            level = state.levels[literal >> 1]
            state.store[place], state.store[clause + 1] = state.store[clause + 1], literal
    return_to(state, level)
    if length > 1:
        keep_clause(state, length, glue, state.conflicts)
    assign(state, first, clause, clause + length)
