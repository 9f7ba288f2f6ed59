"""Pruning by a relation's diagram: a candidate stays if some path from the first node to the end uses it."""

import numpy as np

from gridwright.kernels.bits import Bits, as_sets, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline
from gridwright.kernels.members import members
from gridwright.search.general.candidates import keep, nothing, only
from gridwright.search.general.groups import lock


def prune_relation(state: Struct) -> bool:
    """False on a contradiction."""
    relation = state.part
    first = np.int64(state.first_member[relation])
    last = state.first_member[relation + 1] - 1 - first
    exits, needs, root = as_sets(state.exits), as_sets(state.needs), np.uint32(state.values[relation])
    start, end = _follow_edges(state, root, first, last)

    cell, supported = state.members[first + last], nothing(state)
    for index in range(start, end):
        node = state.frontier[index]
        fits = exits[node] & as_sets(state.candidates)[cell]
        supported, state.leads_on[node], state.reached[node] = supported | fits, bool(fits), False
        needs[node] = (nothing(state) if without_lowest(fits) else fits) if fits else ~nothing(state)
    if not supported:
        return False

    state.queued[relation], placed = True, nothing(state)  # so that it does not wake itself: that would find nothing
    for place in range(last, -1, -1):
        supported = supported if place == last else _supported_in_layer(state, place)
        keep(state, state.members[first + place], supported)
        placed |= nothing(state) if without_lowest(supported) else supported
    state.queued[relation] = False
    return not needs[root] & ~placed or lock(state, relation, needs[root] & ~placed)


@inline
def _follow_edges(state: Struct, root: Int, first: Int, last: int) -> tuple[int, int]:
    """List the edges that the candidates allow, up to the last layer. Returns where its nodes stand in `frontier`."""
    state.frontier[0], start, end, edge = root, 0, 1, 0
    for place in range(last):
        here, top = as_sets(state.candidates)[state.members[first + place]], end
        state.first_edge[place] = edge
        for index in range(start, end):
            node = state.frontier[index]
            state.leads_on[node] = state.reached[node] = False
            as_sets(state.needs)[node] = ~nothing(state)
            for candidate in members(as_sets(state.exits)[node] & here):
                target = np.uint32(root + state.targets[np.uint64(node * state.number_count + candidate)])
                slot = np.uint64(edge)
                state.edge_source[slot], state.edge_target[slot], state.edge_candidate[slot] = node, target, candidate
                state.frontier[np.uint64(top)] = target
                edge, top, state.reached[target] = edge + 1, top + (not state.reached[target]), True
        start, end = end, top
    state.first_edge[last] = edge
    state.work_left -= 2 * edge
    return start, end


@inline
def _supported_in_layer(state: Struct, place: int) -> Bits:
    """Also notes which of the layer's nodes lead on to the end, and what they need. A dead end needs everything."""
    needs, supported = as_sets(state.needs), nothing(state)
    for edge in range(state.first_edge[place], state.first_edge[place + 1]):
        source, target = state.edge_source[edge], state.edge_target[edge]
        number = only(state, np.int64(state.edge_candidate[edge]))
        state.leads_on[source] |= state.leads_on[target]
        needs[source] &= needs[target] | number
        supported |= number if state.leads_on[target] else nothing(state)
    return supported
