"""What follows from a deadly pattern: one that would give the puzzle two solutions, but for its guardians.

The guardians are the cells with extra candidates, and one of those must be true.
"""

from gridwright.kernels.bits import Bits, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.matrix import add_column, labels_picked, new_matrix, next_subset, require_rows
from gridwright.logic.compiled.notes import ACCENT, COVER, HELPER, PATTERN, involve, mark
from gridwright.logic.compiled.position import cell_set, numbers_in, union
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.subsets import FEWEST_MARKS, eliminate_around


@subroutine
def extras_of(state: Struct, guardians: Bits) -> Bits:
    return union(state.extras, guardians)


@subroutine
def note_deadly_pattern(state: Struct, cells: Bits, group: int) -> None:
    for cell in members(cells):
        mark(state, PATTERN, cell_set(state, cell), ~state.extras[cell])
        mark(state, ACCENT, cell_set(state, cell), state.extras[cell])
    if group != NONE:
        involve(state, COVER, group)


@subroutine
def eliminate_by_naked_subset(state: Struct, group: int, guardians: Bits, size: int, certain: Bits) -> bool:
    """The guardians act as one cell that holds their extras, and make a naked subset with others in their group.

    The subset's numbers must be complete even if the guardians bring only those that are `certain`.
    """
    others = state.cells_of[group] & state.empty & ~guardians
    new_matrix(state, size - 1, size)
    require_rows(state, extras_of(state, guardians))
    for cell in members(others):
        add_column(state, cell, state.candidates[cell], FEWEST_MARKS)
    while next_subset(state):
        cells = labels_picked(state, others & 0)
        numbers = numbers_in(state, cells) | certain
        if popcount(numbers) == size and eliminate_around(state, group, guardians | cells, numbers):
            mark(state, HELPER, cells, numbers)
            return True
    return False
