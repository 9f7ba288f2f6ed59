"""A trace is everything that follows from one assumption, its root, up to the first clash.

Each root has a stretch of the tables `order`, `depths`, `reasons` and `ancestries`, with room for every node.
A node's reason is its choice if it is true. If it is false, the reason is its true rival or, below zero, a pattern.
"""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.logic.compiled.inner import find_patterns
from gridwright.logic.compiled.links import ONE_OPTION, options, rivals
from gridwright.logic.compiled.notes import BY_RUNG, CAUSE, CHAIN, FAILS, HOLDS, involve, note
from gridwright.logic.compiled.state import NONE
from gridwright.logic.technique import DYNAMIC, OTHER_FORM


@subroutine
def stretch(state: Struct, root: int) -> int:
    return int(2 * state.linked_count * root)


@inline
def _derive(state: Struct, root: int, base: int, node: int, reason: int, depth: int, length: int) -> int:
    """Add a node, unless it is known. After a clash the length is negative."""
    if state.depths[base + node]:
        return length
    state.depths[base + node], state.reasons[base + node], state.order[base + length] = depth, reason, node
    if state.depths[base + (node ^ 1)]:
        state.clashes[root] = node
        return -length
    return length + 1


@inline
def _rule_out_rivals(state: Struct, root: int, base: int, node: int, length: int) -> int:
    depth = state.depths[base + node] + 1
    for index in rivals(state, node >> 1):
        length = _derive(state, root, base, 2 * state.rivals[index], node, depth, length)
        if length < 0:
            break
    return length


@inline
def _take_last_options(state: Struct, root: int, base: int, node: int, length: int) -> int:
    candidate, depth, dynamic = node >> 1, state.depths[base + node] + 1, state.options & DYNAMIC
    for index in range(state.choice_count_of[candidate]):
        choice = state.choices_of[candidate, index]
        left = state.tallies_left[choice] - ONE_OPTION - candidate
        if dynamic:
            state.tallies_left[choice] = left
        if left // ONE_OPTION == 1:
            length = _derive(state, root, base, 2 * (left - ONE_OPTION) + 1, choice, depth, length)
            if length < 0:
                break
    return length


@subroutine
def _rule_out_by_patterns(state: Struct, root: int, base: int, length: int) -> int:
    for index in range(find_patterns(state, base, length)):
        node, pattern = state.queue[index], state.victims_pattern[index]
        first_cause = state.pattern_causes[pattern + 2]
        length = _derive(state, root, base, node, -1 - pattern, state.depths[base + first_cause] + 1, length)
        if length < 0:
            break
    return length


@subroutine
def _restore_tallies(state: Struct, base: int, followed: int) -> None:
    for turn in range(base, base + followed):
        candidate = state.order[turn] >> 1
        for index in range(state.choice_count_of[candidate]):
            choice = state.choices_of[candidate, index]
            state.tallies_left[choice] = state.tallies[choice]


@subroutine
def trace(state: Struct, root: int) -> None:
    """True nodes are followed at once and false ones in turn, until no chain could be short enough to matter."""
    if state.trace_lengths[root]:
        return
    base, patterns = stretch(state, root), state.options & OTHER_FORM
    for node in range(base, base + 2 * state.linked_count):
        state.depths[node] = state.ancestries[node] = 0
    state.clashes[root], state.order[base], state.depths[base + root] = NONE, root, 1
    length, head = _rule_out_rivals(state, root, base, root, 1) if root & 1 else 1, 0
    while head < length:
        node = state.order[base + head]
        head += 1
        if not node & 1:
            if state.depths[base + node] >= state.longest - 1 and not patterns:
                break
            first_new = length
            length = _take_last_options(state, root, base, node, length)
            for index in range(first_new, length):
                length = _rule_out_rivals(state, root, base, state.order[base + index], length)
                if length < 0:
                    break
        if head == length and patterns:
            length = _rule_out_by_patterns(state, root, base, length)
    state.trace_lengths[root] = abs(length)
    if state.options & DYNAMIC:
        _restore_tallies(state, base, head)


@subroutine
def _list_causes(state: Struct, root: int, node: int) -> int:
    """Put in `state.causes` the nodes that this one follows from, and return how many."""
    reason, count = state.reasons[stretch(state, root) + node], 0
    if node == root:
        return 0
    if node & 1:
        for index in options(state, reason):
            state.causes[count] = 2 * state.choice_options[index]
            count += state.choice_options[index] != node >> 1
        return count
    if reason >= 0:
        state.causes[0] = reason
        return 1
    pattern = -1 - reason
    for index in range(state.pattern_causes[pattern]):
        state.causes[index] = state.pattern_causes[pattern + 2 + index]
    return int(state.pattern_causes[pattern])


@subroutine
def _stamp_ancestors(state: Struct, root: int, node: int) -> int:
    state.stamp += 1
    state.stamps[node], state.chain[0] = state.stamp, node
    head, count = 0, 1
    while head < count:
        for index in range(_list_causes(state, root, state.chain[head])):
            cause = state.chain[count] = state.causes[index]
            count += state.stamps[cause] != state.stamp
            state.stamps[cause] = state.stamp
        head += 1
    return count


@subroutine
def ancestry(state: Struct, root: int, node: int) -> int:
    """How many nodes it takes to get from the root to this one, both included."""
    base, last_link = stretch(state, root), 0
    if not state.options & DYNAMIC:
        return int(state.depths[base + node])
    if node != root and not node & 1 and state.reasons[base + node] >= 0:  # all rivals of one node share its count
        node, last_link = state.reasons[base + node], 1
    if not state.ancestries[base + node]:
        state.ancestries[base + node] = _stamp_ancestors(state, root, node)
    return int(state.ancestries[base + node] + last_link)


@subroutine
def note_branch(state: Struct, root: int, end: int) -> None:
    """Note the chain from the root to this node."""
    base, count = stretch(state, root), 0
    _stamp_ancestors(state, root, end)
    involve(state, CHAIN, NONE)
    for index in range(state.trace_lengths[root] + (state.clashes[root] != NONE)):
        node = state.order[base + index]
        if state.stamps[node] != state.stamp:
            continue
        state.lengths[node], count = count, count + 1
        reason = state.reasons[base + node] if node != root else 0
        group = state.choice_group[reason] if node & 1 and node != root else NONE
        note(state, HOLDS if node & 1 else FAILS, state.cell_of[node >> 1], state.number_of[node >> 1], group)
        for cause in range(_list_causes(state, root, node)):
            note(state, CAUSE, state.lengths[state.causes[cause]], NONE, NONE)
        if reason < 0:
            note(state, BY_RUNG, state.pattern_causes[-reason], NONE, NONE)
