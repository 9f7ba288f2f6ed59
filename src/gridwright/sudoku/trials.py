"""The trial-and-error depth of a classic 9×9 Sudoku.

Depth 0 is singles alone. Each further depth may also assume a candidate, and remove it if the depth below then ends in
a contradiction. The order of the trials makes no difference to the outcome.
"""

import functools
from typing import Any

import numpy as np
from numba import int8, int16, int64, uint16
from numpy.typing import NDArray

from gridwright.kernels.bits import lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.packed import Packed
from gridwright.kernels.pool import once_per_thread
from gridwright.kernels.shared import Field, SharedStruct, view_as
from gridwright.kernels.vectors import LANES
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.sudoku.chains.geometry import CELLS, CHOICE_OF, CHOICES, KINDS, NAME_AT, NAMES, POSITION_OF, SIDE

DEEPEST = 3  # no Sudoku is known to need more
EVERY_OPTION = (1 << SIDE) - 1
BROKEN, STUCK, SOLVED = range(3)
_VECTORS = CHOICES // LANES + 1
_vectors = view_as(Packed(16, LANES))

_LAYOUT = SharedStruct(
    "Trials",
    {
        **dict.fromkeys(["choice_of", "position_of"], Field(int16, (NAMES, KINDS))),
        "name_at": Field(int16, (CHOICES, SIDE)),
        "left": Field(uint16, (DEEPEST, _VECTORS * LANES)),  # each choice's options, under 0, 1 and 2 assumptions
        "singles": Field(int16, (CHOICES + 1,)),  # the choices that have just come down to one option
        "answer": Field(uint16, (CELLS,)),  # each cell's number as a mask, once a trial has come upon the solution
        **dict.fromkeys(["single_count", "grid_count"], Field(int64)),
        "marks": Field(uint16, (GRIDS_AT_ONCE, CELLS)),
        "depths": Field(int8, (GRIDS_AT_ONCE,)),
    },
    is_lean=False,  # its short loops have to be unrolled
)


@inline
def _remove(state: Struct, left: Any, name: int) -> bool:
    """False if that leaves a choice with no option."""
    is_sound, count = True, state.single_count
    for kind in range(KINDS):
        choice = state.singles[count] = state.choice_of[name, kind]
        rest = left[choice] = left[choice] & ~(1 << state.position_of[name, kind])
        count += popcount(rest) == 1
        is_sound &= rest != 0
    state.single_count = count
    return is_sound


@subroutine
def _restrict(state: Struct, level: int, cell: int, numbers: int) -> bool:
    """Leave the cell only these numbers, and take the singles that follow. False on a contradiction."""
    left, state.single_count = state.left[level], 0
    for number in members(left[cell] & ~numbers):
        if not _remove(state, left, SIDE * cell + number):
            return False
    while state.single_count:
        state.single_count -= 1
        single = state.singles[state.single_count]
        true = state.name_at[single, lowest(left[single])]
        for kind in range(KINDS):
            choice = state.choice_of[true, kind]
            for position in members(left[choice] & ~(1 << state.position_of[true, kind])):
                if not _remove(state, left, state.name_at[choice, position]):
                    return False
    return True


@subroutine
def _is_solved(state: Struct, level: int) -> bool:
    for cell in range(CELLS):
        if without_lowest(state.left[level, cell]):
            return False
    for cell in range(CELLS):
        state.answer[cell] = state.left[level, cell]
    return True


@subroutine
def _assume(state: Struct, level: int, cell: int, number: int) -> bool:
    """Make the next level from this one. False on a contradiction."""
    for index in range(_VECTORS):
        _vectors(state.left[level + 1])[index] = _vectors(state.left[level])[index]
    return _restrict(state, level + 1, cell, 1 << number)


@subroutine
def _fails_by_singles(state: Struct, level: int, cell: int, number: int) -> bool:
    return not _assume(state, level, cell, number)


def _trials(fails: Any) -> Any:
    @subroutine
    def try_candidates(state: Struct, level: int) -> int:
        """Cells with few candidates go first, since they soonest give a single."""
        most, left = 2, state.left[level]
        while not _is_solved(state, level):
            if most > SIDE:
                return STUCK
            removed = False
            for cell in range(CELLS):
                for number in members(left[cell] if popcount(left[cell]) == most else 0):
                    is_open = left[cell] >> number & 1 and without_lowest(left[cell])
                    if is_open and (level or state.answer[cell] != 1 << number) and fails(state, level, cell, number):
                        removed = True
                        if not _restrict(state, level, cell, ~(1 << number)):
                            return BROKEN
            most = 2 if removed else most + 1
        return SOLVED

    return try_candidates


_try_with_singles = _trials(_fails_by_singles)


@subroutine
def _fails_by_trials(state: Struct, level: int, cell: int, number: int) -> bool:
    return not _assume(state, level, cell, number) or _try_with_singles(state, level + 1) == BROKEN


_try_with_trials = _trials(_fails_by_trials)


def _find_depths(state: Struct) -> int:
    for grid in range(state.grid_count):
        for choice in range(CHOICES):
            state.left[0, choice] = EVERY_OPTION
        for cell in range(CELLS):
            state.answer[cell] = 0
            _restrict(state, 0, cell, state.marks[grid, cell])
        if _is_solved(state, 0):
            state.depths[grid] = 0
        elif _try_with_singles(state, 0) == SOLVED:
            state.depths[grid] = 1
        else:
            state.depths[grid] = 2 if _try_with_trials(state, 0) == SOLVED else DEEPEST
    return 0


@once_per_thread
def _workspace() -> tuple[Any, int, dict[str, Any]]:
    address, fields = _LAYOUT.allocate()
    fields["choice_of"][:], fields["position_of"][:], fields["name_at"][:] = CHOICE_OF, POSITION_OF, NAME_AT
    return entry_point(), address, fields


@functools.cache
def entry_point() -> Any:
    return _LAYOUT.entry_point(_find_depths)


def trial_depths(givens: NDArray[Any], candidates: Any = EVERY_OPTION) -> NDArray[np.int8]:
    """For up to GRIDS_AT_ONCE flat grids with one solution. `candidates` has a mask for each empty cell."""
    marks = np.where(givens, 1 << givens.astype(np.int64) >> 1, candidates)
    find_depths, address, fields = _workspace()
    fields["marks"][: len(marks)], fields["grid_count"][()] = marks, len(marks)
    find_depths(address)
    return np.array(fields["depths"][: len(marks)])
