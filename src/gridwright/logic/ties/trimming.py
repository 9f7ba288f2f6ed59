"""Leaving out the steps that the rest of the path does not need, and going through those that are kept.

Singles are taken whenever there are any. Each other step is dropped in turn, the last first, and the kept steps after
it are rehearsed. It stays out if they still get as far.
"""

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import END, PLACED, REMOVED
from gridwright.logic.compiled.runner import FINISHED, PAUSED, WORK_PER_SLICE, search
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import FIRST_OUTCOME, RUNG, STEP_SUBJECT
from gridwright.logic.sums.lists import go_stale
from gridwright.logic.technique import ALL
from gridwright.logic.ties.driver import apply_outcome, go_to_start, has_no_way_on, subject_at
from gridwright.logic.ties.options import NUMBERS_PER_CELL

DEAD_END = -1  # in place of a count of candidates
ENDLESS = 1 << 60  # work


@subroutine
def _count_candidates(state: Struct) -> int:
    count = 0
    for cell in members(state.empty):
        count += popcount(state.candidates[cell])
    return DEAD_END if has_no_way_on(state) and state.is_dead else count


@subroutine
def _find_all(state: Struct, rung: int, subject: int) -> None:
    keep, work_left = state.keeps[rung], state.work_left
    state.keeps[rung], state.subject, state.work_left = ALL, subject, ENDLESS
    search(state, rung)
    state.keeps[rung], state.subject, state.work_left = keep, NONE, work_left - (ENDLESS - state.work_left)


@subroutine
def _find_again(state: Struct, step: int) -> int:
    """Where the notes of the step's finding start in this position, or NONE. Of several, the easiest is taken."""
    subject, first, best, best_rating, is_about_it = state.steps[step, STEP_SUBJECT], 0, NONE, ENDLESS, False
    _find_all(state, state.steps[step, RUNG], subject)
    for index in range(state.kept_notes):
        role, cell, number = state.notes[index, 0], state.notes[index, 1], state.notes[index, 2]
        is_about_it |= role in (PLACED, REMOVED) and cell * NUMBERS_PER_CELL + number == subject
        if role == END:
            if (is_about_it or subject_at(state, first) == subject) and number < best_rating:
                best, best_rating = first, number
            first, is_about_it = index + 1, False
    return best


@subroutine
def _apply(state: Struct, index: int, every: bool) -> None:
    """The finding whose notes start here, or every one from here on."""
    while index < state.kept_notes and (every or state.notes[index, 0] != END):
        apply_outcome(state, state.notes[index, 0], state.notes[index, 1], state.notes[index, 2])
        index += 1
    go_stale(state)


@subroutine
def _find_single(state: Struct) -> bool:
    for rung in range(0 if state.is_dead else state.single_rungs):
        _find_all(state, rung, NONE)
        if state.found:
            state.rung = rung
            return True
    return False


@subroutine
def _go_before(state: Struct, step: int) -> None:
    go_to_start(state)
    for index in range(state.steps[step, FIRST_OUTCOME]):
        apply_outcome(state, state.outcomes[index, 0], state.outcomes[index, 1], state.outcomes[index, 2])


@subroutine
def _gets_as_far(state: Struct, first: int) -> bool:
    """By the kept steps from this one on. It is enough to catch up with the position before one of them."""
    step = first
    for _ in range(state.lookahead):
        while _find_single(state):
            _apply(state, 0, True)
        count = state.trial_counts[step] = _count_candidates(state)
        if count <= state.counts_before[step]:
            while first != step:
                state.counts_before[first], first = state.trial_counts[first], state.next_kept[first]
            return True
        index = NONE if step == state.step_count else _find_again(state, step)
        if index == NONE:
            break
        _apply(state, index, False)
        step = state.next_kept[step]
    return False


def begin_trimming(state: Struct) -> int:
    """At the end of a path. `next_kept` links the kept steps, and its entry after the last step is the first."""
    state.counts_before[state.step_count] = _count_candidates(state)
    state.cursor = state.next_kept[state.step_count] = state.step_count
    return FINISHED


def trim(state: Struct) -> int:
    state.work_left = WORK_PER_SLICE
    while state.cursor:
        if state.work_left < 0:
            return PAUSED
        step = state.cursor = state.cursor - 1
        if state.steps[step, RUNG] >= state.single_rungs:
            _go_before(state, step)
            count, first = _count_candidates(state), state.next_kept[state.step_count]
            if not _gets_as_far(state, first):
                state.next_kept[step], state.next_kept[state.step_count] = first, step
                state.counts_before[step] = count
    go_to_start(state)
    state.cursor, state.told_at = state.next_kept[state.step_count], NONE
    return FINISHED


def is_told(state: Struct) -> int:
    """Whether the telling has got as far as the path did. It may not, since a pattern can vanish as candidates go."""
    return bool(_count_candidates(state) <= state.counts_before[state.step_count])


def tell(state: Struct) -> int:
    """Take the step that was told last, and find the next. Returns where its notes start, or NONE at the end."""
    if state.told_at != NONE:
        _apply(state, state.told_at, False)
    state.told_at = NONE
    if not has_no_way_on(state) and _find_single(state):
        state.told_at = 0
    while state.told_at == NONE and state.cursor != state.step_count and not has_no_way_on(state):
        state.rung, state.told_at = state.steps[state.cursor, RUNG], _find_again(state, state.cursor)
        state.cursor = state.next_kept[state.cursor]
    return int(state.told_at)
