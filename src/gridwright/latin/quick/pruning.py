"""Striking out candidates without guessing. False means a contradiction."""

import numpy as np

from gridwright.kernels.bits import as_sets, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.latin.quick.state import SLOT, SWITCHED_ON, WAITING, WHOLE_SLOT, every_number, narrow

LARGEST_SUBSET = 3


@subroutine
def settle(state: Struct) -> bool:
    """Until nothing more follows."""
    sets = as_sets(state.sets)
    while True:
        if state.waiting_units:
            unit = lowest(state.waiting_units)
            state.waiting_units = without_lowest(state.waiting_units)
            if not _place_singles(state, unit):
                return False
        elif sets[WAITING]:
            clue = lowest(sets[WAITING])
            sets[WAITING] = without_lowest(sets[WAITING])
            if not _fit(state, clue):
                return False
        elif not (state.looks_across and _look_across(state)):
            return True


@inline
def _place_singles(state: Struct, unit: int) -> bool:
    once = twice = taken = faults = 0
    for place in range(state.size):
        own = state.candidates[state.unit_cells[unit, place]]
        single = 0 if without_lowest(own) else own
        faults |= single & taken | (own == 0)
        once, twice, taken = once | own, twice | once & own, taken | single
    if faults or once != every_number(state):
        for place in range(state.size):
            state.failures[state.unit_cells[unit, place]] += 1
        return False
    for place in range(state.size if twice != once & ~taken else 0):
        cell = state.unit_cells[unit, place]
        own = state.candidates[cell]
        kept = own & ~twice if own & ~twice else own & ~taken
        if without_lowest(own) and kept != own:
            narrow(state, cell, kept & -kept if own & ~twice else kept)
    return True


@inline
def _fit(state: Struct, clue: int) -> bool:
    """Keep the numbers of the fillings that fit. With over `most_blanks` empty cells, only the filled ones count."""
    held = of_blanks = blanks = 0
    for place in range(state.length[clue]):
        own = state.candidates[state.cells[clue, place]]
        is_blank = without_lowest(own) != 0
        held, of_blanks = held | own << SLOT * place, of_blanks | WHOLE_SLOT * is_blank << SLOT * place
        blanks += is_blank
    barred, used, end = ~held if blanks <= state.most_blanks else ~(held | of_blanks), 0, np.uint64(state.first[clue])
    for index in range(end, end + state.fitting[clue]):
        filling = state.fillings[index]
        state.fillings[index], state.fillings[end] = state.fillings[end], filling
        fits = not filling & barred
        used, end = used | filling * fits, end + np.uint64(fits)
    state.fitting[clue] = end - state.first[clue]
    for place in range(state.length[clue] if held & ~used else 0):
        cell = state.cells[clue, place]
        state.failures[cell] += not used
        if state.candidates[cell] & ~used >> SLOT * place:
            narrow(state, cell, state.candidates[cell] & used >> SLOT * place)
    return used != 0


@inline
def _look_across(state: Struct) -> bool:
    """For numbers that a clue needs in some unit, and then for subsets. True if anything was struck out."""
    for clue in members(as_sets(state.sets)[SWITCHED_ON]):
        once = twice = 0
        for place in range(state.length[clue] if state.fitting[clue] > 1 else 0):
            units = state.units_at[state.cells[clue, place]]
            once, twice = once | units, twice | once & units
        for unit in members(twice):
            _strike_needed(state, clue, unit)
    for unit in range(0 if state.waiting_units else 2 * state.size):
        _strike_subsets(state, unit)
    return bool(state.waiting_units)


@inline
def _strike_needed(state: Struct, clue: int, unit: int) -> None:
    slots = inside = 0
    for place in range(state.length[clue]):
        cell = state.cells[clue, place]
        if state.units_at[cell] >> unit & 1:
            slots, inside = slots | WHOLE_SLOT << SLOT * place, inside | state.units_at[cell]
    needed, first = WHOLE_SLOT, np.uint64(state.first[clue])
    for index in range(first, first + state.fitting[clue]):
        numbers = state.fillings[index] & slots
        numbers |= numbers >> 4 * SLOT  # folding all the slots into the first
        numbers |= numbers >> 2 * SLOT
        needed &= numbers | numbers >> SLOT
        if not needed:
            return
    for place in range(state.size):
        cell = state.unit_cells[unit, place]
        if state.candidates[cell] & needed and state.units_at[cell] & ~inside:
            narrow(state, cell, state.candidates[cell] & ~needed)


@inline
def _strike_subsets(state: Struct, unit: int) -> None:
    """Only the naked subsets in which one cell has all the numbers."""
    for place in range(state.size):
        numbers, within = state.candidates[state.unit_cells[unit, place]], 0
        if not 1 < popcount(numbers) <= LARGEST_SUBSET:
            continue
        for other in range(state.size):
            within += not state.candidates[state.unit_cells[unit, other]] & ~numbers
        for other in range(state.size if within >= popcount(numbers) else 0):
            cell = state.unit_cells[unit, other]
            if state.candidates[cell] & numbers and state.candidates[cell] & ~numbers:
                narrow(state, cell, state.candidates[cell] & ~numbers)
