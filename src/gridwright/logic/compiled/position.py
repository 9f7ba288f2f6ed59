"""Questions about the position, and the two ways to change it."""

from typing import Any

from gridwright.kernels.bits import Bits, has_member, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.state import PARTIAL


@subroutine
def cell_set(state: Struct, cell: int) -> Bits:
    """The set of this one cell."""
    return (state.empty & 0 | 1) << cell


@subroutine
def number_set(state: Struct, number: int) -> Bits:
    return (state.candidates[0] & 0 | 1) << number


@inline
def has(bits: Bits, member: int) -> bool:
    return bool(has_member(bits, member))


@subroutine
def is_single(bits: Bits) -> bool:
    return bool(bits) and not without_lowest(bits)


@subroutine
def groups_of_kind(state: Struct, kind: int) -> range:
    return range(state.first_group[kind], state.first_group[kind + 1])


@subroutine
def full_groups(state: Struct) -> range:
    """The groups that hold every number."""
    return range(state.first_group[PARTIAL])


@inline
def union(sets: Any, chosen: Bits) -> Bits:
    """Of the chosen entries in a table of sets."""
    found = sets[0] & 0
    for index in members(chosen):
        found |= sets[index]
    return found


@subroutine
def numbers_in(state: Struct, cells: Bits) -> Bits:
    """The candidates of any of the cells."""
    return union(state.candidates, cells)


@subroutine
def places_of(state: Struct, numbers: Bits) -> Bits:
    """The cells that have any of the candidates."""
    return union(state.places, numbers)


@subroutine
def seeing_all(state: Struct, cells: Bits) -> Bits:
    """The empty cells that see every one of these."""
    seeing = state.empty
    for cell in members(cells):
        seeing &= state.peers[cell]
    return seeing


@subroutine
def cells_with(state: Struct, count: int) -> Bits:
    """The cells with exactly that many candidates."""
    cells = state.empty & 0
    for cell in members(state.empty):
        if popcount(state.candidates[cell]) == count:
            cells |= cell_set(state, cell)
    return cells


@subroutine
def seeing_any(state: Struct, cells: Bits) -> Bits:
    return union(state.peers, cells)


@subroutine
def groups_at(state: Struct, cell: int) -> range:
    """Where the cell's full groups stand in `state.groups_of[cell]`."""
    return range(state.group_count_of[cell])


@subroutine
def list_peers(state: Struct, cell: int, among: Bits, count: int) -> int:
    """Add to the first `count` of `state.listed` the cell's peers, box first, then row, then column."""
    left = among & state.peers[cell]
    for turn in range(state.group_count_of[cell] + 1):
        cells = left & state.cells_of[state.groups_of[cell, turn]] if turn < state.group_count_of[cell] else left
        left ^= cells
        for peer in members(cells):
            state.listed[count] = peer
            count += 1
    return count


@subroutine
def remove(state: Struct, cell: int, number: int) -> None:
    state.candidates[cell] &= ~number_set(state, number)
    state.places[number] &= ~cell_set(state, cell)


@subroutine
def fill(state: Struct, cell: int, number: int) -> None:
    for other in members(state.candidates[cell]):
        remove(state, cell, other)
    for peer in members(state.peers[cell] & state.places[number]):
        state.candidates[peer] &= ~number_set(state, number)
    state.places[number] &= ~state.peers[cell]
    state.allowed[number] &= ~state.peers[cell]
    state.empty &= ~cell_set(state, cell)
