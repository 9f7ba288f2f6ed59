"""A sum or a relation as the smallest diagram over the literals.

While unrolling, a node has a key. Its high bits are a node of the relation's own diagram, or the total that the sum has
still to make. Its low bits are the candidates that the current run has used.
"""

import numpy as np

from gridwright.kernels.bits import highest, lowest
from gridwright.kernels.chance import scrambled
from gridwright.kernels.jit import Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.members import members
from gridwright.search.general.candidates import sees, span
from gridwright.search.general.model import RELATION
from gridwright.search.sliced.literals import literal_of, open_candidates, root_candidates
from gridwright.search.sliced.model import MAX_BUNDLES, MAX_DIAGRAMS, MAX_EDGES, MAX_NODES, SLOTS

DEAD = -1  # as a node
REFUSED = -(1 << 63)  # as a key
USED_BITS = 32
LARGEST_TOTAL = 1 << 29
EDGES_FOR_RUNS = 1200
LONGEST_WITH_RUNS = 7  # a longer relation would hardly ever fit in so many
MIXER = 1_000_003  # for a hash of a node's children


@inline
def add_diagram(model: Struct, general: Struct, part: int) -> bool:
    """False if there is no room. It refuses repeats within a run too, unless that takes too many edges."""
    is_sum, bundle_count = general.roles[part] != RELATION, model.bundle_count
    for refuses_repeats in (True, False):
        if refuses_repeats and not is_sum and len(span(general, part)) > LONGEST_WITH_RUNS:
            continue
        if model.diagram_count == MAX_DIAGRAMS or (is_sum and not _note_bounds(model, general, part)):
            return False
        _note_runs(model, general, part, refuses_repeats)
        room = EDGES_FOR_RUNS if refuses_repeats else MAX_EDGES
        layers = _unroll(model, general, part, min(4 * room, MAX_NODES))
        if layers == 0:
            return True
        if layers > 0 and _reduce(model, general, layers, min(model.first_edge[bundle_count] + room, MAX_EDGES)):
            model.diagram_count += 1
            model.first_bundle[model.diagram_count] = model.bundle_count
            return True
        model.bundle_count = bundle_count
    return False


@inline
def _note_bounds(model: Struct, general: Struct, part: int) -> bool:
    """For each member, what those after it can make."""
    least = most = 0
    for member in range(len(span(general, part)) - 1, -1, -1):
        index = general.first_member[part] + member
        here, factor = root_candidates(general, general.members[index]), general.factors[index]
        model.least_left[member], model.most_left[member] = least, most
        low, high = factor * general.numbers[lowest(here)], factor * general.numbers[highest(here)]
        least, most = least + min(low, high), most + max(low, high)
        if max(-least, most) > LARGEST_TOTAL:
            return False
    return True


@inline
def _note_runs(model: Struct, general: Struct, part: int, refuses_repeats: bool) -> None:
    """For each member, the candidates of the rest of its run. A run is members in a row that all differ."""
    first, clashing = np.int64(general.first_member[part]), np.int64(0)
    run_end = length = len(span(general, part))
    for member in range(length - 1, -1, -1):
        place, joins = general.members[first + member], refuses_repeats
        if general.roles[part] != RELATION:
            joins = joins and not general.ends_run[first + member]
        for later in range(member + 1, run_end):
            joins = joins and sees(general, place, general.members[first + later])
        clashing, run_end = (clashing, run_end) if joins else (np.int64(0), member + 1)
        model.clashing[member], clashing = clashing, clashing | root_candidates(general, place)


@inline
def _step(model: Struct, general: Struct, part: int, member: int, key: int, candidate: int) -> int:
    if general.roles[part] == RELATION:
        ahead = general.targets[(general.values[part] + (key >> USED_BITS)) * general.number_count + candidate]
        fits = ahead >= 0
    else:
        ahead = (key >> USED_BITS) - general.factors[general.first_member[part] + member] * general.numbers[candidate]
        fits = model.least_left[member] <= ahead <= model.most_left[member]
    if key >> candidate & 1 or not fits:
        return REFUSED
    return int(ahead << USED_BITS | (key | 1 << candidate) & model.clashing[member])


