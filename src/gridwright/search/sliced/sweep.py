"""Pruning in all lanes at once. Nothing here branches on what a lane holds."""

import numpy as np

from gridwright.kernels.jit import Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.slices import as_lanes
from gridwright.kernels.vectors import Vector, popcounts
from gridwright.search.sliced.model import MAX_SETS, between


@subroutine
def prune_sets(model: Struct, worker: Struct, start: int, end: int) -> Vector:
    """A certain literal rules out the rest of its set, and a lone one is certain. Returns the lanes with a choice."""
    possible, certain, alive = as_lanes(worker.possible), as_lanes(worker.certain), as_lanes(worker.alive)[0]
    none = undecided = changed = alive & 0
    for index in range(np.uint32(start), np.uint32(end)):
        once = twice = holds = clash = none
        for entry in between(model.first_entry, index):
            may, must = possible[model.entries[entry]], certain[model.entries[entry]]
            twice, once, clash, holds = twice | once & may, once | may, clash | holds & must, holds | must
        failed = alive & (clash | ~once)
        alive, undecided, changed = alive ^ failed, undecided | twice & ~holds, changed | ~(holds | twice)
        as_lanes(worker.failures)[index] += popcounts(failed)
        for entry in between(model.first_entry, index):
            literal = model.entries[entry]
            may, must = possible[literal], certain[literal]
            possible[literal], certain[literal] = may & (must | ~holds), must | may & ~twice
    as_lanes(worker.alive)[0] = alive
    as_lanes(worker.changed)[0] |= changed
    return undecided


@inline
def prune_rivals(model: Struct, worker: Struct) -> None:
    possible, certain, alive = as_lanes(worker.possible), as_lanes(worker.certain), as_lanes(worker.alive)[0]
    for literal in range(np.uint32(model.literal_count if model.first_rival[model.literal_count] else 0)):
        beaten = alive & 0
        for entry in between(model.first_rival, literal):
            beaten |= certain[model.rivals[entry]]
        possible[literal] &= ~beaten
        alive &= ~(beaten & certain[literal])
    as_lanes(worker.alive)[0] = alive


@inline
def prune_diagrams(model: Struct, worker: Struct) -> None:
    """A literal stays if some path through the diagram uses it."""
    possible, ahead, behind = as_lanes(worker.possible), as_lanes(worker.ahead), as_lanes(worker.behind)
    alive = as_lanes(worker.alive)[0]
    for diagram in range(np.uint32(model.diagram_count)):
        first, end = model.first_bundle[diagram], model.first_bundle[diagram + 1]
        for node in range(model.node_count[diagram]):
            ahead[node] = behind[node] = alive & 0
        ahead[model.node_count[diagram] - 1] = alive
        for back in range(end - first):
            rising = np.uint32(end - 1 - back)
            may = possible[model.label[rising]]
            for edge in between(model.first_edge, rising):
                ahead[model.targets[edge]] |= ahead[model.sources[edge]] & may
        as_lanes(worker.failures)[MAX_SETS + diagram] += popcounts(alive & ~ahead[0])
        alive = behind[0] = ahead[0]
        for bundle in range(first, end):
            may, used = possible[model.label[bundle]], alive & 0
            for edge in between(model.first_edge, bundle):
                source, onward = model.sources[edge], behind[model.targets[edge]] & may
                behind[source] |= onward
                used |= onward & ahead[source]
            possible[model.label[bundle]] = used
    as_lanes(worker.alive)[0] = alive
