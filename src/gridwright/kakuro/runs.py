"""A Kakuro's runs: reading them from a record or from a grid, and saying what is wrong with one."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame, pieces
from gridwright.core.values import Grid, sized, whole_number
from gridwright.core.words import listed, quoted, row_and_column
from gridwright.kakuro.kinds import MAX_SIDE

DIGITS = range(1, 10)
MAX_RUNS = MAX_SIDE**2  # each needs a cell, and a block or the edge before it, in one of two directions
LARGEST_CLUE = 999  # one over 45 is well formed, and only leaves no solution
ALL_SERIES = 12  # no run has more
DIRECTIONS = "across", "down"
EXAMPLE = '{"sum": 4, "cells": ["r2c2", "r2c3"]}'
_OPEN = [b"\1" * length for length in range(MAX_SIDE + 1)]

Shape = tuple[int, int]


class Run(NamedTuple):
    """Cells in a row or a column, from one block to the next. In order, the runs across come first."""

    is_down: bool
    first: int  # cell
    length: int
    sum: int

    @property
    def direction(self) -> str:
        return DIRECTIONS[self.is_down]

    def cells(self, width: int) -> range:
        step = width if self.is_down else 1
        return range(self.first, self.first + self.length * step, step)

    def name(self, width: int) -> str:
        return f"the run {self.direction} from {row_and_column(divmod(self.first, width))}"

    def clue_place(self, width: int) -> tuple[int, int]:
        """The row and the column of the cell before it, of which one is -1 if it starts at the edge."""
        row, column = divmod(self.first, width)
        return (row - 1, column) if self.is_down else (row, column - 1)


@functools.lru_cache(maxsize=64)
def frame_of(shape: Shape) -> Frame:
    return Frame(*shape, tuple(DIGITS))


def runs_in(grid: Grid, shortest: int = 2) -> list[Run]:
    """Those of a filled grid, where 0 is a block."""
    runs, width = [], grid.shape[1]
    for is_down, side in ((False, grid), (True, grid.T)):
        padded = np.pad(side, ((0, 0), (1, 1)))
        lines, edges = np.nonzero(np.diff(padded > 0))
        lines, starts, ends, totals = lines[::2], edges[::2], edges[1::2], padded.cumsum(axis=1)
        firsts = starts * width + lines if is_down else lines * width + starts
        found = np.column_stack([firsts, ends - starts, totals[lines, ends] - totals[lines, starts]])
        runs += [Run(is_down, *run) for run in found.tolist() if run[1] >= shortest]
    return sorted(runs)


def read_runs(stated: Any, shape: Shape, is_draft: bool = False) -> tuple[Run, ...]:
    """From a record's `runs`. Each must go from a block, or the edge, to the next.

    A draft's may be too long, and a sum that it lacks is read as 0.
    """
    if stated is None or not ((records := sized(stated, "the runs", MAX_RUNS)) or is_draft):
        raise InvalidInput(f"a Kakuro needs runs, each like {EXAMPLE}")
    frame, width = frame_of(shape), shape[1]
    runs = [
        _plain_run(record, frame) or _run(record, frame, number, is_draft) for number, record in enumerate(records, 1)
    ]
    is_open = bytearray(width * (shape[0] + 1))  # a spare row lies both after the grid and before it
    for is_down, first, length, _ in runs:
        step = width if is_down else 1
        is_open[first : first + length * step : step] = _OPEN[length]
    numbers: dict[tuple[bool, int], int] = {}  # of the runs so far, by direction and first cell
    for number, run in enumerate(runs, 1):
        if run.length == 1 and (run[:2] in numbers or _beyond(run, width, is_open) is not None):
            run = runs[number - 1] = run._replace(is_down=True)  # a single cell could go either way
        if (beyond := _beyond(run, width, is_open)) is not None:
            fault = f"stops short of {frame.names[beyond]}, which is in another run; a run goes from block to block"
            raise InvalidInput(f"{_named(run.cells(width), frame, number)} {fault}")
        if (earlier := numbers.setdefault(run[:2], number)) != number:
            raise InvalidInput(f"{_named(run.cells(width), frame, number)} has the same cells as run {earlier}")
    return tuple(sorted(runs))


def _plain_run(record: Any, frame: Frame) -> Run | None:
    """The quick reading, of a run that is written just as we would write it."""
    try:
        cells, total, width = record["cells"], record["sum"], frame.width
        first, length = frame.by_spelling[cells[0]], len(cells)
    except (LookupError, TypeError):
        return None
    if len(record) == 2 and type(total) is int and 0 < total <= LARGEST_CLUE and length <= len(DIGITS):
        if first % width + length <= width and tuple(cells) == frame.names[first : first + length]:
            return Run(False, first, length, total)
        if tuple(cells) == frame.names[first : first + length * width : width]:
            return Run(True, first, length, total)
    return None


def _run(record: Any, frame: Frame, number: int, is_draft: bool) -> Run:
    if not isinstance(record, Mapping):
        raise InvalidInput(f"run {number} is {quoted(record)}, but must be like {EXAMPLE}")
    if record.keys() != {"sum", "cells"}:
        fields = listed(map(quoted, record)) or "no fields"
        raise InvalidInput(f"run {number} has {fields}, but must have just 'sum' and 'cells'")
    stated = sized(record["cells"], f"the cells of run {number}", MAX_SIDE**2)
    cells = sorted(frame.read_cell(cell, f"a cell of run {number}") for cell in stated)
    if not cells:
        raise InvalidInput(f"run {number} has no cells")
    is_blank = is_draft and record["sum"] is None
    total = 0 if is_blank else whole_number(record["sum"], f"the sum of run {number}", 1, LARGEST_CLUE)
    run = Run(cells[0] // frame.width != cells[-1] // frame.width, cells[0], len(cells), total)
    if cells != list(run.cells(frame.width)):
        fault = "names a cell twice" if len(set(cells)) < len(cells) else "is not an unbroken part of a row or a column"
        raise InvalidInput(f"run {number} {fault}: {listed(frame.names[cell] for cell in cells)}")
    if len(cells) > len(DIGITS) and not is_draft:
        raise InvalidInput(f"{_named(cells, frame, number)} has {len(cells)} cells, but there are only 9 digits")
    return run


def _beyond(run: Run, width: int, is_open: bytearray) -> int | None:
    """An open cell just before or after the run, if there is one."""
    is_down, first, length, _ = run
    before, after = (first - width, first + length * width) if is_down else (first - 1, first + length)
    if is_open[before] and (is_down or first % width):
        return before
    return after if is_open[after] and (is_down or after % width) else None


def _named(cells: Sequence[int], frame: Frame, number: int) -> str:
    return f"run {number} ({' to '.join(frame.names[cell] for cell in dict.fromkeys((cells[0], cells[-1])))})"


def as_records(runs: Sequence[Run], shape: Shape) -> list[dict[str, Any]]:
    names = frame_of(shape).names
    return [{"sum": run.sum, "cells": [names[cell] for cell in run.cells(shape[1])]} for run in runs]


def blocks_between(runs: Sequence[Run], shape: Shape) -> list[int]:
    """The cells that are in no run."""
    return sorted(set(range(shape[0] * shape[1])).difference(*(run.cells(shape[1]) for run in runs)))


def islands(runs: Sequence[Run], width: int) -> Iterator[list[Run]]:
    """The runs, in sets that cross no others."""
    runs_at: dict[int, list[Run]] = {}
    for run in runs:
        for cell in run.cells(width):
            runs_at.setdefault(cell, []).append(run)
    return pieces(runs, lambda run: (other for cell in run.cells(width) for other in runs_at[cell]))
