"""Cycles and alternating chains: all that a position has, as inner steps, or only the best.

A *link* leads from one true candidate to the next: by way of a false rival, whose partner it is in some choice.
"""

import numpy as np

from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.logic.compiled.links import chain_rating
from gridwright.logic.technique import MIXED_LINKS, X_LINKS, Y_LINKS
from gridwright.sudoku.chains.geometry import BOX, CELL, KINDS
from gridwright.sudoku.chains.position import cell_mates, list_rivals, option_count, seen_from
from gridwright.sudoku.chains.sets import Set, contains, has_any, nothing, only
from gridwright.sudoku.chains.state import MAX_CANDIDATES, MAX_NODES, NONE, SURVEY
from gridwright.sudoku.chains.steps import NO_STEP, forget_steps, mixed, order_steps

CYCLE, FROM_TRUE, FROM_FALSE = range(3)  # the order in which a start is tried
PURE_CYCLE, X_CHAIN, MIXED = range(3)
_LONGEST = MAX_NODES + 3
_BASES = (6.5, 6.6, 7.0)
_RATINGS = [[chain_rating.py_func(base, nodes) for nodes in range(_LONGEST)] for base in _BASES]  # type: ignore[attr-defined]
_RATING_ORDER = np.searchsorted(np.unique(_RATINGS), _RATINGS).astype(np.int8)


@inline
def _link(true: int, false: int, choice: int) -> int:
    return (choice * MAX_CANDIDATES + false) * MAX_CANDIDATES + true


@inline
def _parts(link: int) -> tuple[int, int, int]:
    return link % MAX_CANDIDATES, link // MAX_CANDIDATES % MAX_CANDIDATES, link // MAX_CANDIDATES**2


@subroutine
def _find_partners(state: Struct) -> None:
    kinds = range(BOX if state.form == X_LINKS else CELL, BOX if state.form == Y_LINKS else KINDS)
    paired = nothing()
    for candidate in range(state.count):
        count, last = 0, NONE
        for kind in kinds:
            choice = state.choices_of[candidate, kind]
            partner = state.option_at[choice, lowest(state.full[choice] ^ state.bits_of[candidate, kind])]
            state.partners[candidate, count] = _link(partner, candidate, choice)
            is_new = (option_count(state, choice) == 2) & (partner != last)
            count, last = count + is_new, partner if is_new else last
        state.partner_counts[candidate], state.link_counts[candidate] = count, NONE
        paired |= only(candidate) if count else nothing()
    state.paired = paired


@subroutine
def _find_links(state: Struct, true: int) -> None:
    count, skipped = 0, option_count(state, state.choices_of[true, CELL]) - 1 if state.form == X_LINKS else 0
    for index in range(skipped, state.rival_counts[true]):
        false = state.rivals[true, index]
        for partner in range(KINDS):  # copying too many is quicker than a loop of varying length
            state.links[true, count + partner] = state.partners[false, partner]
        count += state.partner_counts[false]
    state.link_counts[true] = count


@inline
def _reach(state: Struct, link: int, before: int, length: int, count: int) -> int:
    true = link % MAX_CANDIDATES
    state.path_links[count], state.path_before[count], state.path_lengths[count] = link, before, length
    count += state.walked[true] != state.walk
    state.walked[true] = state.walk
    return int(count)


@subroutine
def _walk(state: Struct, root: int, goals: Set, longest: int) -> int:
    """List the true candidates that follow, nearest first. Returns the first goal's index, or else ~count."""
    state.walk += 1
    start, head, count = root >> 1, 0, 0
    if root & 1:
        count = _reach(state, start, NONE, 1, count)
    for index in range(0 if root & 1 else state.partner_counts[start]):
        count = _reach(state, state.partners[start, index], NONE, 2, count)
    while head < count:
        true, length = state.path_links[head] % MAX_CANDIDATES, state.path_lengths[head]
        if contains(goals, true):
            return head
        if length + 2 <= longest:
            if state.link_counts[true] == NONE:
                _find_links(state, true)
            for index in range(state.link_counts[true]):
                count = _reach(state, state.links[true, index], head, length + 2, count)
        head += 1
    return ~count


@inline
def _base(state: Struct, shape: int) -> int:
    return MIXED if state.form == MIXED_LINKS else PURE_CYCLE if shape == CYCLE else X_CHAIN


@subroutine
def _rank(state: Struct, start: int, shape: int, nodes: int) -> int:
    rank = (int(_RATING_ORDER[_base(state, shape), nodes]) * _LONGEST + nodes) * (MIXED_LINKS + 1) + state.form
    return int(((rank * MAX_CANDIDATES + start) * (FROM_FALSE + 1) + shape) * MAX_NODES * KINDS + state.serial)


@subroutine
def _longest_useful(state: Struct, start: int, shape: int) -> int:
    """The most nodes that such a step can have, and still be the best."""
    if state.best_rank == NO_STEP:
        return _LONGEST
    nodes, state.serial = 2, 0
    while nodes + 2 < _LONGEST and _rank(state, start, shape, nodes + 2) < state.best_rank:
        nodes += 2
    return nodes


@subroutine
def _shared_choice(state: Struct, one: int, other: int) -> int:
    kind = CELL
    while state.choices_of[one, kind] != state.choices_of[other, kind]:
        kind += 1
    return int(state.choices_of[one, kind])


