"""Starting a search: from the parts that are switched on, work out which cells differ and what each change wakes."""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import WORD, as_sets, highest, popcount, without_lowest
from gridwright.kernels.jit import Int, Struct, kernel
from gridwright.kernels.light import inline
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import has_many_numbers, nothing, only, rank, sees, span
from gridwright.search.general.model import GROUP, NONE, OFF, RESTRICTION, SERIES, SUM

FIRST_BLAME = 4.0  # shared among a sum's or a relation's cells, so that the first guesses go there


@kernel
def start(boxed: Boxed, givens: NDArray[np.int64]) -> None:
    """The state before any pruning, for these flat givens. The weights and the seed stay as they are."""
    state = boxed[0]
    candidates = as_sets(state.candidates)
    state.part_count, state.cell_words = state.stated_count, (state.cell_count + WORD - 1) // WORD
    state.depth = state.trail_length = state.solved_count = state.failures_left = state.restarts = 0
    state.exhausted = state.tally = state.root_tally = 0
    state.restarting, state.suspect = True, NONE
    for word in range(state.cell_count * state.cell_words):
        state.sees[word] = 0
    for cell in range(state.cell_count):
        here = as_sets(state.start)[cell]
        candidates[cell] = here & only(state, rank(state, givens[cell])) if givens[cell] else here
    for part in range(state.part_count):
        role = state.roles[part] = state.stated_roles[part] if state.switched_on[part] else OFF
        if role == GROUP:
            _note_peers(state, part)
        elif role == RESTRICTION:
            for index in span(state, part):
                candidates[state.members[index]] &= as_sets(state.exits)[state.values[part]]
    for cell in range(state.cell_count):
        if state.is_block[cell]:
            candidates[cell] = nothing(state) | 1  # no part has it, so any one number will do
        state.exhausted |= not candidates[cell]
        state.solved[state.solved_count] = cell
        state.solved_count += not without_lowest(candidates[cell])


@inline
def _note_peers(state: Struct, group: Int) -> None:
    for word in range(state.cell_words):
        cells = np.uint64(0)
        for index in span(state, group):
            cells |= np.uint64(state.members[index] // WORD == word) << np.uint64(state.members[index] % WORD)
        for index in span(state, group):
            cell = state.members[index]
            itself = np.uint64(cell // WORD == word) << np.uint64(cell % WORD)
            state.sees[cell * state.cell_words + word] |= cells ^ itself


@kernel
def link(boxed: Boxed) -> int:
    """List each cell's watchers, and queue them all. Returns the set of roles that the parts have.

    This follows `start`, and any adding of parts.
    """
    state, roles = boxed[0], 0
    first_blame = 0.0 if has_many_numbers(state) else FIRST_BLAME
    for cell in range(state.cell_count + 1):
        state.first_watcher[cell] = 0
    state.queue_head = state.queue_tail = 0
    for part in range(state.part_count):
        role = state.roles[part]
        # Solved cells see to a small group, which seldom needs all the numbers that it has left.
        is_watched = (
            2 * len(span(state, part)) > state.number_count if role == GROUP else role != OFF and role != RESTRICTION
        )
        state.queued[part] = state.changed[part] = is_watched
        state.overlapping[part] = is_watched and role == GROUP and _is_overlapping(state, part)
        if role in (SUM, SERIES):
            sort_into_runs(state, part)
        if is_watched:
            roles |= 1 << state.roles[part]
            state.queue[state.queue_tail] = part
            state.queue_tail += 1
            for index in span(state, part):
                state.first_watcher[state.members[index]] += 1
                state.weights[state.members[index]] += (role != GROUP) * first_blame / len(span(state, part))
    for cell in range(state.cell_count):
        state.first_watcher[cell + 1] += state.first_watcher[cell]
    state.queue_mask = (2 << highest(state.queue_tail | 1)) - 1
    for place in range(state.queue_tail - 1, -1, -1):
        for index in span(state, state.queue[place]):
            state.first_watcher[state.members[index]] -= 1
            state.watchers[state.first_watcher[state.members[index]]] = state.queue[place]
    return roles


@inline
def _is_overlapping(state: Struct, group: Int) -> bool:
    """Judging by the cells that are listed next to each other."""
    for index in range(state.first_member[group] + 1, state.first_member[group + 1]):
        cell, other, common = state.members[index - 1], state.members[index], 0
        for word in range(state.cell_words):
            common += popcount(state.sees[cell * state.cell_words + word] & state.sees[other * state.cell_words + word])
        if common > len(span(state, group)) - 2:
            return True
    return False


@inline
def sort_into_runs(state: Struct, part: Int) -> None:
    """Greedily. A sum that is one run with no weights becomes a series."""
    cells, factors = state.members, state.factors
    first, end = np.int64(state.first_member[part]), np.int64(state.first_member[part + 1])
    run_start = first
    while run_start < end:
        run_end = run_start + 1
        for other in range(run_end, end):
            joins = factors[other] == factors[run_start]
            for index in range(run_start, run_end):
                joins = joins and sees(state, cells[index], cells[other])
            if joins:
                cells[run_end], cells[other] = cells[other], cells[run_end]
                factors[run_end], factors[other] = factors[other], factors[run_end]
                run_end += 1
        for index in range(run_start, run_end):
            state.ends_run[index] = index == run_end - 1
        if run_end - run_start == end - first and factors[first] == 1:
            state.roles[part] = SERIES
        run_start = run_end