@subroutine
def _past_solved(model: Struct, general: Struct, part: int, member: int, key: int) -> int:
    """The key after the solved cells from this member on."""
    for index in range(general.first_member[part] + member, general.first_member[part + 1]):
        place = general.members[index]
        if key == REFUSED or open_candidates(general, place):
            break
        key, member = _step(model, general, part, member, key, lowest(root_candidates(general, place))), member + 1
    return key


@subroutine
def _first_with(model: Struct, key: int, node: int) -> int:
    """The first node that came with this key in this generation, which may be this one."""
    slot = np.int64(scrambled(np.uint64(key))) & SLOTS - 1
    while model.slot_generation[slot] == model.generation:
        if model.slot_key[slot] == key:
            return int(model.slot_node[slot])
        slot = slot + 1 & SLOTS - 1
    model.slot_generation[slot], model.slot_key[slot], model.slot_node[slot] = model.generation, key, node
    return node


@inline
def _unroll(model: Struct, general: Struct, part: int, room: int) -> int:
    """Fill in `children`, with a layer for each open cell. Returns the layers, or -1 if there is no room."""
    start = 0 if general.roles[part] == RELATION else general.values[part] << USED_BITS
    model.keys[0], model.layer_start[0], layers, count = _past_solved(model, general, part, 0, start), 0, 0, 1
    if model.keys[0] == REFUSED:
        return -1
    for member, index in enumerate(span(general, part)):
        candidates = open_candidates(general, general.members[index])
        if not candidates:
            continue
        model.generation += 1
        model.layer_member[layers], model.layer_start[layers + 1] = general.members[index], count
        for node in range(model.layer_start[layers], count):
            if count + general.number_count > room:
                return -1
            for candidate in members(candidates):
                key = _step(model, general, part, member, model.keys[node], candidate)
                key = _past_solved(model, general, part, member + 1, key)
                child = DEAD if key == REFUSED else _first_with(model, key, count)
                model.children[node * general.number_count + candidate], model.keys[count] = child, key
                count += child == count
        layers += 1
    for node in range(model.layer_start[layers], count):
        model.renamed[node] = 0
    return layers


@inline
def _reduce(model: Struct, general: Struct, layers: int, edge_limit: int) -> bool:
    """From the last layer back, drop dead ends, merge twins, and write the bundles. False if there is no room."""
    count, width, edge = 1, general.number_count, np.int64(model.first_edge[model.bundle_count])
    for layer in range(layers - 1, -1, -1):
        place, first = model.layer_member[layer], count
        candidates = open_candidates(general, place)
        count = _merge_twins(model, layer, candidates, width, count)
        for candidate in members(candidates):
            if edge + count - first > edge_limit or model.bundle_count == MAX_BUNDLES:
                return False
            for node in range(first, count):
                child = model.children[model.distinct[node] * width + candidate]
                model.sources[edge], model.targets[edge], edge = node, child, edge + (child != DEAD)
            model.label[model.bundle_count] = literal_of(model, general, place, candidate)
            model.bundle_count += 1
            model.first_edge[model.bundle_count] = edge
    model.node_count[model.diagram_count] = max(count, 2) + (model.renamed[0] == DEAD)  # the last node is the start
    return True


@inline
def _merge_twins(model: Struct, layer: int, candidates: np.int64, width: int, count: int) -> int:
    """Give the layer's different live nodes new names from `count` on. Returns the next free name."""
    model.generation += 1
    for node in range(model.layer_start[layer], model.layer_start[layer + 1]):
        digest, is_alive = 0, False
        for candidate in members(candidates):
            child = model.children[node * width + candidate]
            child = model.children[node * width + candidate] = DEAD if child == DEAD else model.renamed[child]
            digest, is_alive = digest * MIXER + child, is_alive | (child != DEAD)
        twin = _first_with(model, digest, node)
        is_twin = twin != node
        for candidate in members(candidates):
            is_twin &= model.children[node * width + candidate] == model.children[twin * width + candidate]
        model.renamed[node] = model.renamed[twin] if is_twin else count if is_alive else DEAD
        model.distinct[count] = node
        count += is_alive and not is_twin
    return count
