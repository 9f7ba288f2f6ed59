"""Pruning by bags, which may hold each number as often as it has copies."""

from gridwright.kernels.bits import as_sets, lowest, without_lowest
from gridwright.kernels.jit import Struct
from gridwright.kernels.members import members
from gridwright.search.general.candidates import keep, nothing, only, span


def prune_bag(state: Struct) -> bool:
    """A used-up number leaves the open cells. If the bag needs all copies, one with just enough places takes them."""
    bag = state.part
    candidates = as_sets(state.candidates)
    for candidate in range(state.number_count):
        state.times_placed[candidate] = state.times_possible[candidate] = 0
    for index in span(state, bag):
        here = candidates[state.members[index]]
        state.times_placed[lowest(here)] += not without_lowest(here)
        for candidate in members(here):
            state.times_possible[candidate] += 1
    spare, used_up, scarce = -len(span(state, bag)), nothing(state), nothing(state)
    for candidate in range(state.number_count):
        copies = state.copies[candidate]
        placed, possible = state.times_placed[candidate], state.times_possible[candidate]
        if placed > copies:
            return False
        spare += min(copies, possible)
        used_up |= only(state, candidate) if placed == copies else nothing(state)
        scarce |= only(state, candidate) if possible <= copies else nothing(state)
    state.work_left -= state.number_count * len(span(state, bag)) // 4
    for index in span(state, bag):
        here = candidates[state.members[index]]
        kept = here & scarce if not spare and here & scarce else ~used_up
        if without_lowest(here) and not keep(state, state.members[index], kept):
            return False
    return spare >= 0
