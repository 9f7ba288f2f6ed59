"""A position as candidates, choices and rivals. It has no singles: every open choice has two options or more."""

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.logic.technique import CELL_CHOICES
from gridwright.sudoku.chains.geometry import BOX, CELL, CELLS, CHOICES, COLUMN, KINDS, ROW, SIDE
from gridwright.sudoku.chains.sets import Set, nothing, only


def load(state: Struct) -> int:
    """Work out the rest from the cells' candidates, which stand first in `state.full`."""
    for choice in range(CELLS, CHOICES):
        state.full[choice] = 0
    for choice in range(CHOICES):
        state.options[choice] = nothing()
    count = 0
    for cell in range(CELLS):
        for number in members(state.full[cell]):
            name = state.name_of[count] = SIDE * cell + number
            state.id_of[name] = count
            for kind in range(KINDS):
                choice, position = state.choice_of_name[name, kind], state.position_of_name[name, kind]
                state.choices_of[count, kind], state.bits_of[count, kind] = choice, 1 << position
                state.option_at[choice, position] = count
                state.full[choice] |= 1 << position
                state.options[choice] |= only(count)
            count += 1
    state.count, state.has_rivals, state.open_count = count, False, 0
    for choice in range(CHOICES):
        state.open[state.open_count] = choice
        state.open_count += state.full[choice] != 0
    return 0


@subroutine
def list_rivals(state: Struct) -> None:
    """Each candidate's, in the order of its choices."""
    for candidate in range(0 if state.has_rivals else state.count):
        box, count = state.choices_of[candidate, BOX], 0
        for kind in range(KINDS):
            choice = state.choices_of[candidate, kind]
            for position in members(state.full[choice] ^ state.bits_of[candidate, kind]):
                rival = state.rivals[candidate, count] = state.option_at[choice, position]
                count += (kind <= BOX) | (state.choices_of[rival, BOX] != box)
        state.rival_counts[candidate] = count
    state.has_rivals = True


@inline
def first_kind(state: Struct) -> int:
    """Of the choices that the running family uses."""
    return CELL if state.rules & CELL_CHOICES else BOX


@inline
def option_count(state: Struct, choice: int) -> int:
    return int(popcount(state.full[choice]))


@inline
def cell_mates(state: Struct, candidate: int) -> Set:
    return state.options[state.choices_of[candidate, CELL]] ^ only(candidate)


@inline
def seen_from(state: Struct, candidate: int) -> Set:
    """The places of its number in its houses."""
    choices = state.choices_of[candidate]
    return state.options[choices[BOX]] | state.options[choices[ROW]] | state.options[choices[COLUMN]]


@subroutine
def options_in(state: Struct, choice: int, mask: int) -> Set:
    options = nothing()
    for position in members(mask):
        options |= only(state.option_at[choice, position])
    return options
