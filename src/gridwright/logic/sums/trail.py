"""Following a ladder through an arrangement in compiled code, and leaving a trail of the steps.

A trail can be followed again as a plan, which shows whether the end is still reached when a step is left out.
"""

from gridwright.kernels.bits import Bits, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.logic.compiled.notes import BROKEN, END, PLACED, REMOVED
from gridwright.logic.compiled.position import fill, has, number_set, numbers_in, remove
from gridwright.logic.compiled.runner import (
    FINISHED,
    FOUND,
    MISSING,
    PAUSED,
    STUCK,
    WORK_PER_SLICE,
    begin,
    climb,
    load_givens,
)
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.sum_fields import MAX_TRAIL, TOO_MANY
from gridwright.logic.sums.lists import blanks, enter, go_stale, series_left
from gridwright.logic.sums.notes import STRUCK
from gridwright.logic.sums.plans import ASSUME
from gridwright.logic.technique import ALL

MOST_CASES = 24  # a split is on a cell if every line has more series than this
SPLIT_EFFORT = 10.0  # for each case and each empty cell


def start(state: Struct) -> int:
    """Turn the lines' sums into needs. When there is a solution to guide it, the position is made from `filled`."""
    if state.guided:
        load_givens(state, state.filled)
    for line in range(state.line_count):
        state.series_count[line], state.freedom[line], state.is_fresh[line] = TOO_MANY, NONE, False
        for cell in members(state.line_cells[line] & ~state.empty):
            state.needs[line] -= state.values[state.filled[cell] - 1]
    state.plan_length = state.plan_done = state.trail_length = state.is_dead = state.top_rung = 0
    state.subject, state.score = NONE, 0.0
    return FINISHED


@subroutine
def _place(state: Struct, cell: int, number: int) -> None:
    fill(state, cell, number)
    enter(state, cell, number)


@subroutine
def _has_no_way_on(state: Struct) -> bool:
    for line in range(state.line_count):
        if state.needs[line] and not blanks(state, line):
            return True
    for cell in members(state.empty):
        if not state.candidates[cell]:
            return True
    return bool(popcount(numbers_in(state, state.empty)) < popcount(state.empty))


@subroutine
def _take_step(state: Struct, rung: int, index: int) -> None:
    """Act on the finding whose notes begin at this index."""
    if state.trail_length < MAX_TRAIL:
        state.trail[state.trail_length, 0], state.trail[state.trail_length, 1] = rung, state.notes[index, 1]
        state.trail_length += 1
    while state.notes[index, 0] != END:
        role, first, second = state.notes[index, 0], state.notes[index, 1], state.notes[index, 2]
        if role == PLACED:
            _place(state, first, second)
        elif role == REMOVED:
            remove(state, first, second)
        elif role == STRUCK:  # the next refresh drops an empty set
            state.series[first, second] &= 0
            state.freedom[first] = NONE
        state.is_dead |= role == BROKEN
        index += 1
    go_stale(state)
    state.top_rung = max(state.top_rung, rung)
    state.score += state.ratings[rung] * state.looked_at


@subroutine
def _take_if_found(state: Struct, rung: int, subject: int) -> None:
    begin(state, rung)
    state.keep, state.subject = ALL, subject
    call(state.addresses[rung], state)
    state.subject = NONE
    for index in range(state.kept_notes):
        if (not index or state.notes[index - 1, 0] == END) and state.notes[index, 1] == subject:
            _take_step(state, rung, index)
            return


def choose_split(state: Struct) -> int:
    """Find the line with the fewest series, but more than one, and count what is left."""
    state.split_line, fewest = NONE, MOST_CASES + 1
    for line in range(state.line_count):
        if 1 < series_left(state, line) < fewest:
            state.split_line, fewest = line, state.series_count[line]
    state.candidate_count, state.empty_count = 0, popcount(state.empty)
    for cell in members(state.empty):
        state.candidate_count += popcount(state.candidates[cell])
    return FINISHED


_choose_split = subroutine(choose_split)


@subroutine
def _assume(state: Struct, line: int, series: Bits) -> None:
    """The series goes into the line's empty cells, and nowhere else."""
    state.series[line, 0], state.series_count[line] = series, 1
    for cell in members(state.empty):
        for number in members(state.candidates[cell] & (~series if has(state.line_cells[line], cell) else series)):
            remove(state, cell, number)
    go_stale(state)


@subroutine
def _follow_plan(state: Struct) -> bool:
    """Take the plan's next step. False if its technique has to be compiled first."""
    rung, subject = state.plan[state.plan_done, 0], state.plan[state.plan_done, 1]
    if rung == ASSUME:
        _choose_split(state)  # a plan assumes a case only where it has been seen to reach the split
        _assume(state, state.split_line, state.series[state.split_line, subject])
    elif state.addresses[rung]:
        _take_if_found(state, rung, subject)
    else:
        state.rung = rung
        return False
    state.plan_done += 1
    return True


@subroutine
def _take_right_series(state: Struct, line: int) -> int:
    cases, series = state.series_count[line], state.candidates[0] & 0
    for cell in members(blanks(state, line)):
        series |= number_set(state, state.solution[cell])
    _assume(state, line, series)
    return int(cases)


@subroutine
def _take_right_number(state: Struct) -> int:
    best, cases = NONE, TOO_MANY
    for cell in members(state.empty):
        if popcount(state.candidates[cell]) < cases:
            best, cases = cell, popcount(state.candidates[cell])
    _place(state, best, state.solution[best])
    return cases


@subroutine
def _take_right_case(state: Struct) -> None:
    """It counts as the rung above the last."""
    _choose_split(state)
    cases = _take_right_number(state) if state.split_line == NONE else _take_right_series(state, state.split_line)
    go_stale(state)
    state.top_rung = state.rung_count
    state.score += SPLIT_EFFORT * cases * popcount(state.empty)


def follow(state: Struct) -> int:
    """Take a step of the eager rungs whenever there is one, or else the plan's next, or else the right case."""
    state.work_left, state.rung_count = WORK_PER_SLICE, state.eager_rungs
    while True:
        state.is_dead = state.is_dead or (not state.guided and _has_no_way_on(state))
        if state.is_dead or not state.empty:
            return FINISHED
        state.looked_at = 1
        outcome = climb(state) if state.work_left > 0 else PAUSED
        if outcome == FOUND:
            _take_step(state, state.rung, 0)
        elif outcome != STUCK:
            return outcome
        elif state.plan_done < state.plan_length:
            if not _follow_plan(state):
                return MISSING
        elif state.guided:
            _take_right_case(state)
        else:
            return _choose_split(state)
        state.rung = 0
