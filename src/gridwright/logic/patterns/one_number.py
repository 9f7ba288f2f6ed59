"""Patterns on one number, built from groups that have just two places for it."""

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import (
    ACCENT,
    BASE,
    COVER,
    PATTERN,
    eliminate_number,
    involve,
    mark,
    offer,
    report,
    strong_link,
)
from gridwright.logic.compiled.position import cell_set, full_groups, groups_of_kind, number_set, seeing_any
from gridwright.logic.compiled.state import BOX, COLUMN, NONE, OTHER, ROW
from gridwright.logic.patterns.forms import TRAP, WRAP
from gridwright.logic.technique import OTHER_FORM


@subroutine
def _two_places(state: Struct, number: int, group: int) -> Bits:
    """The number's places in the group, if there are exactly two."""
    places = state.places[number] & state.cells_of[group]
    return places if popcount(places) == 2 else places & 0


@subroutine
def _other_end(state: Struct, ends: Bits, cell: int) -> int:
    return int(lowest(ends ^ cell_set(state, cell)))


@subroutine
def _report_joined_lines(state: Struct, number: int, one: int, other: int, joint_kind: int) -> bool:
    ends, other_ends = _two_places(state, number, one), _two_places(state, number, other)
    for near in members(ends if not ends & other_ends else ends & 0):
        joint = state.group_at[joint_kind, near]
        for far in members(other_ends & state.cells_of[joint] if joint != NONE else ends & 0):
            first, last = _other_end(state, ends, near), _other_end(state, other_ends, far)
            if eliminate_number(state, state.peers[first] & state.peers[last] & ~(ends | other_ends), number):
                strong_link(state, first, near, number, one, 0)
                strong_link(state, far, last, number, other, 2)
                involve(state, BASE, one)
                involve(state, BASE, other)
                involve(state, COVER, joint)
                if report(state):
                    return True
    return False


def joined_lines(state: Struct) -> bool:
    """A skyscraper is two parallel lines joined by a third. The other form, a kite, is a column and a row in a box."""
    kite = state.options & OTHER_FORM != 0
    for number in range(state.number_count):
        for one in range(state.first_group[COLUMN], state.first_group[OTHER]):
            for other in range(one + 1, state.first_group[OTHER] if _two_places(state, number, one) else 0):
                joint_kind = BOX if kite else ROW + COLUMN - state.kind[one]
                crossing = state.kind[one] != state.kind[other]
                if crossing == kite and _report_joined_lines(state, number, one, other, joint_kind):
                    return True
    return False


@subroutine
def _report_rectangles(state: Struct, number: int, box: int, near: int, far: int) -> bool:
    """The box has the number in one of two crossing lines, and a link from the near line points at the far one."""
    for cell in members(state.places[number] & state.cells_of[near] & ~state.cells_of[box]):
        line = state.group_at[state.kind[far], cell]
        ends = _two_places(state, number, line)
        if not ends or ends & state.cells_of[box]:
            continue
        end = _other_end(state, ends, cell)
        victim = state.cells_of[state.group_at[state.kind[near], end]] & state.cells_of[far]
        if eliminate_number(state, victim & ~state.cells_of[box] & ~ends, number):
            mark(state, PATTERN, state.cells_of[box], number_set(state, number))
            strong_link(state, end, cell, number, line, 0)
            involve(state, BASE, box)
            involve(state, COVER, near)
            involve(state, COVER, far)
            if report(state):
                return True
    return False


@subroutine
def _search_box(state: Struct, number: int, box: int) -> bool:
    places = state.places[number] & state.cells_of[box]
    for corner in members(state.cells_of[box] if places else places):
        row, column = state.group_at[ROW, corner], state.group_at[COLUMN, corner]
        off_row, off_column = places & ~state.cells_of[row], places & ~state.cells_of[column]
        if not off_row or not off_column or off_row & off_column:
            continue
        if _report_rectangles(state, number, box, row, column) or _report_rectangles(state, number, box, column, row):
            return True
    return False


def empty_rectangle(state: Struct) -> bool:
    for number in range(state.number_count):
        for box in groups_of_kind(state, BOX):
            if _search_box(state, number, box):
                return True
    return False


@subroutine
def _colour_from(state: Struct, number: int, start: int) -> tuple[Bits, Bits]:
    """The cells that are linked to the start by an even and by an odd number of links."""
    even, odd, grown = cell_set(state, start), state.empty & 0, True
    while grown:
        before = even | odd
        for group in full_groups(state):
            ends = _two_places(state, number, group)
            fresh = ends & ~(even | odd)
            even, odd = even | fresh if ends & odd else even, odd | fresh if ends & even else odd
        grown = even | odd != before
    return even, odd


@subroutine
def _report_colours(state: Struct, number: int, one: Bits, other: Bits, form: int) -> bool:
    mark(state, PATTERN, one, number_set(state, number))
    mark(state, ACCENT, other, number_set(state, number))
    for group in full_groups(state):
        ends = _two_places(state, number, group)
        if ends & one and ends & other:
            strong_link(state, lowest(ends & one), lowest(ends & other), number, group, 0)
    return offer(state, form, state.rating, 0)


@subroutine
def _search_colours(state: Struct, number: int, even: Bits, odd: Bits) -> bool:
    for one, other in ((even, odd), (odd, even)):
        if one & seeing_any(state, one):
            return eliminate_number(state, one, number) and _report_colours(state, number, one, other, WRAP)
    victims = seeing_any(state, even) & seeing_any(state, odd) & ~(even | odd)
    return eliminate_number(state, victims, number) and _report_colours(state, number, even, odd, TRAP)


def simple_colouring(state: Struct) -> bool:
    for number in range(state.number_count):
        left = state.places[number]
        while left:
            even, odd = _colour_from(state, number, lowest(left))
            left &= ~(even | odd)
            if popcount(even | odd) > 2 and _search_colours(state, number, even, odd):
                return True
    return False
