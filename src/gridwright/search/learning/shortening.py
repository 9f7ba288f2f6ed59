"""Making a learnt clause shorter, by the reasons of its literals."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.search.learning.state import NONE

UNMARKED, SEEN, IMPLIED, NOT_IMPLIED = range(4)  # seen in the conflict; or known to follow from the clause, or not to


@inline
def set_mark(state: Struct, variable: int, mark: int) -> None:
    if state.marks[variable] == UNMARKED:
        state.marked[state.marked_count] = variable
        state.marked_count += 1
    state.marks[variable] = mark


@inline
def shorten(state: Struct) -> int:
    """The literals in `learnt` must be marked as seen. Returns how many levels they are of."""
    _count_levels(state)
    _drop_implied(state)
    _merge_by_level(state)
    _merge_by_cause(state)
    for index in range(state.marked_count):
        state.marks[state.marked[index]] = UNMARKED
    return _count_levels(state)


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
            set_mark(state, variable, IMPLIED)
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
                set_mark(state, state.stack[index], NOT_IMPLIED)
            return False
        depth, variable, place = depth + 1, cause, state.reason_starts[cause]
    return True


@inline
def _merge_by_level(state: Struct) -> None:
    """Put one literal for all those of a level, wherever that needs no new literal of another."""
    state.stamp += 1
    for index in range(state.learnt_length):
        state.counts[state.levels[state.learnt[index] >> 1]] = 0
    for index in range(state.learnt_length):
        state.counts[state.levels[state.learnt[index] >> 1]] += 1
        state.stamps[state.learnt[index] >> 1] = state.stamp
    kept = 0
    for index in range(state.learnt_length):
        literal = state.learnt[index]
        level = state.levels[literal >> 1]
        count = state.counts[level]  # once the level has been tried, 0 if it was merged and otherwise 1
        if count > 1:
            source = _common_source(state, level, count)
            literal, state.counts[level] = literal if source == NONE else source, source == NONE
        state.learnt[kept] = literal
        kept += count > 0
    state.learnt_length = kept


@inline
def _common_source(state: Struct, level: int, waiting: int) -> int:
    """The latest false literal of the level from which its stamped ones all follow, or NONE."""
    position = state.level_starts[level]
    while True:
        position, state.work_left = position - 1, state.work_left - 1
        variable = state.trail[position] >> 1
        if state.stamps[variable] != state.stamp:
            continue
        waiting -= 1
        if not waiting:
            return int(state.trail[position] ^ 1)
        if not _has_plain_reason(state, variable):
            return NONE
        for place in range(state.reason_starts[variable], state.reason_ends[variable]):
            cause = state.store[place] >> 1
            if state.levels[cause] == level:
                waiting, state.stamps[cause] = waiting + (state.stamps[cause] != state.stamp), state.stamp
            elif state.levels[cause] and state.marks[cause] not in (SEEN, IMPLIED):
                return NONE


@inline
def _sole_cause(state: Struct, literal: int) -> int:
    """The one literal of its reason, or else the literal itself."""
    start = state.reason_starts[literal >> 1]
    return int(start) if 0 <= start < 2 * state.variable_count and _has_plain_reason(state, literal >> 1) else literal


@inline
def _merge_by_cause(state: Struct) -> None:
    """Put one placement for several candidates that it ruled out."""
    for index in range(state.learnt_length):
        state.counts[_sole_cause(state, state.learnt[index]) >> 1] = 0
    for index in range(state.learnt_length):
        state.counts[_sole_cause(state, state.learnt[index]) >> 1] += 1
    kept = 0
    for index in range(state.learnt_length):
        cause = _sole_cause(state, state.learnt[index])
        effects, state.counts[cause >> 1] = state.counts[cause >> 1], 0
        state.learnt[kept] = cause if effects > 1 else state.learnt[index]
        kept += effects > 0
    state.learnt_length = kept
