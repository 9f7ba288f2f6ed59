"""A machine unrolled over its cells. Each path through the layers of a diagram is one filling that the rule allows."""

import functools
import itertools
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TooLarge
from gridwright.core.machines import Machine
from gridwright.core.parts import Relation

Layer = NDArray[np.int32]

REFUSED = -1
_DEAD_END = np.int32(REFUSED).tobytes()
MAX_STEPS = 2_000_000  # of the machine, in unrolling one relation: about a second


@dataclass(frozen=True, eq=False)
class Diagram:
    """Entry [node, k] of a layer is the next layer's node after the k-th number, or REFUSED.

    The first layer has one node, and the last leads only to node 0. No path is a dead end, no two nodes have the same
    future, and the nodes are in a fixed order, so machines that allow the same fillings have equal layers.
    """

    layers: tuple[Layer, ...]  # one for each cell

    @property
    def allows_nothing(self) -> bool:
        return bool((self.layers[0] == REFUSED).all())

    @functools.cached_property
    def targets(self) -> Layer:
        """All the layers as one, in which the nodes are numbered straight through."""
        sizes = list(map(len, self.layers))
        nodes, next_layer = np.concatenate(self.layers), np.cumsum(sizes, dtype=np.int32).repeat(sizes)[:, None]
        return np.where(nodes == REFUSED, REFUSED, nodes + next_layer)

    def supported(self, possible: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Given entry [cell, k] for whether a cell may hold the k-th number, those that some filling uses."""
        edges, reached = [], np.zeros(1, np.intp)
        for layer, allowed in zip(self.layers, possible, strict=True):
            edges.append(np.full_like(layer, REFUSED))
            edges[-1][reached] = np.where(allowed, layer[reached], REFUSED)
            reached = np.unique(edges[-1][edges[-1] != REFUSED]).astype(np.intp)
        used = np.zeros_like(possible)
        for place in reversed(range(len(edges))):
            leads_on = np.isin(edges[place], reached)
            used[place], reached = leads_on.any(axis=0), np.flatnonzero(leads_on.any(axis=1))
        return used


def diagram_of(relation: Relation, numbers: tuple[int, ...]) -> Diagram:
    try:
        return unrolled(relation.machine, len(relation.cells), numbers)
    except TooLarge:
        raise TooLarge(
            f"{relation.name} has too many states: following them all takes over {MAX_STEPS:,} steps; split it up"
        ) from None


@functools.lru_cache(maxsize=4096)
def unrolled(machine: Machine, length: int, numbers: tuple[int, ...]) -> Diagram:
    states: dict[Hashable, int] = {machine.start: 0}
    layers, steps, step = [], 0, machine.step
    for _ in range(length):
        if (steps := steps + len(states) * len(numbers)) > MAX_STEPS:
            raise TooLarge
        following: dict[Hashable, int] = {}
        targets = [
            REFUSED if (after := step(state, number)) is None else following.setdefault(after, len(following))
            for state in states
            for number in numbers
        ]
        layers.append(np.array(targets, np.int32).reshape(len(states), len(numbers)))
        states = following
    return reduced(layers, [bool(machine.accepts(state)) for state in states])


def reduced(layers: Sequence[Layer], accepted: Sequence[bool]) -> Diagram:
    """The diagram of layers that may have dead ends and twins. `accepted` is about the nodes after the last."""
    renamed, kept = [0 if each else REFUSED for each in accepted], list[Layer]()
    for layer in reversed(layers):
        futures = np.array([*renamed, REFUSED], np.int32).take(layer)  # REFUSED, as an index, finds itself
        rows = futures.view(f"V{futures.itemsize * layer.shape[1]}").ravel().tolist()  # as bytes
        distinct = sorted(set(rows) - {_DEAD_END * layer.shape[1]})
        node_of = dict(zip(distinct, itertools.count()))
        renamed = [node_of.get(row, REFUSED) for row in rows]
        kept.append(np.frombuffer(b"".join(distinct), np.int32).reshape(-1, layer.shape[1]).copy())
    if not len(kept[-1]):  # nothing is allowed
        kept = [np.full((1, layer.shape[1]), REFUSED, np.int32) for layer in layers]
    return Diagram(tuple(reversed(kept)))
