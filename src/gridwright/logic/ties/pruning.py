"""Quick tests of whether the rest of a tie can be filled: bounds for a sum, and living nodes for a diagram."""

from gridwright.kernels.bits import Bits, highest, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import is_single, number_set
from gridwright.logic.compiled.state import NONE


@subroutine
def length_of(state: Struct, tie: int) -> int:
    return int(state.first_member[tie + 1] - state.first_member[tie])


@subroutine
def member(state: Struct, tie: int, index: int) -> int:
    return int(state.member_cells[state.first_member[tie] + index])


@subroutine
def _extreme_sums(state: Struct, pool: Bits, count: int) -> tuple[int, int]:
    """The least and the greatest sum of so many different numbers."""
    least = most = 0
    rising = falling = pool
    for _ in range(count):
        least, most = least + state.values[lowest(rising)], most + state.values[highest(falling)]
        rising, falling = without_lowest(rising), falling ^ number_set(state, highest(falling))
    return least, most


@subroutine
def is_within_bounds(state: Struct, tie: int, depth: int) -> bool:
    """Whether the members from this depth on can make what the sum needs. They are taken in sets that all differ."""
    first, options = state.first_member[tie], state.rests[depth]
    least = most = left = 0
    for index in range(depth, length_of(state, tie)):
        if is_single(options[index]):
            term = state.member_weights[first + index] * state.values[lowest(options[index])]
            least, most = least + term, most + term
        else:
            left |= 1 << index
    while left:
        weight, joinable, pool = state.member_weights[first + lowest(left)], left, options[0] & 0
        count = lows = highs = 0
        while joinable:
            index = lowest(joinable)
            left, joinable = left ^ 1 << index, joinable & state.member_kin[first + index]
            lows, highs = lows + state.values[lowest(options[index])], highs + state.values[highest(options[index])]
            pool, count = pool | options[index], count + 1
        if popcount(pool) < count:
            return False
        low, high = _extreme_sums(state, pool, count)
        low, high = weight * max(low, lows), weight * min(high, highs)
        least, most = least + min(low, high), most + max(low, high)
    return bool(least <= state.reached_at[depth] <= most)


@subroutine
def next_node(state: Struct, tie: int, node: int, number: int) -> int:
    return int(state.edges[state.tie_diagrams[tie] + node * state.number_count + number])


@subroutine
def list_nodes(state: Struct, tie: int) -> None:
    """Those that the offered numbers reach, layer by layer."""
    state.nodes[0] = state.first_node[0] = 0
    count = state.first_node[1] = 1
    for depth in range(length_of(state, tie)):
        for index in range(state.first_node[depth], count):
            for number in members(state.offered[depth]):
                node = next_node(state, tie, state.nodes[index], number)
                if node != NONE and state.node_stamps[node] != state.revision:
                    state.node_stamps[node], state.nodes[count], state.is_alive[node] = state.revision, node, True
                    count += 1
        state.first_node[depth + 2] = count


@subroutine
def mark_living_nodes(state: Struct, tie: int) -> bool:
    """Those of the listed nodes from which the numbers of `state.rests[0]` lead to the end. Is the first one?"""
    for depth in range(length_of(state, tie) - 1, -1, -1):
        for index in range(state.first_node[depth], state.first_node[depth + 1]):
            node = state.nodes[index]
            state.is_alive[node] = False
            for number in members(state.rests[0, depth]):
                following = next_node(state, tie, node, number)
                if following != NONE and state.is_alive[following]:
                    state.is_alive[node] = True
                    break
    return bool(state.is_alive[0])
