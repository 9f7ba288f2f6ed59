"""Learning from a conflict: a clause with one literal of the latest level, and none that the others imply."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.search.learning.budgets import explain
from gridwright.search.learning.clauses import keep_clause
from gridwright.search.learning.state import HEADER, IS_OPEN, LAST_USED
from gridwright.search.learning.trail import age_blame, assign, blame, return_to

UNMARKED, SEEN, IMPLIED, NOT_IMPLIED = range(4)


@inline
def learn(state: Struct) -> None:
    """Keep the clause, go back to where it first says something, and assign that."""
    first = _resolve(state)
    _count_levels(state)
    _drop_implied(state)
    _merge_by_cause(state)
    glue = _count_levels(state) + 1
    for index in range(state.marked_count):
        state.marks[state.marked[index]] = UNMARKED
    age_blame(state)
    _keep_learnt(state, first, glue)


@inline
def _mark(state: Struct, variable: int, mark: int) -> None:
    if state.marks[variable] == UNMARKED:
        state.marked[state.marked_count] = variable
        state.marked_count += 1
    state.marks[variable] = mark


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
                _mark(state, variable, SEEN)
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


@subroutine
def _count_levels(state: Struct) -> int:
    """Those of the learnt literals, which are stamped."""
    state.stamp, count = state.stamp + 1, 0
    for index in range(state.learnt_length):
        level = state.levels[state.learnt[index] >> 1]
        count += state.level_stamps[level] != state.stamp
        state.level_stamps[level] = state.stamp
    return count


@inline
def _drop_implied(state: Struct) -> None:
    kept = 0
    for index in range(state.learnt_length):
        literal = state.learnt[kept] = state.learnt[index]
        kept += not _is_implied(state, literal >> 1)
    state.learnt_length = kept


@inline
def _has_plain_reason(state: Struct, variable: int) -> bool:
    """Whether it is neither a guess nor a budget's."""
    return bool(state.reason_ends[variable])


@inline
def _is_implied(state: Struct, variable: int) -> bool:
    """Whether following reasons back from this learnt literal leads only to other learnt ones."""
    if not _has_plain_reason(state, variable):
        return False
    depth, place = 0, state.reason_starts[variable]
    while depth or place < state.reason_ends[variable]:
        state.work_left -= 1
        if place == state.reason_ends[variable]:
            _mark(state, variable, IMPLIED)
            depth -= 1
            variable, place = state.stack[depth], state.stack_cursors[depth]
            continue
        cause, place = state.store[place] >> 1, place + 1
        mark, level = state.marks[cause], state.levels[cause]
        if mark in (SEEN, IMPLIED) or cause == variable or not level:
            continue
        state.stack[depth], state.stack_cursors[depth] = variable, place
        if mark == NOT_IMPLIED or state.level_stamps[level] != state.stamp or not _has_plain_reason(state, cause):
            for index in range(1, depth + 1):
                _mark(state, state.stack[index], NOT_IMPLIED)
            return False
        depth, variable, place = depth + 1, cause, state.reason_starts[cause]
    return True


@inline
def _sole_cause(state: Struct, literal: int) -> int:
    """The one literal of its reason, or else the literal itself."""
    start = state.reason_starts[literal >> 1]
    return int(start) if 0 <= start < 2 * state.variable_count and _has_plain_reason(state, literal >> 1) else literal


@inline
def _merge_by_cause(state: Struct) -> None:
    """Put one placement for several candidates that it ruled out. That makes a Sudoku's clauses a third shorter."""
    for index in range(state.learnt_length):
        state.effects[_sole_cause(state, state.learnt[index]) >> 1] = 0
    for index in range(state.learnt_length):
        state.effects[_sole_cause(state, state.learnt[index]) >> 1] += 1
    kept = 0
    for index in range(state.learnt_length):
        cause = _sole_cause(state, state.learnt[index])
        effects, state.effects[cause >> 1] = state.effects[cause >> 1], 0
        state.learnt[kept] = cause if effects > 1 else state.learnt[index]
        kept += effects > 0
    state.learnt_length = kept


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
