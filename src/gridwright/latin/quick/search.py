"""Pruning, and guesses in the cells that have failed most."""

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import GAVE_UP
from gridwright.core.values import Grid
from gridwright.kernels.bits import WORD, as_sets, lowest, popcount
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Struct, inline, kernel, subroutine
from gridwright.kernels.structs import Boxed
from gridwright.latin.clues import LONGEST_CLUE, MOST_CLUES
from gridwright.latin.quick.fillings import add_clues
from gridwright.latin.quick.pruning import settle
from gridwright.latin.quick.state import SWITCHED_ON, WAITING, begin, every_number, narrow

MOST_GUESSES = 20_000  # in about 30 ms
NO_CELL = -1


@kernel
def solve(boxed: Boxed, clues: Grid, givens: Grid, seed: np.uint64, found: Grid) -> int:
    """The count of solutions, or GAVE_UP. It stops when `found`, which has a row for each, is full."""
    state, size = boxed[0], len(givens)
    begin(state, size)
    if not add_clues(state, clues):
        return GAVE_UP
    state.most_blanks, state.looks_across, state.guesses_left = LONGEST_CLUE, state.clue_count > 0, MOST_GUESSES
    state.seed = seed
    _start(state)
    for cell in range(size * size):
        number = givens[cell // size, cell % size]
        if number:
            narrow(state, cell, 1 << number - 1)
    for clue in range(state.clue_count):
        _switch_on(state, clue)
    return _count_solutions(state, found)


@kernel
def replace_clues(boxed: Boxed, kept: int, clues: Grid) -> bool:
    """Keep the first so many clues, and add these. False if there is no room."""
    state = boxed[0]
    for clue in range(kept, state.clue_count):
        for place in range(state.length[clue]):
            state.clues_at[state.cells[clue, place], clue // WORD] &= ~(np.uint64(1) << np.uint64(clue % WORD))
    state.clue_count = kept
    return add_clues(state, clues)


@kernel
def solves(
    boxed: Boxed, shown: NDArray[np.bool_], most_blanks: int, looks_across: bool, guesses: int, found: Grid
) -> bool:
    """Whether such a player proves `solution` unique. `shown` has a flag for each cell, and then for each clue."""
    state = boxed[0]
    state.most_blanks, state.looks_across, state.guesses_left = most_blanks, looks_across, guesses
    _start(state)
    for cell in range(state.size**2):
        if shown[cell]:
            narrow(state, cell, 1 << state.solution[cell] - 1)
    for clue in range(state.clue_count):
        if shown[state.size**2 + clue]:
            _switch_on(state, clue)
    return _count_solutions(state, found) == 1


@inline
def _start(state: Struct) -> None:
    state.waiting_units = 0
    for word in range(MOST_CLUES // WORD):
        state.sets[SWITCHED_ON, word] = state.sets[WAITING, word] = 0
    for cell in range(state.size**2):
        state.candidates[cell], state.failures[cell] = every_number(state), 1


@inline
def _switch_on(state: Struct, clue: int) -> None:
    state.fitting[clue] = state.first[clue + 1] - state.first[clue]
    state.sets[SWITCHED_ON, clue // WORD] |= np.uint64(1) << np.uint64(clue % WORD)
    state.sets[WAITING, clue // WORD] = state.sets[SWITCHED_ON, clue // WORD]


@subroutine
def _count_solutions(state: Struct, found: Grid) -> int:
    count = depth = 0
    while True:
        if settle(state):
            cell = _cell_to_guess(state)
            if cell != NO_CELL:
                if not state.guesses_left:
                    return GAVE_UP
                _guess(state, depth, cell)
                depth += 1
                continue
            for each in range(state.size**2):
                found[count, each] = lowest(state.candidates[each]) + 1
            count += 1
        if not depth or count == len(found):
            return count
        depth -= 1
        _retract(state, depth)


@inline
def _cell_to_guess(state: Struct) -> int:
    best, best_choices, best_failures = NO_CELL, 1, 0
    for cell in range(state.size**2):
        choices, failures = popcount(state.candidates[cell]), state.failures[cell]
        if choices > 1 and failures * best_choices > best_failures * choices:
            best, best_choices, best_failures = cell, choices, failures
    return best


@inline
def _guess(state: Struct, depth: int, cell: int) -> None:
    for each in range(state.size**2):
        state.saved_candidates[depth, each] = state.candidates[each]
    for clue in range(state.clue_count):
        state.saved_fitting[depth, clue] = state.fitting[clue]
    number = 1 << random_member(state, state.candidates[cell])
    state.guessed_cell[depth], state.guessed_number[depth] = cell, number
    state.guesses_left -= 1
    narrow(state, cell, number)


@inline
def _retract(state: Struct, depth: int) -> None:
    for each in range(state.size**2):
        state.candidates[each] = state.saved_candidates[depth, each]
    for clue in range(state.clue_count):
        state.fitting[clue] = state.saved_fitting[depth, clue]
    state.waiting_units = 0
    as_sets(state.sets)[WAITING] &= 0
    cell = state.guessed_cell[depth]
    narrow(state, cell, state.candidates[cell] & ~state.guessed_number[depth])
