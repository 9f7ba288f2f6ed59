"""Simulated players, who fill in singles in the order in which they chance on them."""

import numpy as np

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.chance import scrambled
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.basics import HIDDEN_SINGLE, HIDDEN_SINGLE_IN_BOX, NAKED_SINGLE
from gridwright.logic.compiled.notes import offer, place
from gridwright.logic.compiled.position import cell_set, groups_at, is_single, remove
from gridwright.logic.compiled.state import BOX

PLAYERS = 8

# The kinds of single, easiest first.
IN_BOX, IN_LINE, NAKED = range(3)
RATINGS = HIDDEN_SINGLE_IN_BOX.rating, HIDDEN_SINGLE.rating, NAKED_SINGLE.rating

_HASH_BITS = 63


@subroutine
def _hashed(value: int) -> int:
    return int(scrambled(np.uint64(value)) >> np.uint64(1))


@subroutine
def _look_for_naked(state: Struct, cell: int) -> None:
    if is_single(state.candidates[cell]):
        state.singles[NAKED] |= cell_set(state, cell)
        state.answers[cell] = lowest(state.candidates[cell])


@subroutine
def _look_for_hidden(state: Struct, cell: int, number: int) -> None:
    """In the groups of this cell."""
    for turn in groups_at(state, cell):
        group = state.groups_of[cell, turn]
        places = state.places[number] & state.cells_of[group]
        if is_single(places):
            state.singles[IN_BOX if state.kind[group] == BOX else IN_LINE] |= places
            state.answers[lowest(places)] = number


@subroutine
def _look_everywhere(state: Struct) -> Bits:
    """The cells that have a single."""
    state.singles[IN_BOX] = state.singles[IN_LINE] = state.singles[NAKED] = state.empty & 0
    for cell in members(state.empty):
        _look_for_naked(state, cell)
        for number in members(state.candidates[cell]):
            _look_for_hidden(state, cell, number)
    return state.singles[IN_BOX] | state.singles[IN_LINE] | state.singles[NAKED]


@subroutine
def _enter(state: Struct, cell: int) -> None:
    """Fill in the cell's single. New ones can only be where a candidate was lost."""
    number = state.answers[cell]
    peers = state.peers[cell] & state.places[number]
    state.empty ^= cell_set(state, cell)
    state.places[number] ^= peers
    remove(state, cell, number)
    for other in members(state.candidates[cell]):
        remove(state, cell, other)
        _look_for_hidden(state, cell, other)
    for peer in members(peers):
        remove(state, peer, number)
        _look_for_naked(state, peer)
        _look_for_hidden(state, peer, number)


@subroutine
def _fingerprint(state: Struct, cell: int) -> int:
    """A hash of the cell's surroundings that stays the same when the grid is shuffled, transposed or renumbered."""
    total = 0
    for number in members(state.candidates[cell]):
        around = popcount(state.places[number])
        for turn in groups_at(state, cell):
            group = state.groups_of[cell, turn]
            cells = state.cells_of[group]
            counts = popcount(cells & state.empty) * state.cell_count + popcount(cells & state.places[number])
            around += _hashed(-counts if state.kind[group] == BOX else counts)
        total += _hashed(around)
    return total


@subroutine
def _any_of(state: Struct, cells: Bits, luck: int) -> int:
    """Chance goes by the fingerprints, not by the order of the cells, so equivalent puzzles are played alike."""
    best = chosen = -1
    for cell in members(cells):
        ticket = _hashed(state.fingerprints[cell] + luck)
        if ticket > best:
            best, chosen = ticket, cell
    return chosen


@subroutine
def _play(state: Struct, player: int) -> float:
    """One player's effort, until no single is left. A cell counts as the easiest kind of single that it is."""
    effort, luck = 0.0, player
    while True:
        in_box = state.singles[IN_BOX] & state.empty
        in_line = state.singles[IN_LINE] & state.empty & ~in_box
        naked = state.singles[NAKED] & state.empty & ~in_box & ~in_line
        boxes = popcount(in_box) * state.visibility[IN_BOX]
        hidden = boxes + popcount(in_line) * state.visibility[IN_LINE]
        in_all = hidden + popcount(naked) * state.visibility[NAKED]
        if not in_all:
            return effort
        effort += np.sqrt(popcount(state.empty) / in_all) / 10
        luck = _hashed(luck)
        share = in_all * luck / 2.0**_HASH_BITS
        _enter(state, _any_of(state, in_box if share < boxes else in_line if share < hidden else naked, luck))


@subroutine
def _keep_position(state: Struct) -> None:
    for cell in members(state.empty):
        state.kept_candidates[cell] = state.candidates[cell]
    for number in range(state.number_count):
        state.kept_places[number] = state.places[number]


@subroutine
def _go_back(state: Struct, empty: Bits) -> None:
    state.empty = empty
    for cell in members(empty):
        state.candidates[cell] = state.kept_candidates[cell]
    for number in range(state.number_count):
        state.places[number] = state.kept_places[number]


def play_singles(state: Struct) -> bool:
    """One finding, with all that singles can fill in from here. Its rating is the players' mean effort."""
    if not _look_everywhere(state):
        return False
    for kind in range(len(RATINGS)):
        state.visibility[kind] = RATINGS[kind] ** -state.size
    for cell in members(state.empty):
        state.fingerprints[cell] = _fingerprint(state, cell)
    _keep_position(state)
    empty, singles = state.empty, (state.singles[IN_BOX], state.singles[IN_LINE], state.singles[NAKED])
    effort, left = 0.0, empty
    for player in range(PLAYERS):
        state.singles[IN_BOX], state.singles[IN_LINE], state.singles[NAKED] = singles
        effort += _play(state, player)
        left = state.empty  # the same for every player
        _go_back(state, empty)
    for cell in members(empty & ~left):
        place(state, cell, state.answers[cell])
    return offer(state, 0, effort / PLAYERS, 0)
