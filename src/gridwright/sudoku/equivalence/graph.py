"""Any Sudoku as a graph: each cell is joined to its groups, and to its given or its candidates.

Two puzzles have the same graph when some order of the cells and naming of the numbers turns one into the other.
"""

import functools
from itertools import chain

import numpy as np

from gridwright.core.values import Grid, Marks
from gridwright.search.labelling import graph_name
from gridwright.sudoku.layout import Layout, empty_rules

CELL, NUMBER = 0, 1
GROUP_COLOURS = {"row": 2, "column": 2, "box": 3, "diagonal": 4, "window": 5, "cage": 6}
COLOURS = 7  # a cage's sum, and the number where there are cages, add multiples of this


def sudoku_name(layout: Layout, givens: Grid, marks: Marks | None) -> bytes:
    """A name that just its equivalents share. The marks, if there are any, take the place of the givens."""
    cells, numbers = np.flatnonzero(givens), givens[givens > 0]
    if marks:
        cells, numbers = np.repeat(range(len(marks)), list(map(len, marks))), np.fromiter(chain(*marks), np.int64)
    edges, colours = _empty_graph(layout)
    edges = np.concatenate([edges, np.column_stack([cells, layout.size**2 + numbers - 1])])
    return min(graph_name(edges, reading) for reading in colours)


@functools.lru_cache(maxsize=16)
def _empty_graph(layout: Layout) -> tuple[Grid, list[Grid]]:
    """The edges, and each way to colour the vertices: the cells, then the numbers, then the groups and the cages."""
    size, groups = layout.size, empty_rules(layout._replace(cages=())).groups
    members = [group.cells for group in groups]
    members += [tuple(cage.flat_cells(size)) for cage in layout.cages]
    edges = np.array([(cell, vertex) for vertex, cells in enumerate(members, size**2 + size) for cell in cells])
    kinds = [group.kind for group in groups] + ["cage"] * len(layout.cages)
    colours = np.array([CELL] * size**2 + [NUMBER] * size + [GROUP_COLOURS[kind] for kind in kinds])
    if not layout.cages:
        return edges, [colours]

    # Sums leave only one renaming, which counts the numbers down from the top.
    upwards = [*range(1, size + 1), *[0] * len(groups), *(cage.sum for cage in layout.cages)]
    both_ways = [*[size + 1] * size, *[0] * len(groups), *((size + 1) * len(cage.cells) for cage in layout.cages)]
    readings = np.array(upwards), np.subtract(both_ways, upwards)
    return edges, [colours + COLOURS * np.pad(values, (size**2, 0)) for values in readings]
