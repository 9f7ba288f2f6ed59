"""A Kakuro in the editor. A run's sum may be null, and a run may still be too long."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gridwright.core.frame import Cells
from gridwright.core.rules import Group, Rules
from gridwright.core.values import whole_number
from gridwright.families.clues import Total
from gridwright.families.draft import Draft
from gridwright.families.family import Family
from gridwright.kakuro.drawing import Clues, clue_spot
from gridwright.kakuro.kinds import MAX_SIDE
from gridwright.kakuro.puzzle import checked_size
from gridwright.kakuro.runs import DIGITS, LARGEST_CLUE, Run, Shape, as_records, blocks_between, read_runs, runs_in

BLANK = 0  # as a run's sum


class KakuroDraft(Draft):
    usual_shape, is_square, sides = (8, 8), False, range(2, MAX_SIDE + 1)
    brush = "Blocks", "Tap a cell, or drag over several, to turn them into blocks or back."

    @classmethod
    def blank(cls, family: type[Family], height: int, width: int) -> Self:
        is_open = np.pad(np.ones((height - 1, width - 1), np.bool_), ((1, 0), (1, 0)))
        record = {"kind": family.kind, "shape": [height, width], "givens": [[0] * width for _ in range(height)]}
        return cls(family, record | {"runs": _records(_stretches(is_open), (height, width))})

    @cached_property
    def _shape(self) -> Shape:
        return checked_size(self.record.get("shape"))

    @cached_property
    def runs(self) -> Sequence[Run]:
        return read_runs(self.record.get("runs"), self._shape, is_draft=True)

    @cached_property
    def stand_in(self) -> Family:
        return self.family.from_record({"shape": [1, 1], "runs": [{"sum": 1, "cells": ["r1c1"]}]})

    @cached_property
    def grid(self) -> Rules:
        groups = [Group(each.cells, each.name, "run") for each in self.totals if len(each.cells) <= len(DIGITS)]
        blocks = blocks_between(self.runs, self._shape)
        return Rules(self._shape, DIGITS, groups, blocks=blocks).with_constraints([Clues(self.runs)])

    @cached_property
    def totals(self) -> Sequence[Total]:
        width = self._shape[1]
        return [
            Total(tuple(run.cells(width)), run.sum or None, run.name(width), run.direction, clue_spot(run, width))
            for run in self.runs
        ]

    def with_totals(self, sums: Sequence[int | None]) -> Self:
        checked = (BLANK if total is None else whole_number(total, "a run's sum", 1, LARGEST_CLUE) for total in sums)
        runs = [run._replace(sum=total) for run, total in zip(self.runs, checked, strict=True)]
        return self.but(runs=_records(runs, self._shape))

    @property
    def layout_flaws(self) -> Sequence[tuple[str, Cells]]:
        too_long = [total for total in self.totals if len(total.cells) > len(DIGITS)]
        flaws = [(f"{each.name} has {len(each.cells)} cells, and needs a block", each.cells) for each in too_long]
        return flaws if self.runs else [("every cell is a block", ())]

    def painted(self, cells: Cells) -> Self:
        """All become what the first is not. A run keeps its sum as long as it starts in the same cell."""
        before = np.isin(np.arange(self.grid.size), self.frame.cells).reshape(self.grid.shape)
        after = before.copy()
        after.flat[list(cells)] = not before.flat[cells[0]]
        sums, untouched = {run[:2]: run.sum for run in self.runs}, set(_stretches(before))
        runs = [
            run._replace(sum=sums.get(run[:2], BLANK))
            for run in _stretches(after)
            if run[:2] in sums or run not in untouched  # a puzzle that was opened may have had no run there
        ]
        lone = [run for run in self.runs if run.length == 1 and run.sum and run._replace(sum=BLANK) in _ones(after)]
        return self.but(runs=_records(sorted({*runs, *lone}), self._shape), givens=(self.givens * after).tolist())


def _ones(is_open: NDArray[np.bool_]) -> list[Run]:
    return [run._replace(sum=BLANK) for run in runs_in(is_open.astype(np.int64), 1) if run.length == 1]


def _stretches(is_open: NDArray[np.bool_]) -> list[Run]:
    """The runs, with blank sums. A cell between four blocks is a run across."""
    ones = _ones(is_open)
    alone_down = {run.first for run in ones if run.is_down}
    longer = [run._replace(sum=BLANK) for run in runs_in(is_open.astype(np.int64))]
    return sorted(longer + [run for run in ones if not run.is_down and run.first in alone_down])


def _records(runs: Sequence[Run], shape: Shape) -> list[dict[str, object]]:
    return [record | {"sum": record["sum"] or None} for record in as_records(runs, shape)]
