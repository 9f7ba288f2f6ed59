"""Pruning until nothing changes, and taking it back."""

import numpy as np

from gridwright.kernels.bits import as_sets
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline
from gridwright.kernels.parts import pointer_to
from gridwright.kernels.shared import call
from gridwright.search.general.candidates import has_many_numbers, keep, only, span
from gridwright.search.general.groups import clear_peers, lock, prune_group, scarce_in_group
from gridwright.search.general.model import GROUP

FORGETTING = 1.001  # each failure counts this much more than the one before
HEAVIEST = 1e100


@inline
def propagate(state: Struct) -> bool:
    """The cheapest pruning comes first. On a contradiction it blames the cells concerned, and returns False."""
    group = 0  # the next whose overlaps to look at
    while True:
        if state.solved_count:
            state.solved_count -= 1
            cell = state.solved[np.uint64(state.solved_count)]
            state.work_left -= 2 * state.number_count
            if clear_peers(state, cell):
                continue
            state.weights[cell] += 0.0 if has_many_numbers(state) else state.bump
            break
        if state.queue_head != state.queue_tail:
            part, group = state.queue[np.uint64(state.queue_head & state.queue_mask)], 0
            state.queue_head += 1
            state.queued[part] = False
            if _prune(state, part):
                continue
        else:
            while group < state.group_count and not state.changed[group] & state.overlapping[group]:
                group += 1
            if group == state.group_count:
                return True
            part, state.changed[group] = np.uint32(group), False
            if lock(state, part, scarce_in_group(state, part)):
                continue
        for index in span(state, part):
            state.weights[state.members[index]] += state.bump / len(span(state, part))
        break
    _fade_failures(state)
    _drop_pending(state)
    return False


@inline
def _prune(state: Struct, part: Int) -> bool:
    state.work_left -= len(span(state, part))
    if state.roles[part] == GROUP:
        return prune_group(state, part)
    state.part = part
    return bool(call(state.pruners[state.roles[part]], pointer_to(state)))


@inline
def _fade_failures(state: Struct) -> None:
    state.bump *= FORGETTING
    if state.bump > HEAVIEST:
        for cell in range(state.cell_count):
            state.weights[cell] = max(state.weights[cell] / HEAVIEST, 1 / HEAVIEST)
        state.bump /= HEAVIEST


@inline
def _drop_pending(state: Struct) -> None:
    for place in range(state.queue_head, state.queue_tail):
        state.queued[state.queue[place & state.queue_mask]] = False
    state.queue_head, state.solved_count = state.queue_tail, 0
    for group in range(state.group_count):
        state.changed[group] = False


@inline
def guess(state: Struct, cell: int, candidate: int) -> None:
    if not state.depth:
        state.root_tally = state.tally
        for other in range(state.cell_count):
            as_sets(state.root)[other] = as_sets(state.candidates)[other]
    state.guessed_cell[state.depth], state.guessed_candidate[state.depth] = cell, candidate
    state.trail_before[state.depth] = state.trail_length
    state.depth += 1
    keep(state, np.uint32(cell), only(state, candidate))


@inline
def return_to(state: Struct, depth: int) -> None:
    """Undo the guess at that depth, and all that followed."""
    for change in range(state.trail_length - 1, np.int64(state.trail_before[depth]) - 1, -1):
        index = np.uint64(change)
        as_sets(state.candidates)[state.trail_cells[index]] = as_sets(state.trail_candidates)[index]
    state.trail_length, state.depth = state.trail_before[depth], depth


@inline
def restart(state: Struct) -> None:
    """Undo every guess."""
    if state.depth:
        _drop_pending(state)
        return_to(state, 0)
        state.tally = state.root_tally
