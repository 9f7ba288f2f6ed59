"""The best step for each conclusion. A step's rank is an integer; the lowest is best."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.vectors import LANES
from gridwright.sudoku.chains.families import INNER_COUNT_OF
from gridwright.sudoku.chains.position import cell_mates
from gridwright.sudoku.chains.sets import has_any, nothing, only, size
from gridwright.sudoku.chains.state import MAX_NODES, vectors

NO_STEP = 1 << 62
_MIXER = 0x2545F4914F6CDD1D  # any large odd number


@inline
def mixed(hashed: int, value: int) -> int:
    """A hash, with one more value in it."""
    product = (hashed + value + 1) * _MIXER
    return (product ^ product >> 29) * _MIXER


@subroutine
def forget_steps(state: Struct) -> None:
    for node in range(2 * state.count):
        state.ranks[node] = NO_STEP
    for index in range(MAX_NODES // LANES):
        vectors(state.limits)[index] |= -1


@subroutine
def _sort_conclusions(state: Struct) -> int:
    """Counting the lower ranks takes no branches, and so is quicker than sorting."""
    count = 0
    for node in range(2 * state.count):
        if state.ranks[node] != NO_STEP:
            state.unsorted[count] = state.ranks[node] * MAX_NODES + node
            count += 1
    for index in range(count):
        own, lower = state.unsorted[index], 0
        for other in range(count):
            lower += state.unsorted[other] < own
        state.conclusions[lower] = own % MAX_NODES
    return count


@subroutine
def order_steps(state: Struct) -> None:
    """List the conclusions, best first, each with the victims that no earlier one has.

    A nested step may turn out to owe nothing to the outer chain, so it takes away only the victim of an equal step.
    """
    taken, is_nested, state.step_count = nothing(), INNER_COUNT_OF[state.family] > 0, 0
    for index in range(_sort_conclusions(state)):
        node = state.conclusions[index]
        victims = cell_mates(state, node >> 1) if node & 1 else only(node >> 1)
        if not is_nested or size(victims) == 1:
            victims, taken = victims & ~taken, taken | victims
        state.conclusions[state.step_count], state.victims[state.step_count] = node, victims
        state.step_count += has_any(victims)
