"""Revising a tie: from the numbers `offered` to its members, those that are `usable` in some filling.

It also lists the *victims*: for a number, the cells outside that would leave the tie no filling if they held it.
Where the search runs out of tries, a number counts as usable and a cell as no victim.
"""

from gridwright.kernels.bits import Bits, lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import has, is_single, number_set
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import FIRST_USABLE, FIRST_VICTIM, KEY, MEMO_ROOM, MEMO_SLOTS, VICTIM_COUNT
from gridwright.logic.ties.filling import FILLED, GAVE_UP, IMPOSSIBLE, find_filling
from gridwright.logic.ties.hashing import stirred
from gridwright.logic.ties.pruning import length_of, list_nodes, member

THOROUGH = 6000  # tries, for one revision
BY_BOUNDS = 0


@subroutine
def numbers_of(state: Struct, cell: int) -> Bits:
    """Its candidates, or the number that fills it."""
    return number_set(state, state.filled[cell] - 1) if state.filled[cell] else state.candidates[cell]


@subroutine
def _start_search(state: Struct, tie: int, barred: int, number: int) -> None:
    """Start a search from what is offered, less this number in these members."""
    for index in range(length_of(state, tie)):
        state.rests[0, index] = state.offered[index]
    for index in members(barred):
        state.rests[0, index] &= ~number_set(state, number)


@subroutine
def _prepare(state: Struct, tie: int) -> None:
    """A member with one number takes it from those that it sees. Every cell that sees a member is a suspect."""
    state.revision += 1
    state.suspect_numbers &= 0
    _start_search(state, tie, 0, 0)
    for index in range(length_of(state, tie)):
        if is_single(state.offered[index]):
            for other in members(state.member_sees[state.first_member[tie] + index]):
                state.rests[0, other] &= ~state.offered[index]
        else:
            state.suspect_numbers |= state.offered[index]
    for number in members(state.suspect_numbers):
        state.suspects[number] = state.open_cells & ~state.tie_cells[tie]
    for index in range(length_of(state, tie)):
        if is_single(state.offered[index] & state.suspect_numbers) and is_single(state.offered[index]):
            state.suspects[lowest(state.offered[index])] &= ~state.peers[member(state, tie, index)]
        state.offered[index], state.usable[index] = state.rests[0, index], state.offered[index] & 0
    if state.tie_diagrams[tie] != NONE:
        list_nodes(state, tie)


@subroutine
def _record_filling(state: Struct, tie: int) -> None:
    """Its numbers are usable, and it clears each suspect that sees none of its copies of a number."""
    for number in members(state.suspect_numbers):
        state.watchers[number] &= 0
    for index in range(length_of(state, tie)):
        state.usable[index] |= number_set(state, state.chosen[index])
        state.watchers[state.chosen[index]] |= state.peers[member(state, tie, index)]
    for number in members(state.suspect_numbers):
        state.suspects[number] &= state.watchers[number]
        if not state.suspects[number]:
            state.suspect_numbers ^= number_set(state, number)


@subroutine
def _find_usable(state: Struct, tie: int, index: int) -> None:
    for number in members(state.offered[index] & ~state.usable[index]):
        _start_search(state, tie, state.member_sees[state.first_member[tie] + index], number)
        state.rests[0, index] = number_set(state, number)
        outcome = find_filling(state, tie)
        if outcome == FILLED:
            _record_filling(state, tie)
        elif outcome == GAVE_UP:
            state.usable[index] |= number_set(state, number)


@subroutine
def _find_victims(state: Struct, tie: int, number: int) -> None:
    victims = state.open_cells & 0
    while state.suspects[number]:
        suspect, alike, seen = lowest(state.suspects[number]), state.suspects[number], 0
        for index in range(length_of(state, tie)):
            peers = state.peers[member(state, tie, index)]
            if has(state.offered[index], number) and has(peers, suspect):
                alike, seen = alike & peers, seen | 1 << index
        _start_search(state, tie, seen, number)
        outcome = find_filling(state, tie)
        if outcome == GAVE_UP:
            break
        if outcome == IMPOSSIBLE:
            victims, state.suspects[number] = victims | alike, state.suspects[number] ^ alike
        else:
            _record_filling(state, tie)
    if victims:
        state.victim_numbers[state.victim_count], state.victim_cells[state.victim_count] = number, victims
        state.victim_count += 1


@subroutine
def _revise_anew(state: Struct, tie: int, tries: int) -> None:
    _prepare(state, tie)
    state.tries_left, state.victim_count = tries, 0
    for index in range(length_of(state, tie)):
        _find_usable(state, tie, index)
        if not state.usable[index]:
            state.usable[0] &= 0
            return
    for number in members(state.suspect_numbers):
        if state.tries_left > 0:
            _find_victims(state, tie, number)


@subroutine
def _take_stock(state: Struct, tie: int, key: int) -> int:
    """How many copies of each number the tie's bag has left for it. They are mixed into the key."""
    for number in range(state.number_count):
        state.stock[number] = state.copies[number]
    for cell in members(state.bag_cells[state.tie_bags[tie]] & ~state.empty & ~state.tie_cells[tie]):
        state.stock[state.filled[cell] - 1] -= 1
        key = stirred(key, state.filled[cell])
    return key


@subroutine
def _remember(state: Struct, tie: int, key: int) -> None:
    """When the memo is full, a new salt makes all its keys stale."""
    if state.memo_used + length_of(state, tie) > MEMO_ROOM or state.memo_victims_used + state.victim_count > MEMO_ROOM:
        state.memo_salt, state.memo_used, state.memo_victims_used = state.memo_salt + 1, 0, 0
        return
    slot = state.memo_slots[key & MEMO_SLOTS - 1]
    slot[KEY], slot[FIRST_USABLE] = key, state.memo_used
    slot[FIRST_VICTIM], slot[VICTIM_COUNT] = state.memo_victims_used, state.victim_count
    for index in range(length_of(state, tie)):
        state.memo_numbers[slot[FIRST_USABLE] + index] = state.usable[index]
    for index in range(state.victim_count):
        state.memo_victim_cells[slot[FIRST_VICTIM] + index] = state.victim_cells[index]
        state.memo_victim_numbers[slot[FIRST_VICTIM] + index] = state.victim_numbers[index]
    state.memo_used += length_of(state, tie)
    state.memo_victims_used += state.victim_count


@subroutine
def revise(state: Struct, tie: int, tries: int) -> bool:
    """False if there is no filling. The same question comes up again and again, so answers are remembered."""
    key = stirred(stirred(state.memo_salt, tie << 32), tries)
    for index in range(length_of(state, tie)):
        key = stirred(key, state.offered[index])
    if state.tie_bags[tie] != NONE:
        key = _take_stock(state, tie, key)
    slot = state.memo_slots[key & MEMO_SLOTS - 1]
    if slot[KEY] == key:
        for index in range(length_of(state, tie)):
            state.usable[index] = state.memo_numbers[slot[FIRST_USABLE] + index]
        state.victim_count = slot[VICTIM_COUNT]
        for index in range(state.victim_count):
            state.victim_cells[index] = state.memo_victim_cells[slot[FIRST_VICTIM] + index]
            state.victim_numbers[index] = state.memo_victim_numbers[slot[FIRST_VICTIM] + index]
    else:
        _revise_anew(state, tie, tries)
        _remember(state, tie, key)
        state.work_left -= tries - state.tries_left
    return bool(state.usable[0])
