"""Pruning by any sum, whose numbers may repeat and have weights. Each function returns False on a contradiction."""

import numpy as np

from gridwright.kernels.bits import WORD, as_sets, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.members import members
from gridwright.search.general.candidates import keep, largest, nothing, only, smallest, span
from gridwright.search.general.series import keep_within_reach, reach

MOST_OPEN = 4  # with more open cells, a sum can nearly always make every total within its bounds


def prune_sum(state: Struct) -> bool:
    """By bounds: each run must leave the others a sum that they can make."""
    part, count = state.part, 0
    over_least, under_most, open_count = slack(state, part)
    if over_least < 0 or under_most < 0 or not open_count:
        return over_least == under_most == 0
    state.work_left -= 4 * len(span(state, part))
    for index in span(state, part):
        state.open_cells[np.uint64(count)], count = state.members[index], count + 1
        if state.ends_run[index]:
            factor, place = state.factors[index], index - state.first_member[part]
            rise, fall = (over_least, under_most) if factor > 0 else (under_most, over_least)
            if abs(factor) > 1:
                rise, fall = rise // abs(factor), fall // abs(factor)
            least, most = state.run_most[place] - fall, state.run_least[place] + rise
            if factor and not keep_within_reach(state, count, least, most):
                return False
            count = 0
    return not 1 < open_count <= MOST_OPEN or _keep_reachable(state, part)


@subroutine
def slack(state: Struct, part: Int) -> tuple[int, int, int]:
    """How far the total is over the least and under the most that the runs can make; and the number of open cells."""
    over_least, under_most, count, open_count = state.values[part], -state.values[part], 0, 0
    for index in span(state, part):
        state.open_cells[np.uint64(count)], count = state.members[index], count + 1
        open_count += bool(without_lowest(as_sets(state.candidates)[state.members[index]]))
        if state.ends_run[index]:
            least, most, pool_least, pool_most, _, _ = reach(state, count)
            least, most, factor = max(least, pool_least), min(most, pool_most), state.factors[index]
            place, count = index - state.first_member[part], 0
            state.run_least[place], state.run_most[place] = least, most
            over_least -= min(factor * least, factor * most)
            under_most += max(factor * least, factor * most)
    return over_least, under_most, open_count


@inline
def _keep_reachable(state: Struct, part: Int) -> bool:
    """Keep the candidates with which the others can make the very total, if all partial totals fit in one word."""
    candidates, first, excess = as_sets(state.candidates), state.first_member[part], state.values[part]
    sums = np.uint64(1)  # bit s: the members so far can make s more than their least
    for index in span(state, part):
        here, factor = candidates[state.members[index]], state.factors[index]
        least = min(factor * smallest(state, here), factor * largest(state, here))
        state.amounts[index - first], state.reachable[index - first], excess = least, sums, excess - least
        if abs(factor) * (largest(state, here) - smallest(state, here)) >= WORD:
            return True
        before, sums = sums, np.uint64(0)
        for candidate in members(here):
            sums |= before << np.uint64(factor * state.numbers[candidate] - least)
    if not 0 <= excess < WORD:
        return bool(excess >= 0)
    wanted = np.uint64(1) << np.uint64(excess)
    for place in range(len(span(state, part)) - 1, -1, -1):
        cell, supported, after, wanted = state.members[first + place], nothing(state), wanted, np.uint64(0)
        for candidate in members(candidates[cell]):
            before = after >> np.uint64(state.factors[first + place] * state.numbers[candidate] - state.amounts[place])
            wanted |= before
            supported |= only(state, candidate) if before & state.reachable[place] else nothing(state)
        if not keep(state, cell, supported):
            return False
    return True
