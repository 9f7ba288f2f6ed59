"""Following a ladder in compiled code, with a record of each step and of its outcomes."""

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import BROKEN, END, PLACED, REMOVED
from gridwright.logic.compiled.position import cell_set, fill, has, remove
from gridwright.logic.compiled.runner import FINISHED, FOUND, STUCK, WORK_PER_SLICE, climb
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.sum_fields import TOO_MANY
from gridwright.logic.compiled.tie_fields import FIRST_OUTCOME, RUNG, STEP_SUBJECT
from gridwright.logic.sums.lists import enter, go_stale
from gridwright.logic.sums.notes import SUBJECT
from gridwright.logic.ties.options import NUMBERS_PER_CELL


@subroutine
def _place(state: Struct, cell: int, number: int) -> None:
    """A bag whose copies of the number are all placed has no room for another."""
    fill(state, cell, number)
    enter(state, cell, number)
    state.filled[cell] = number + 1
    for bag in range(state.bag_count):
        if has(state.bag_cells[bag], cell):
            placed = 0
            for other in members(state.bag_cells[bag]):
                placed += state.filled[other] == number + 1
            if placed >= state.copies[number]:
                for other in members(state.bag_cells[bag] & state.places[number]):
                    remove(state, other, number)


@subroutine
def go_to_start(state: Struct) -> None:
    state.empty, state.is_dead, state.subject = state.open_cells, False, NONE
    for number in range(state.number_count):
        state.places[number] = state.allowed[number] = state.empty & 0
    for cell in range(state.cell_count):
        state.candidates[cell], state.filled[cell] = state.first_candidates[cell], 0
        for number in members(state.permitted[cell]):
            state.allowed[number] |= cell_set(state, cell)
        for number in members(state.candidates[cell]):
            state.places[number] |= cell_set(state, cell)
    for line in range(state.line_count):
        state.needs[line], state.series_count[line], state.freedom[line] = state.tie_totals[line], TOO_MANY, NONE
    go_stale(state)
    for cell in members(state.open_cells):
        if state.first_filled[cell]:
            _place(state, cell, state.first_filled[cell] - 1)


def start(state: Struct) -> int:
    go_to_start(state)
    state.step_count = state.outcome_count = 0
    state.score = 0.0
    return FINISHED


@subroutine
def apply_outcome(state: Struct, role: int, cell: int, number: int) -> bool:
    """False if it changes nothing, as when two findings in one position agree."""
    if role == BROKEN or (
        role == PLACED and state.filled[cell] != number + 1 and not has(state.candidates[cell], number)
    ):
        state.is_dead = True
        return role == BROKEN
    if role not in (PLACED, REMOVED) or not has(state.candidates[cell], number):
        return False
    if role == PLACED:
        _place(state, cell, number)
    else:
        remove(state, cell, number)
    return True


@subroutine
def subject_at(state: Struct, index: int) -> int:
    """Of the finding whose notes start here. For a technique that notes none, it is the first candidate affected."""
    role, first, second = state.notes[index, 0], state.notes[index, 1], state.notes[index, 2]
    return int(first if role == SUBJECT else first * NUMBERS_PER_CELL + second)


@subroutine
def has_no_way_on(state: Struct) -> bool:
    for cell in members(state.empty):
        state.is_dead |= not state.candidates[cell]
    return bool(state.is_dead or not state.empty)


@subroutine
def _take_findings(state: Struct) -> None:
    """All that the technique kept. Each adds its effort to the score: less, the more there were to find."""
    rarity, first, first_outcome = (popcount(state.empty) / state.found) ** 0.5, 0, state.outcome_count
    for index in range(state.kept_notes):
        role, cell, number = state.notes[index, 0], state.notes[index, 1], state.notes[index, 2]
        if apply_outcome(state, role, cell, number):
            outcome = state.outcomes[state.outcome_count]
            outcome[0], outcome[1], outcome[2] = role, cell, number
            state.outcome_count += 1
        if role == END:
            if state.outcome_count > first_outcome:
                step, rating = state.steps[state.step_count], number / 10
                step[RUNG], step[STEP_SUBJECT] = state.rung, subject_at(state, first)
                step[FIRST_OUTCOME], state.step_ratings[state.step_count] = first_outcome, rating
                state.step_count += 1
                state.score += rating * rating * rarity / 10
            first, first_outcome = index + 1, state.outcome_count
    go_stale(state)


def follow(state: Struct) -> int:
    """To the solution, a contradiction, or a position in which the ladder finds nothing."""
    state.work_left = WORK_PER_SLICE
    while not has_no_way_on(state):
        outcome = climb(state)
        if outcome != FOUND:
            return FINISHED if outcome == STUCK else outcome
        _take_findings(state)
        state.rung = 0
    return FINISHED
