"""A Sudoku in the editor. Its `regions` may have any size, and 0 is a cell that is in none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, Self

import numpy as np

from gridwright.constraints.fields import Choice, Field, Flag
from gridwright.constraints.types.groups import JigsawRegion
from gridwright.core.frame import Cells, default_box
from gridwright.core.rules import Rules
from gridwright.core.values import named_choice, number_grid
from gridwright.core.words import counted, dimensions, row_and_column
from gridwright.families.draft import Draft
from gridwright.families.family import Family, side_of
from gridwright.families.text.symbols import MAX_SIZE, MIN_SIZE
from gridwright.sudoku.layout import layout_constraints
from gridwright.sudoku.puzzle import Sudoku

JIGSAW, NO_BOXES = "jigsaw", "none"
NO_REGION = 0


class _EarlyRegion(JigsawRegion):
    """One that is finished while others are not. It is no box yet, so rules that go by boxes wait for them all."""

    type = "region"


class SudokuDraft(Draft):
    usual_shape, sides = (9, 9), range(MIN_SIZE, MAX_SIZE + 1)
    brush = (
        "Regions",
        "Drag from a region to make it grow, or over all the cells of a new one. Tap a cell to take it out.",
    )

    @classmethod
    def blank(cls, family: type[Family], height: int, width: int) -> Self:
        empty = [[0] * width for _ in range(height)]
        has_boxes = default_box(height)[0] > 1
        return cls(family, {"kind": family.kind, "givens": empty} | ({} if has_boxes else {"regions": empty}))

    @classmethod
    def of(cls, puzzle: Family) -> Self:
        """Cages and diagonals become constraints, like those that are drawn."""
        assert isinstance(puzzle, Sudoku)
        layout = puzzle.layout
        if layout.regions and NO_REGION in layout.regions:
            layout = layout._replace(regions=tuple(label + 1 for label in layout.regions))
        drawn = [each for each in layout_constraints(layout) if each.type in ("cage", "diagonal")]
        plain = puzzle.with_layout(layout._replace(cages=(), diagonals=False), (*drawn, *puzzle.constraints))
        plain.extra, plain.marks, plain.marks_are_puzzle = puzzle.extra, puzzle.marks, puzzle.marks_are_puzzle
        return super().of(plain)

    @cached_property
    def size(self) -> int:
        return side_of(self.record.get("givens"), None, None)

    @cached_property
    def regions(self) -> Mapping[int, Cells]:
        """The cells with each label. Empty, if the grid has boxes."""
        regions = defaultdict(list)
        if (stated := self.record.get("regions")) is not None:
            labels = number_grid(stated, (self.size, self.size), None, "the regions", row_and_column)
            for cell, label in enumerate(labels.ravel().tolist()):
                regions[label].append(cell)
        return {label: tuple(cells) for label, cells in sorted(regions.items())}

    @cached_property
    def layout_flaws(self) -> Sequence[tuple[str, Cells]]:
        flaws = []
        for label, cells in self.regions.items():
            if label == NO_REGION:
                flaws.append((f"{counted(len(cells), 'cell')} {'are' if cells[1:] else 'is'} in no region", cells))
            elif len(cells) != self.size:
                where = row_and_column(divmod(cells[0], self.size))
                flaws.append((f"the region at {where} has {counted(len(cells), 'cell')}, but needs {self.size}", cells))
        return flaws

    @cached_property
    def stand_in(self) -> Family:
        rows = {"regions": [[row] * self.size for row in range(1, self.size + 1)]} if self.layout_flaws else {}
        return self.family.from_record({**self.record, **rows, "constraints": None})

    @cached_property
    def grid(self) -> Rules:
        rules = self.stand_in.rules_to_dig()
        if not self.layout_flaws:
            return rules
        rules = rules.with_only([not isinstance(each, JigsawRegion) for each in rules.constraints])
        whole = {label: cells for label, cells in self.regions.items() if label and len(cells) == self.size}
        return rules.with_constraints([_EarlyRegion(rules.frame, cells=whole[label], label=label) for label in whole])

    def painted(self, cells: Cells) -> Self:
        labels = self._labels()
        label = labels[cells[0]]
        if label and len(cells) == 1:
            label = NO_REGION
        elif not label:
            label = _unused(labels)
        elif len(set(cells)) == self.size:
            labels = [NO_REGION if each == label else each for each in labels]
        for cell in cells:
            labels[cell] = label
        if labels.count(NO_REGION) == self.size == len(set(labels)):  # the last region draws itself
            labels = [each or _unused(labels) for each in labels]
        return self.but(regions=np.reshape(labels, self.grid.shape).tolist())

    def _labels(self) -> list[int]:
        """Each cell's region or, at first, its box."""
        regions = self.regions or dict(enumerate(self.frame.boxes if self.frame.has_boxes else (), 1))
        label_of = {cell: label for label, cells in regions.items() for cell in cells}
        return [label_of.get(cell, NO_REGION) for cell in self.frame.cells]

    @cached_property
    def _boxes(self) -> Mapping[str, list[int]]:
        shapes = [[height, self.size // height] for height in range(2, self.size) if not self.size % height]
        return {**{dimensions(shape): shape for shape in shapes}, NO_BOXES: [1, self.size]}

    @property
    def settings(self) -> tuple[Mapping[str, Field[Any]], Mapping[str, Any]]:
        assert isinstance(self.stand_in, Sudoku)
        layout, fields = self.stand_in.layout, dict[str, Field[Any]](boxes=Choice(*self._boxes, JIGSAW))
        boxes = JIGSAW if self.regions else NO_BOXES if 1 in layout.box else dimensions(layout.box)
        return fields | ({} if 1 in layout.box else {"windows": Flag()}), {"boxes": boxes, "windows": layout.windows}

    def with_setting(self, key: str, value: Any) -> Self:
        if key != "boxes":
            return super().with_setting(key, value or None)
        if named_choice(value, [*self._boxes, JIGSAW], "the boxes") == JIGSAW:
            return self.but(regions=np.zeros_like(self.givens).tolist())
        windows = None if value == NO_BOXES else self.record.get("windows")
        return self.but(box=self._boxes[value], regions=None, windows=windows)


def _unused(labels: Sequence[int]) -> int:
    return next(label for label in count(1) if label not in labels)