@subroutine
def _describe(state: Struct, end: int, shape: int) -> tuple[Set, int]:
    """The path's support and signature. A cycle is also read backwards, so it rests on its rivals' choices too."""
    support, signature = nothing(), shape
    while end != NONE:
        (true, false, choice), before = _parts(state.path_links[end]), state.path_before[end]
        signature = mixed(signature, state.name_of[true])
        if state.path_lengths[end] > 1:
            support, signature = support | only(choice), mixed(signature, state.name_of[false])
        if before != NONE and shape == CYCLE:
            support |= only(_shared_choice(state, false, state.path_links[before] % MAX_CANDIDATES))
        end = before
    return support, signature


@subroutine
def _offer(state: Struct, node: int, end: int, shape: int, nodes: int, rank: int) -> None:
    if rank < state.ranks[node]:
        state.ranks[node], state.complexities[node] = rank, nodes
        if not state.best_only:
            state.supports[node], state.signatures[node] = _describe(state, end, shape)
        elif rank < state.best_rank:
            state.best_rank, state.best_rating = rank, chain_rating(_BASES[_base(state, shape)], nodes)


@subroutine
def _offer_chain(state: Struct, root: int, longest: int) -> bool:
    """One that leads from the root to its opposite. False if there is none so short."""
    start, truth = root >> 1, root & 1
    goals, shape = only(start), FROM_TRUE if truth else FROM_FALSE
    if truth:
        goals ^= seen_from(state, start) | (nothing() if state.form == X_LINKS else cell_mates(state, start))
    state.serial = 0
    end = _walk(state, root, goals, longest - truth)
    if end >= 0:
        nodes = state.path_lengths[end] + truth
        _offer(state, root ^ 1, end, shape, nodes, _rank(state, start, shape, nodes))
    return end >= 0


@subroutine
def _cycle_victims(state: Struct, end: int) -> Set:
    """Those outside its cells that see a true and a false node. There are none if a false node comes twice."""
    cells = see_true = see_false = falses = nothing()
    while state.path_before[end] != NONE:
        true, false, _ = _parts(state.path_links[end])
        if contains(falses, false):
            return nothing()
        falses |= only(false)
        cells |= state.options[state.choices_of[true, CELL]] | state.options[state.choices_of[false, CELL]]
        see_true, see_false = see_true | seen_from(state, true), see_false | seen_from(state, false)
        end = state.path_before[end]
    return see_true & see_false & ~cells


@subroutine
def _offer_cycles(state: Struct, start: int, longest: int) -> None:
    closers = nothing()  # the rivals of the start's partners
    for index in range(state.partner_counts[start]):
        partner = state.partners[start, index] % MAX_CANDIDATES
        closers |= seen_from(state, partner) ^ only(partner) | cell_mates(state, partner)
    if not has_any(closers & state.paired & ~only(start)):
        return
    end = ~_walk(state, 2 * start + 1, nothing(), longest - 1)
    state.serial = 0
    for head in range(1, end):
        true, nodes = state.path_links[head] % MAX_CANDIDATES, state.path_lengths[head] + 1
        if not contains(closers, true):
            continue
        if state.link_counts[true] == NONE:
            _find_links(state, true)
        for index in range(state.link_counts[true]):
            if state.links[true, index] % MAX_CANDIDATES == start:
                state.path_links[end], state.path_before[end] = state.links[true, index], head
                state.path_lengths[end], state.serial = nodes + 1, state.serial + 1
                for victim in members(_cycle_victims(state, end)):
                    _offer(state, 2 * victim, end, CYCLE, nodes, _rank(state, start, CYCLE, nodes))


@subroutine
def _longest_cycle(state: Struct, start: int, victims: Set) -> int:
    """A mixed cycle must be no longer than the step that one of its victims has already."""
    if state.best_only or state.form != MIXED_LINKS:
        return _longest_useful(state, start, CYCLE)
    longest = 0
    for victim in members(victims):
        longest = max(longest, state.complexities[2 * victim])
    return longest


@subroutine
def _offer_refutations(state: Struct) -> Set:
    """Returns the candidates that may be victims: any step's have such a chain, at most two nodes longer."""
    refuted, longest = nothing(), _longest_useful(state, 0, CYCLE) + 2
    for candidate in members(state.refuted):
        if _offer_chain(state, 2 * candidate + 1, longest):
            refuted, longest = refuted | only(candidate), _longest_useful(state, 0, CYCLE) + 2
    return refuted


@subroutine
def _search(state: Struct) -> None:
    """A cycle's start, or a candidate that a chain places, both holds and fails when a victim is assumed."""
    _find_partners(state)
    refuted = state.refuted if state.form == Y_LINKS else _offer_refutations(state)
    for candidate in members(state.paired):
        victims = state.holds[candidate] & state.fails[candidate] & refuted
        if has_any(victims):
            if state.form != Y_LINKS and not has_any(cell_mates(state, candidate) & ~state.refuted):
                _offer_chain(state, 2 * candidate, _longest_useful(state, candidate, FROM_FALSE))
            _offer_cycles(state, candidate, _longest_cycle(state, candidate, victims))


def list_alternating(state: Struct) -> int:
    """Whatever these chains eliminate, a static survey refutes."""
    state.step_count, state.best_rank = 0, NO_STEP
    call(state.parts[SURVEY], state)
    if has_any(state.refuted):
        list_rivals(state)
        forget_steps(state)
        for form in range(X_LINKS, MIXED_LINKS + 1):
            state.form = form
            if _longest_useful(state, 0, CYCLE) > 2:
                _search(state)
        if not state.best_only:
            order_steps(state)
    return 0
