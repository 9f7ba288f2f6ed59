"""Fish with fins: places in the base lines that the crossing lines do not cover."""

from gridwright.kernels.bits import Bits, popcount, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.matrix import labels_picked, next_subset, rows_touched
from gridwright.logic.compiled.notes import ACCENT, BASE, COVER, PATTERN, eliminate_number, mark, report
from gridwright.logic.compiled.position import cell_set, number_set, seeing_all
from gridwright.logic.compiled.state import COLUMN, ROW
from gridwright.logic.compiled.subsets import cells_of_lines, fish_matrix, involve_lines
from gridwright.logic.technique import OTHER_FORM

FIN_LINES = 2  # the most crossing lines that hold fins


@subroutine
def _is_sashimi(state: Struct, kind: int, bases: Bits, body: Bits) -> bool:
    """Without its fins, some base line would be left with a single."""
    for line in members(bases):
        if not without_lowest(body & state.cells_of[state.first_group[kind] + line]):
            return True
    return False


@subroutine
def _report_fish(state: Struct, number: int, kind: int, bases: Bits, covers: Bits) -> bool:
    places = state.places[number] & cells_of_lines(state, kind, bases)
    covered = cells_of_lines(state, ROW + COLUMN - kind, covers)
    body, fins = places & covered, places & ~covered
    victims = covered & ~places & state.places[number] & seeing_all(state, fins)
    if not victims or _is_sashimi(state, kind, bases, body) != (state.options & OTHER_FORM != 0):
        return False
    eliminate_number(state, victims, number)
    mark(state, PATTERN, body, number_set(state, number))
    mark(state, ACCENT, fins, number_set(state, number))
    involve_lines(state, BASE, kind, bases)
    involve_lines(state, COVER, ROW + COLUMN - kind, covers)
    return report(state)


@subroutine
def _choose_covers(state: Struct, number: int, kind: int) -> bool:
    bases, touched = labels_picked(state, state.empty & 0), rows_touched(state)
    for first in members(touched):
        for second in members(touched >> first << first):  # the same line twice is a single line of fins
            covers = touched & ~cell_set(state, first) & ~cell_set(state, second)
            if popcount(covers) == state.size and _report_fish(state, number, kind, bases, covers):
                return True
    return False


def finned_fish(state: Struct) -> bool:
    """The other form is the sashimi fish."""
    for number in range(state.number_count):
        for kind in (ROW, COLUMN):
            fish_matrix(state, number, kind, state.size + FIN_LINES)
            while next_subset(state):
                if _choose_covers(state, number, kind):
                    return True
    return False
