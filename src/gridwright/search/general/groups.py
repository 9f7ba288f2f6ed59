"""Pruning by groups. Each function returns False on a contradiction."""

import numpy as np

from gridwright.kernels.bits import WORD, Bits, as_sets, lowest, popcount, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.members import members
from gridwright.search.general.candidates import keep, nothing, only, span

SMALL_GROUP = 9  # cells; it meets another in three at most, as a rule, and a larger one in five


@inline
def clear_peers(state: Struct, cell: Int) -> bool:
    """A solved cell's number leaves every cell that it sees."""
    candidates = as_sets(state.candidates)
    taken = candidates[cell]
    for word in range(state.cell_words):
        holders = np.uint64(0)  # gathered first, since a branch for each peer would often be mispredicted
        for bit in members(state.sees[np.uint64(cell * state.cell_words + word)]):
            holders |= np.uint64(bool(candidates[np.uint64(word * WORD + bit)] & taken)) << np.uint64(bit)
        for bit in members(holders):
            if not keep(state, np.uint32(word * WORD + bit), ~taken):
                return False
    return True


@inline
def prune_group(state: Struct, group: Int) -> bool:
    """Hidden singles, when the group needs every number that it has left."""
    candidates = as_sets(state.candidates)
    solved = once = twice = nothing(state)
    for index in span(state, group):
        here = candidates[state.members[index]]
        solved |= nothing(state) if without_lowest(here) else here
        twice, once = twice | once & here, once | here
    spare, hidden = popcount(once) - len(span(state, group)), once & ~twice & ~solved
    if spare or not hidden:
        return bool(spare >= 0)
    for index in span(state, group):
        forced = candidates[state.members[index]] & hidden
        if bool(forced) and (bool(without_lowest(forced)) or not keep(state, state.members[index], forced)):
            return False
    return True


@inline
def scarce_in_group(state: Struct, group: Int) -> Bits:
    """The numbers that the group needs, and has so few places for that one cell might see them all."""
    once = twice = thrice = four = five = six = nothing(state)
    for index in span(state, group):
        here = as_sets(state.candidates)[state.members[index]]
        six, five, four = six | five & here, five | four & here, four | thrice & here
        thrice, twice, once = thrice | twice & here, twice | once & here, once | here
    size = len(span(state, group))
    return twice & ~(four if size <= SMALL_GROUP else six) if popcount(once) == size else nothing(state)


@subroutine
def lock(state: Struct, part: Int, needed: Bits) -> bool:
    """A number that the part needs goes in its only place there, or else leaves the cells that see all its places."""
    candidates = as_sets(state.candidates)
    while needed:
        number, needed, count = only(state, lowest(needed)), without_lowest(needed), 0
        for index in span(state, part):
            state.places[np.uint64(count)] = state.members[index]
            count += bool(candidates[state.members[index]] & number)
        state.work_left -= len(span(state, part))
        if count <= 1:
            if not count or not keep(state, state.places[0], number):
                return False
            continue
        for word in range(state.cell_words):
            onlookers = ~np.uint64(0)
            for place in range(count):
                onlookers &= state.sees[np.uint64(state.places[place] * state.cell_words + word)]
            for bit in members(onlookers):
                cell = np.uint32(word * WORD + bit)
                if candidates[cell] & number and not keep(state, cell, ~number):
                    return False
    return True
