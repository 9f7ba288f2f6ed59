"""The learning solver's loop: prune, learn from a conflict or else guess, and now and then start again."""

from gridwright.kernels.jit import Struct, inline
from gridwright.search.learning.analysis import learn
from gridwright.search.learning.budgets import follow_budget
from gridwright.search.learning.choices import follow_choices
from gridwright.search.learning.clauses import follow_clauses, tidy
from gridwright.search.learning.state import NEARLY_FULL
from gridwright.search.learning.trail import guess, most_active, most_telling, return_to

PAUSED, SOLVED, REFUTED = range(3)

# In seeking a solution, and in proving that there is no other.
SEEKING_DECAY, PROVING_DECAY = 0.95, 0.98
SEEKING_RUN, PROVING_RUN = 100, 500  # conflicts in the shortest run between restarts
BEST_FADES_TO = 0.9  # of its length, at each restart
TIDYING_FIRST, TIDYING_GROWTH = 500, 15  # conflicts between tidyings: these, and so many per square root of all so far
PATIENCE = 5  # for idle clauses, in units of that interval


@inline
def _queue_budgets(state: Struct, variable: int) -> None:
    for index in range(state.first_budget[variable], state.first_budget[variable + 1]):
        budget = state.queue[state.queue_length] = state.budgets[index]
        state.queue_length += not state.is_queued[budget]
        state.is_queued[budget] = True


@inline
def _next_budget(state: Struct) -> int:
    state.queue_length -= 1
    state.is_queued[state.queue[state.queue_length]] = False
    return int(state.queue[state.queue_length])


@inline
def _propagate(state: Struct) -> bool:
    """Returns False on a conflict. Clauses go first, since a learnt one is the shortest way to what it implies."""
    is_possible = True
    while is_possible:
        if state.propagated < state.trail_length:
            literal = state.trail[state.propagated]
            state.propagated, state.work_left = state.propagated + 1, state.work_left - 12
            _queue_budgets(state, literal >> 1)
            is_possible = follow_clauses(state, literal ^ 1)
        elif state.tallied < state.trail_length:
            state.tallied += 1
            is_possible = follow_choices(state, state.trail[state.tallied - 1])
        elif state.queue_length:
            is_possible = follow_budget(state, _next_budget(state))
        else:
            return True
    while state.queue_length:
        _next_budget(state)
    return False


@inline
def _note_best(state: Struct, length: int) -> None:
    """The longest recent assignment without a conflict is the one that guesses lead back to."""
    if length > state.best_length:
        state.best_length = length
        for position in range(length):
            state.phases[state.trail[position] >> 1] = state.trail[position]


@inline
def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4 and so on, counted from 1."""
    while index & index + 1:
        size = 1
        while 2 * size <= index:
            size *= 2
        index -= size - 1
    return index + 1 >> 1


@inline
def _restart(state: Struct) -> None:
    return_to(state, 0)
    state.restarts, state.best_length = state.restarts + 1, int(state.best_length * BEST_FADES_TO)
    state.next_restart = state.conflicts + (PROVING_RUN if state.is_proving else SEEKING_RUN) * _luby(state.restarts)


@inline
def _tidy(state: Struct) -> None:
    return_to(state, 0)
    interval = TIDYING_FIRST + int(TIDYING_GROWTH * state.conflicts**0.5)
    state.next_tidying = state.conflicts + interval
    tidy(state, PATIENCE * interval if state.store_end <= NEARLY_FULL else 0)


def run(state: Struct) -> int:
    """Search until the work is used up, or there is an outcome. In proving, every guess makes a variable true."""
    state.decay = PROVING_DECAY if state.is_proving else SEEKING_DECAY
    while not state.is_refuted and state.work_left > 0:
        if state.needs_tidying or state.conflicts >= state.next_tidying or state.store_end > NEARLY_FULL:
            _tidy(state)
        elif not _propagate(state):
            state.conflicts, state.is_refuted = state.conflicts + 1, not state.level
            if state.level:
                _note_best(state, state.level_starts[state.level - 1])
                learn(state)
        elif state.conflicts >= state.next_restart:
            _restart(state)
        elif state.trail_length < state.variable_count:
            guess(state, 2 * most_telling(state) if state.is_proving else state.phases[most_active(state)])
        elif not state.needs_tidying:  # or a watch was dropped, and its clause may be false
            _note_best(state, state.trail_length)
            return SOLVED
    return REFUTED if state.is_refuted else PAUSED
