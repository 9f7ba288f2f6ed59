"""Forcing chains: an assumption that ends in a clash, or a node that follows from every one of several cases."""

from gridwright.kernels.bits import lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.links import RANKS_PER_NODE, UNLIMITED, build_links, chain_rating, conclude, options
from gridwright.logic.compiled.notes import BASE, could_win, involve, offer
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.traces import ancestry, note_branch, stretch, trace
from gridwright.logic.technique import BEST, CELL_SPLIT, DOUBLE, DYNAMIC, GROUP_SPLIT, OTHER_FORM, REFUTATION, SPLITS


@subroutine
def _is_wanted(state: Struct, conclusion: int, form: int, nodes: int) -> bool:
    """When every step is listed, each conclusion is drawn once."""
    if nodes > state.longest or state.concluded[conclusion]:
        return False
    return could_win(state, chain_rating(state.rating, nodes), RANKS_PER_NODE * nodes + form)


@subroutine
def _offer(state: Struct, conclusion: int, form: int, nodes: int) -> bool:
    if state.keep == BEST:
        state.longest = nodes
    else:
        state.concluded[conclusion] = True
    return offer(state, form, chain_rating(state.rating, nodes), RANKS_PER_NODE * nodes + form)


@subroutine
def _refute(state: Struct, root: int) -> bool:
    trace(state, root)
    clash = state.clashes[root]
    if clash == NONE:
        return False
    nodes = ancestry(state, root, clash) + ancestry(state, root, clash ^ 1)
    if not _is_wanted(state, root ^ 1, REFUTATION, nodes):
        return False
    conclude(state, root ^ 1)
    note_branch(state, root, clash | 1)
    note_branch(state, root, clash & ~1)
    return _offer(state, root ^ 1, REFUTATION, nodes)


@subroutine
def _list_common_nodes(state: Struct, cases: int) -> int:
    """Those that follow from each of `state.roots`, by chains that may be short enough."""
    for case in range(cases):
        trace(state, state.roots[case])
    first, count = state.roots[0], state.trace_lengths[state.roots[0]]
    base = stretch(state, first)
    for index in range(count):
        node = state.common[index] = state.order[base + index]
        state.lengths[index] = state.depths[base + node]
    for case in range(1, cases):
        root, kept = state.roots[case], 0
        base, clash = stretch(state, root), state.clashes[root]
        for index in range(count):
            node = state.common[kept] = state.common[index]
            depth = state.depths[base + node]
            total = state.lengths[kept] = state.lengths[index] + depth
            kept += (depth > 0) & (node != clash) & (total <= state.longest)
        count = kept
    return int(count)


@subroutine
def _offer_common_node(state: Struct, cases: int, form: int, group: int, node: int) -> bool:
    nodes = 0
    for case in range(cases):
        nodes += ancestry(state, state.roots[case], node)
        if nodes > state.longest:
            return False
    if not _is_wanted(state, node, form, nodes):
        return False
    conclude(state, node)
    if group != NONE:
        involve(state, BASE, group)
    for case in range(cases):
        note_branch(state, state.roots[case], node)
    return _offer(state, node, form, nodes)


@subroutine
def _split(state: Struct, cases: int, form: int, group: int) -> bool:
    count = _list_common_nodes(state, cases)
    for truth in (1, 0):
        for index in range(count):
            if state.common[index] & 1 == truth and _offer_common_node(state, cases, form, group, state.common[index]):
                return True
    return False


@subroutine
def _split_choice(state: Struct, choice: int, form: int) -> bool:
    cases = 0
    for index in options(state, choice):
        state.roots[cases] = 2 * state.choice_options[index] + 1
        cases += 1
    return cases > 1 and _split(state, cases, form, state.choice_group[choice])


@subroutine
def _search_from(state: Struct, candidate: int, has_many: bool) -> bool:
    dynamic = state.options & DYNAMIC
    can_deny = dynamic and (state.partner_count[candidate] or state.options & OTHER_FORM)  # else nothing would follow
    if (dynamic and _refute(state, 2 * candidate + 1)) or (can_deny and _refute(state, 2 * candidate)):
        return True
    if not state.options & SPLITS:
        return False
    state.roots[0], state.roots[1] = 2 * candidate + 1, 2 * candidate
    if can_deny and has_many and _split(state, 2, DOUBLE, NONE):
        return True
    for index in range(1, state.choice_count_of[candidate]):
        choice = state.choices_of[candidate, index]
        if state.choice_options[state.first_option[choice]] == candidate and _split_choice(state, choice, GROUP_SPLIT):
            return True
    return False


@subroutine
def _prepare(state: Struct) -> None:
    build_links(state, state.empty, state.options, False)
    state.longest, state.pattern_cause_count = UNLIMITED, 0
    for node in range(2 * state.linked_count):
        state.trace_lengths[node] = state.concluded[node] = 0
    for choice in range(state.choice_count):
        state.tallies_left[choice] = state.tallies[choice]


def forcing_chain(state: Struct) -> bool:
    """The other form also uses the patterns of the inner techniques."""
    cell = state.start
    if not cell:
        _prepare(state)
    numbers = state.candidates[cell]
    has_many = popcount(numbers) > 2
    if not state.linked_count or not numbers or not (has_many or state.options & DYNAMIC):
        return False
    for number in members(numbers):
        if _search_from(state, state.id_at[cell, number], has_many):
            return True
    own_choice = state.choices_of[state.id_at[cell, lowest(numbers)], 0]
    return state.options & SPLITS != 0 and _split_choice(state, own_choice, CELL_SPLIT)
