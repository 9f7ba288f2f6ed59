"""The search for one filling of a tie, from the numbers in `state.rests[0]`. It is left in `state.chosen`."""

from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.logic.compiled.position import number_set
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import DEAD_SLOTS
from gridwright.logic.ties.hashing import stirred
from gridwright.logic.ties.pruning import is_within_bounds, length_of, mark_living_nodes, next_node

FILLED, IMPOSSIBLE, GAVE_UP = range(3)
EVERY_MEMBER = -1  # as bits


@subroutine
def _copies_left(state: Struct, depth: int) -> int:
    """Of the number chosen at this depth, in the tie's bag."""
    left = state.stock[state.chosen[depth]]
    for earlier in range(depth + 1):
        left -= state.chosen[earlier] == state.chosen[depth]
    return int(left)


@subroutine
def _narrow_rest(state: Struct, tie: int, depth: int) -> bool:
    """Take the chosen number from the later members that cannot repeat it, and make the key of what is left."""
    number, barred = state.chosen[depth], state.member_sees[state.first_member[tie] + depth]
    key = stirred(stirred(0, depth + 1), state.reached_at[depth + 1])
    if state.tie_bags[tie] != NONE:
        if _copies_left(state, depth) < 0:
            return False
        barred = barred if _copies_left(state, depth) else EVERY_MEMBER
    for index in range(depth + 1, length_of(state, tie)):
        options = state.rests[depth, index]
        if barred >> index & 1:
            options &= ~number_set(state, number)
        if not options:
            return False
        state.rests[depth + 1, index], key = options, stirred(key, options)
    state.rest_keys[depth + 1] = key
    dead = state.dead_rests[key & DEAD_SLOTS - 1]
    return bool(dead[0] != key or dead[1] != state.revision)


@subroutine
def _go_deeper(state: Struct, tie: int, depth: int) -> bool:
    number, reached = state.chosen[depth], state.reached_at[depth]
    if state.tie_diagrams[tie] != NONE:
        node = state.reached_at[depth + 1] = next_node(state, tie, reached, number)
        return bool(node != NONE and state.is_alive[node] and _narrow_rest(state, tie, depth))
    state.reached_at[depth + 1] = reached - state.member_weights[state.first_member[tie] + depth] * state.values[number]
    return _narrow_rest(state, tie, depth) and is_within_bounds(state, tie, depth + 1)


@subroutine
def find_filling(state: Struct, tie: int) -> int:
    """It prefers numbers that no filling has used yet. `reached_at` is a diagram's node, or what a sum still needs."""
    length, is_sum = length_of(state, tie), state.tie_diagrams[tie] == NONE
    for index in range(length):
        if not state.rests[0, index]:
            return IMPOSSIBLE
    state.reached_at[0] = state.tie_totals[tie] if is_sum else 0
    if not (is_within_bounds(state, tie, 0) if is_sum else mark_living_nodes(state, tie)):
        return IMPOSSIBLE
    depth, state.untried[0] = 0, state.rests[0, 0]
    while state.tries_left > 0:
        untried = state.untried[depth]
        if not untried:
            if not depth:
                return IMPOSSIBLE
            if state.tie_bags[tie] == NONE:  # in a bag, the copies that are left matter too
                dead = state.dead_rests[state.rest_keys[depth] & DEAD_SLOTS - 1]
                dead[0], dead[1] = state.rest_keys[depth], state.revision
            depth -= 1
            continue
        state.tries_left -= 1
        number = state.chosen[depth] = lowest(untried & ~state.usable[depth] or untried)
        state.untried[depth] = untried ^ number_set(state, number)
        if _go_deeper(state, tie, depth):
            depth += 1
            if depth == length:
                return FILLED
            state.untried[depth] = state.rests[depth, depth]
    return GAVE_UP
