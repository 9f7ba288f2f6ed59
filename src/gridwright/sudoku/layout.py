"""Where a Sudoku's groups and cages lie."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.values import LARGEST_SUM, cells_of, sized, whole_number
from gridwright.core.words import Position, counted, dimensions, listed, quoted, row_and_column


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

    def variants(self) -> list[str]:
        traits = {"killer": self.cages, "jigsaw": self.regions, "diagonal": self.diagonals, "window": self.windows}
        return [trait for trait, present in traits.items() if present]

    def instructions(self) -> str:
        groups = {
            "row": True,
            "column": True,
            "outlined region": self.regions,
            "box": not self.regions and 1 not in self.box,
            "shaded window": self.windows,
            "diagonal": self.diagonals,
        }
        rule = f"Every {listed(group for group, present in groups.items() if present)} holds 1 to {self.size}."
        return rule + " A dashed cage holds different numbers with the sum shown." * bool(self.cages)


CLASSIC = Layout(9, (3, 3))


@functools.lru_cache(maxsize=32)
def default_box(size: int) -> tuple[int, int]:
    """As square as possible, and no taller than wide."""
    height = max(height for height in range(1, math.isqrt(size) + 1) if size % height == 0)
    return height, size // height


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


def checked_cages(cages: Any, size: int) -> tuple[Cage, ...]:
    return tuple(
        _checked_cage(cage, f"cage {index}", size) for index, cage in enumerate(sized(cages, "cages", size * size), 1)
    )


def _checked_cage(cage: Any, name: str, size: int) -> Cage:
    cage = cage._asdict() if isinstance(cage, Cage) else cage
    if not isinstance(cage, Mapping) or not {"sum", "cells"} <= cage.keys():
        raise InvalidInput(f'{name} is {quoted(cage)}, but must be like {{"sum": 10, "cells": [[1, 1], [1, 2]]}}')
    cells = []
    for cell in sized(cage["cells"], f"the list of cells of {name}", size * size):
        row, column = cells_of(cell, (2,), f"a [row, column] of {name}")
        cells.append(
            (whole_number(row, f"a row in {name}", 1, size), whole_number(column, f"a column in {name}", 1, size))
        )
    if not cells or len(set(cells)) < len(cells):
        raise InvalidInput(f"{name} names a cell twice" if cells else f"{name} has no cells")
    return Cage(whole_number(cage["sum"], f"the sum of {name}", -LARGEST_SUM), tuple(cells))


@functools.lru_cache(maxsize=16)
def empty_rules(layout: Layout) -> Rules:
    size, lines = layout.size, []
    for cage in layout.cages:
        cells = cage.flat_cells(size)
        lines.append(Line(cells, cage.sum, f"the cage at {row_and_column(divmod(min(cells), size))}", "cage"))
    groups = [*_full_groups(layout), *(Group(line.cells, line.name, line.kind) for line in lines)]
    return Rules((size, size), range(1, size + 1), groups, lines)


def _full_groups(layout: Layout) -> Iterator[Group]:
    size, (height, width) = layout.size, layout.box
    cells = np.arange(size * size).reshape(size, size)

    def blocks(kind: str, corners: list[Position]) -> Iterator[Group]:
        for index, (top, left) in enumerate(corners, 1):
            yield Group(cells[top : top + height, left : left + width].ravel().tolist(), f"{kind} {index}", kind)

    for kind, side in (("row", cells), ("column", cells.T)):
        yield from (Group(members, f"{kind} {index}", kind) for index, members in enumerate(side.tolist(), 1))
    if layout.regions:
        for label in sorted(set(layout.regions)):
            members = [cell for cell, region in enumerate(layout.regions) if region == label]
            yield Group(members, f"region {label}", "box")
    else:
        yield from blocks("box", [(top, left) for top in range(0, size, height) for left in range(0, size, width)])
    if layout.diagonals:
        yield Group(cells.diagonal().tolist(), "the main diagonal", "diagonal")
        yield Group(cells[:, ::-1].diagonal().tolist(), "the anti-diagonal", "diagonal")
    if layout.windows:  # boxes with a gap of one cell all round
        tops, lefts = range(1, size - height, height + 1), range(1, size - width, width + 1)
        yield from blocks("window", [(top, left) for top in tops for left in lefts])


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
    tightened = Rules(rules.shape, rules.numbers, [*rules.groups, *gaps], rules.lines)
    return tightened.with_clues(rules.givens, rules.candidates)
