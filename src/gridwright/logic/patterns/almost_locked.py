"""Techniques on almost locked sets: cells of one group that have only a few more numbers than cells."""

from gridwright.kernels.bits import Bits, popcount, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.matrix import add_column, labels_picked, new_matrix, next_subset
from gridwright.logic.compiled.notes import (
    ACCENT,
    BASE,
    HELPER,
    PATTERN,
    could_win,
    eliminate,
    eliminate_number,
    involve,
    mark,
    offer,
)
from gridwright.logic.compiled.position import cell_set, full_groups, number_set, numbers_in, seeing_all
from gridwright.logic.compiled.state import MAX_SETS, PARTIAL
from gridwright.logic.compiled.subsets import FEWEST_MARKS
from gridwright.logic.patterns.forms import DOUBLY_LINKED, SINGLY_LINKED

SMALL_GRID = 9  # numbers
LARGEST_SET_IN_LARGE_GRID = 4  # cells


@subroutine
def _list_sets(state: Struct, spare: int) -> int:
    """List the sets that have from one to `spare` more numbers than cells, and return how many."""
    count = 0
    largest = state.size if state.number_count <= SMALL_GRID else LARGEST_SET_IN_LARGE_GRID
    for group in full_groups(state):
        state.first_set[group] = count
        empty = state.cells_of[group] & state.empty
        for size in range(1, min(largest + 1, popcount(empty))):
            new_matrix(state, size, size + spare)
            for cell in members(empty):
                add_column(state, cell, state.candidates[cell], FEWEST_MARKS)
            while count < MAX_SETS and next_subset(state):
                cells = state.set_cells[count] = labels_picked(state, empty & 0)
                numbers = state.set_numbers[count] = numbers_in(state, cells)
                count += popcount(numbers) > size
    state.first_set[state.first_group[PARTIAL]] = count
    return count


@subroutine
def _seeing(state: Struct, index: int, number: int) -> Bits:
    """The places of the number that see all its places in the set."""
    return state.set_seen[index, popcount(state.set_numbers[index] & number_set(state, number) - 1)]


@subroutine
def _eliminate_by_links(state: Struct, one: int, other: int, links: Bits) -> bool:
    """Only one of the sets can hold a link. With one link some set is locked; with two, both are."""
    any_lost, both = False, state.set_numbers[one] & state.set_numbers[other]
    for number in members(links if without_lowest(links) else both ^ links):
        any_lost |= eliminate_number(state, _seeing(state, one, number) & _seeing(state, other, number), number)
    if without_lowest(links):
        for number in members((state.set_numbers[one] | state.set_numbers[other]) & ~links):
            victims = state.empty & 0
            for index in (one, other):
                if state.set_numbers[index] & number_set(state, number):
                    victims |= _seeing(state, index, number)
            any_lost |= eliminate_number(state, victims, number)
    return any_lost


@subroutine
def _offer_linked_sets(state: Struct, one: int, other: int) -> bool:
    cells, links = state.set_cells[one] | state.set_cells[other], 0
    if not could_win(state, state.rating, popcount(cells)):
        return False
    for number in members(state.set_numbers[one] & state.set_numbers[other]):
        if not state.set_cells[other] & state.places[number] & ~_seeing(state, one, number):
            links |= number_set(state, number)
    if not links or not _eliminate_by_links(state, one, other, links):
        return False
    mark(state, PATTERN, state.set_cells[one], state.set_numbers[one])
    mark(state, ACCENT, state.set_cells[other], state.set_numbers[other])
    mark(state, HELPER, cells, links)
    return offer(state, DOUBLY_LINKED if without_lowest(links) else SINGLY_LINKED, state.rating, popcount(cells))


def als_xz(state: Struct) -> bool:
    count = _list_sets(state, 1)
    for one in range(count):
        cells, numbers = state.set_cells[one], state.set_numbers[one]
        for rank, number in enumerate(members(numbers)):
            state.set_seen[one, rank] = seeing_all(state, cells & state.places[number]) & state.places[number]
        for other in range(one):
            apart = without_lowest(numbers & state.set_numbers[other]) and not cells & state.set_cells[other]
            if apart and _offer_linked_sets(state, other, one):
                return True
    return False


@subroutine
def _offer_sue_de_coq(state: Struct, box: int, line: int, core: Bits, in_box: int, in_line: int) -> bool:
    """The cells need every number that they have, and a number that both sides have they need twice."""
    numbers, box_numbers, line_numbers = numbers_in(state, core), state.set_numbers[in_box], state.set_numbers[in_line]
    box_cells, line_cells = state.set_cells[in_box], state.set_cells[in_line]
    count = popcount(core | box_cells | line_cells)
    supply = popcount(numbers | box_numbers | line_numbers) + popcount(box_numbers & line_numbers)
    if supply != count or box_cells & line_cells or numbers & box_numbers & line_numbers:
        return False
    box_lost, line_lost = box_numbers | numbers & ~line_numbers, line_numbers | numbers & ~box_numbers
    box_rest, line_rest = state.cells_of[box] & ~core & ~box_cells, state.cells_of[line] & ~core & ~line_cells
    any_lost = eliminate(state, box_rest & line_rest, box_lost | line_lost)
    any_lost |= eliminate(state, box_rest & ~line_rest, box_lost) | eliminate(state, line_rest & ~box_rest, line_lost)
    if not any_lost:
        return False
    mark(state, PATTERN, core, numbers)
    mark(state, ACCENT, box_cells, box_numbers)
    mark(state, HELPER, line_cells, line_numbers)
    involve(state, BASE, box)
    involve(state, BASE, line)
    return offer(state, 0, state.rating, count)


@subroutine
def _helps(state: Struct, index: int, core: Bits, numbers: Bits) -> bool:
    """Whether the set lies outside the core, and must take some of its numbers."""
    cells = state.set_cells[index]
    return not cells & core and popcount(state.set_numbers[index] & ~numbers) < popcount(cells)


@subroutine
def _search_core(state: Struct, box: int, line: int, core: Bits) -> bool:
    numbers = numbers_in(state, core)
    if popcount(core) < 2 or popcount(numbers) < popcount(core) + 2:
        return False
    for in_box in range(state.first_set[box], state.first_set[box + 1]):
        if not _helps(state, in_box, core, numbers):
            continue
        for in_line in range(state.first_set[line], state.first_set[line + 1]):
            if numbers & state.set_numbers[in_box] & state.set_numbers[in_line]:
                continue
            if _helps(state, in_line, core, numbers) and _offer_sue_de_coq(state, box, line, core, in_box, in_line):
                return True
    return False


def sue_de_coq(state: Struct) -> bool:
    """The core is the empty cells that a box shares with a line, or all of them but one."""
    _list_sets(state, 2)
    for overlap in range(state.first_claiming):
        box, line = state.overlaps[overlap, 0], state.overlaps[overlap, 1]
        if state.kind[line] == PARTIAL:
            continue
        shared = state.cells_of[box] & state.cells_of[line] & state.empty
        if _search_core(state, box, line, shared):
            return True
        for cell in members(shared):
            if _search_core(state, box, line, shared ^ cell_set(state, cell)):
                return True
    return False
