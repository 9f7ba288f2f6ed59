"""A name for a coloured graph that is the same however its vertices are numbered.

Colours are refined by those of the neighbours until all differ, and then put the vertices in order. Where some stay
alike, each of them is singled out in turn and the least outcome wins: McKay's individualisation and refinement.
"""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TooLarge
from gridwright.core.values import Grid
from gridwright.kernels.chance import scrambled
from gridwright.kernels.jit import kernel

Colours = NDArray[np.uint64]

ROUNDS = 8  # of one refinement; too few would cost time, but never change who shares a name
MOST_WORK = 30_000_000  # edges refined: about half a second
WORK_PER_CALL = 1000


def graph_name(edges: Grid, colours: Grid) -> bytes:
    """`edges` is a list of pairs of vertices. Raises `TooLarge` for a graph so regular that this would take long."""
    graph = _Graph(edges, colours.astype(np.uint64))
    return graph.least_name(graph.refined(graph.colours))


class _Graph:
    def __init__(self, edges: Grid, colours: Colours) -> None:
        self.edges, self.colours, self._work_left = edges, colours, MOST_WORK

    def refined(self, colours: Colours, singled_out: int | None = None) -> Colours:
        self._work_left -= len(self.edges) + WORK_PER_CALL
        if self._work_left < 0:
            raise TooLarge("the puzzle is too regular to be compared with others")
        colours = colours.copy()
        if singled_out is not None:
            colours[singled_out] = ~colours[singled_out]
        _refine(self.edges, colours, np.empty_like(colours))
        return colours

    def least_name(self, colours: Colours) -> bytes:
        """Branches that lead to one name are images of each other, so only one of them is searched."""
        branches = (self.refined(colours, vertex) for vertex in _most_alike(colours))
        different = {self._first_name(branch): branch for branch in branches}
        return min(map(self.least_name, different.values())) if different else self._name(colours)

    def _first_name(self, colours: Colours) -> bytes:
        while alike := _most_alike(colours):
            colours = self.refined(colours, alike[0])
        return self._name(colours)

    def _name(self, colours: Colours) -> bytes:
        """A digest of the whole graph, with its vertices in the order of these colours."""
        order = colours.argsort()
        ends = np.sort(order.argsort()[self.edges], axis=1)  # an edge has no direction
        edges = np.sort(ends[:, 0] * len(order) + ends[:, 1])
        return blake2b(self.colours[order].tobytes() + colours[order].tobytes() + edges.tobytes()).digest()


def _most_alike(colours: Colours) -> list[int]:
    """The vertices of the commonest colour, or none if all colours differ."""
    if len(set(colours.tolist())) == len(colours):
        return []
    different, counts = np.unique(colours, return_counts=True)
    return list(np.flatnonzero(colours == different[counts.argmax()]))


@kernel
def _refine(edges: Grid, colours: Colours, shown: Colours) -> None:
    for _ in range(ROUNDS):
        for vertex in range(len(colours)):
            shown[vertex] = scrambled(colours[vertex])
            colours[vertex] = scrambled(shown[vertex])
        for edge in range(len(edges)):
            first, second = np.uint64(edges[edge, 0]), np.uint64(edges[edge, 1])
            colours[first] += shown[second]
            colours[second] += shown[first]
