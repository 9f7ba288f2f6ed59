"""Unique rectangles and loops, and hidden rectangles."""

from gridwright.kernels.bits import Bits, highest, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.matrix import (
    add_column,
    labels_picked,
    new_matrix,
    next_subset,
    require_rows,
    rows_touched,
)
from gridwright.logic.compiled.notes import COVER, HELPER, could_win, eliminate, involve, mark, offer, report
from gridwright.logic.compiled.position import (
    cell_set,
    cells_with,
    groups_at,
    is_single,
    number_set,
    numbers_in,
    places_of,
    seeing_all,
)
from gridwright.logic.compiled.state import NONE
from gridwright.logic.patterns.forms import (
    EXTRAS_IN_SUBSET,
    HIDDEN_IN_SUBSET,
    LOCKED_GUARDIANS,
    ONE_EXTRA,
    ONE_GUARDIAN,
)
from gridwright.logic.patterns.guardians import eliminate_by_naked_subset, extras_of, note_deadly_pattern
from gridwright.logic.patterns.loops import next_loop, start_loops
from gridwright.logic.technique import EXPLAINER

_TENTHS = (45, 46, 47, 50)  # the rating of loops of 4, 6, 8 and more cells
LARGEST_SUBSET = 7


@subroutine
def _rating(state: Struct, added_tenths: int) -> float:
    return float(_TENTHS[min(state.loop_length // 2 - 2, len(_TENTHS) - 1)] + added_tenths) / 10


@subroutine
def _offer(state: Struct, form: int, group: int, added_tenths: int) -> bool:
    note_deadly_pattern(state, state.colours[0] | state.colours[1], group)
    return offer(state, form, _rating(state, added_tenths), EXTRAS_IN_SUBSET if form == HIDDEN_IN_SUBSET else form)


@subroutine
def _eliminate_by_hidden_subset(state: Struct, group: int, guardians: Bits, pair: Bits, size: int) -> bool:
    """At most one guardian holds a number of the pair, so together they count as one place."""
    others = state.cells_of[group] & state.empty & ~guardians
    new_matrix(state, size - 2, size - 1)
    require_rows(state, places_of(state, pair) & others)
    for number in members(numbers_in(state, others) & ~pair & ~extras_of(state, guardians)):
        add_column(state, number, state.places[number] & others, 1)
    while next_subset(state):
        cells, numbers = rows_touched(state), labels_picked(state, pair & 0) | pair
        if eliminate(state, cells, ~numbers):
            mark(state, HELPER, cells, numbers)
            return True
    return False


@subroutine
def _offer_subsets(state: Struct, guardians: Bits, pair: Bits, group: int) -> bool:
    extras, explainer = extras_of(state, guardians), state.options & EXPLAINER
    certain = state.extras[lowest(guardians)] & state.extras[highest(guardians)] if explainer else extras
    empty = popcount(state.cells_of[group] & state.empty)
    for size in range(popcount(extras), min(empty // 2 if explainer else empty - 2, LARGEST_SUBSET) + 1):
        if not could_win(state, _rating(state, size - 2), EXTRAS_IN_SUBSET):
            break
        naked = eliminate_by_naked_subset(state, group, guardians, size, certain)
        if naked and _offer(state, EXTRAS_IN_SUBSET, NONE, size - 1):
            return True
        hidden = empty > 2 * size and _eliminate_by_hidden_subset(state, group, guardians, pair, size)
        if hidden and _offer(state, HIDDEN_IN_SUBSET, group, size - 2):
            return True
    return False


@subroutine
def _confining_group(state: Struct, cells: Bits, number: int) -> int:
    """A group that holds both cells, and has no other place for the number."""
    for turn in groups_at(state, lowest(cells)):
        group = state.groups_of[lowest(cells), turn]
        if not cells & ~state.cells_of[group] and not state.places[number] & state.cells_of[group] & ~cells:
            return int(group)
    return NONE


@subroutine
def _offer_two_guardians(state: Struct, guardians: Bits, pair: Bits) -> bool:
    for turn in groups_at(state, lowest(guardians)):
        group = state.groups_of[lowest(guardians), turn]
        shared = not guardians & ~state.cells_of[group] and not is_single(extras_of(state, guardians))
        if shared and _offer_subsets(state, guardians, pair, group):
            return True
    for number in members(pair):
        group = _confining_group(state, guardians, number)
        if group != NONE and eliminate(state, guardians, pair ^ number_set(state, number)):
            return _offer(state, LOCKED_GUARDIANS, group, 0)
    return False


@subroutine
def _offer_loop(state: Struct, pair: Bits) -> bool:
    guardians = state.empty & 0
    for cell in members(state.colours[0] | state.colours[1]):
        if state.extras[cell]:
            guardians |= cell_set(state, cell)
    if is_single(guardians):
        return eliminate(state, guardians, pair) and _offer(state, ONE_GUARDIAN, NONE, 0)
    extras = extras_of(state, guardians)
    if (
        is_single(extras)
        and eliminate(state, seeing_all(state, guardians), extras)
        and _offer(state, ONE_EXTRA, NONE, 0)
    ):
        return True
    return popcount(guardians) == 2 and _offer_two_guardians(state, guardians, pair)


def unique_loop(state: Struct) -> bool:
    pair = state.candidates[state.start]
    if popcount(pair) != 2:
        return False
    start_loops(state, state.start)
    while next_loop(state):
        rating = _rating(state, 0)  # smaller loops than the technique's own belong to an easier one
        if rating >= state.rating and could_win(state, rating, ONE_GUARDIAN) and _offer_loop(state, pair):
            return True
    return False


@subroutine
def _report_hidden(state: Struct, pair: Bits, number: int) -> bool:
    """The number's places in both lines of the far corner lie on the rectangle."""
    corner = cell_set(state, state.loop[2])
    one = _confining_group(state, corner | cell_set(state, state.loop[1]), number)
    other = _confining_group(state, corner | cell_set(state, state.loop[3]), number)
    if one == NONE or other == NONE or not eliminate(state, corner, pair ^ number_set(state, number)):
        return False
    note_deadly_pattern(state, state.colours[0] | state.colours[1], one)
    involve(state, COVER, other)
    return report(state)


def hidden_rectangle(state: Struct) -> bool:
    for start in members(cells_with(state, 2)):
        start_loops(state, start)
        while next_loop(state):
            for number in members(state.candidates[start]):
                if _report_hidden(state, state.candidates[start], number):
                    return True
    return False
