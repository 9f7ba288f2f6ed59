"""Where a Sudoku's groups and cages lie."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.types.groups import Box, Diagonal, JigsawRegion, Window
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame, row_and_column_of
from gridwright.core.rules import Group, Rules
from gridwright.core.values import LARGEST_SUM, cells_of, sized, whole_number
from gridwright.core.words import counted, dimensions, quoted, row_and_column


class Cage(NamedTuple):
    """Cells that all differ and add up to `sum`. Each is (row, column), counted from 1 as in a record."""

    sum: int
    cells: tuple[tuple[int, int], ...]

    def flat_cells(self, size: int) -> list[int]:
        return [(row - 1) * size + column - 1 for row, column in self.cells]


class Layout(NamedTuple):
    size: int
    box: tuple[int, int]
    diagonals: bool = False
    windows: bool = False
    regions: tuple[int, ...] | None = None  # each cell's region, row after row; they replace the boxes
    cages: tuple[Cage, ...] = ()


CLASSIC = Layout(9, (3, 3))


def checked_box(box: Any, size: int) -> tuple[int, int]:
    sides = [
        whole_number(side, "a side of the box", 1, size) for side in cells_of(box, (2,), "the box [height, width]")
    ]
    if sides[0] * sides[1] != size:
        raise InvalidInput(f"a box of {dimensions(sides)} cannot hold the {size} numbers of this Sudoku")
    return sides[0], sides[1]


def checked_regions(regions: Any, size: int) -> tuple[int, ...]:
    labels = tuple(
        whole_number(label, f"the region of {row_and_column(divmod(cell, size))}")
        for cell, label in enumerate(cells_of(regions, (size, size), "the regions"))
    )
    for label, count in sorted(Counter(labels).items()):
        if count != size:
            raise InvalidInput(f"region {label} has {counted(count, 'cell')}, but needs {size}")
    return labels


def checked_cages(records: Any, size: int) -> tuple[Cage, ...]:
    return tuple(
        _checked_cage(cage, f"cage {index}", size) for index, cage in enumerate(sized(records, "cages", size * size), 1)
    )


def _checked_cage(cage: Any, name: str, size: int) -> Cage:
    cage = cage._asdict() if isinstance(cage, Cage) else cage
    if not isinstance(cage, Mapping) or not {"sum", "cells"} <= cage.keys():
        raise InvalidInput(f'{name} is {quoted(cage)}, but must be like {{"sum": 10, "cells": [[1, 1], [1, 2]]}}')
    cells = []
    for cell in sized(cage["cells"], f"the list of cells of {name}", size * size):
        row, column = row_and_column_of(cell, f"a cell of {name}")
        cells.append(
            (whole_number(row, f"a row in {name}", 1, size), whole_number(column, f"a column in {name}", 1, size))
        )
    if not cells or len(set(cells)) < len(cells):
        raise InvalidInput(f"{name} names a cell twice" if cells else f"{name} has no cells")
    return Cage(whole_number(cage["sum"], f"the sum of {name}", -LARGEST_SUM), tuple(cells))


@functools.lru_cache(maxsize=16)
def empty_rules(layout: Layout) -> Rules:
    """A Latin square with the box [1, n] still has its rows as boxes, which the solvers for Sudoku expect."""
    rules = _rows_and_columns(layout.size)
    if 1 in layout.box and not layout.regions:
        rules = rules.with_parts(box.group(box.cells) for box in _boxes(Box, layout, rules.frame))
    return rules.with_constraints(list(layout_constraints(layout)))


@functools.cache
def _rows_and_columns(size: int) -> Rules:
    cells = np.arange(size * size).reshape(size, size)
    sides = (("row", cells.tolist()), ("column", cells.T.tolist()))
    groups = [Group(line, f"{kind} {index}", kind) for kind, side in sides for index, line in enumerate(side, 1)]
    return Rules(cells.shape, range(1, size + 1), groups)


def layout_constraints(layout: Layout) -> Iterator[Constraint]:
    size, frame = layout.size, _rows_and_columns(layout.size).frame
    for label in sorted(set(layout.regions or ())):
        cells = tuple(cell for cell, region in enumerate(layout.regions or ()) if region == label)
        yield JigsawRegion(frame, cells=cells, label=label)
    if not layout.regions and 1 not in layout.box:
        yield from _boxes(Box, layout, frame)
    if layout.diagonals:
        yield from (Diagonal(frame, direction=direction) for direction in ("down", "up"))
    if layout.windows:
        yield from _boxes(Window, layout, frame, gap=1)
    for cage in layout.cages:
        from gridwright.constraints.types import cages  # with its teaching, which a classic Sudoku need not wait for

        yield cages.Cage.of(frame, {"cells": tuple(cage.flat_cells(size)), "sum": cage.sum})


def _boxes(kind: type[Box], layout: Layout, frame: Frame, gap: int = 0) -> Iterator[Box]:
    """As many as fit with that gap all round."""
    size, (height, width) = layout.size, layout.box
    cells = np.arange(size * size).reshape(size, size)
    tops, lefts = (range(gap, size - side - gap + 1, side + gap) for side in layout.box)
    for label, (top, left) in enumerate(itertools.product(tops, lefts), 1):
        yield kind(frame, cells=tuple(cells[top : top + height, left : left + width].ravel().tolist()), label=label)


def with_window_gaps(rules: Rules, layout: Layout) -> Rules:
    """The gaps between square windows are groups too. Without them a 25×25 grid with diagonals is not filled."""
    height, width = layout.box
    if not layout.windows or height != width:
        return rules
    lines = np.arange(layout.size)
    strips = np.where(lines % (height + 1), lines // (height + 1) + 1, 0)  # strip 0 is the gaps
    gaps = [
        np.flatnonzero(np.outer(strips == down, strips == across))
        for down, across in np.ndindex(height, width)
        if 0 in (down, across)
    ]
    return rules.with_parts(Group(cells.tolist(), "a gap between the windows") for cells in gaps)
