"""What the compiled techniques' struct holds for lines and their series."""

from numba import float64, int8, int16, int32, int64

from gridwright.kernels.packed import Packed
from gridwright.kernels.shared import Field
from gridwright.logic.compiled.fields import arrays, integers

MAX_LINES = 2048
MAX_SERIES = 256  # of one line; a line with more is not listed
MAX_TRAIL = 1 << 16  # steps
TOO_MANY = 1 << 30  # the count of a line that is not listed


def sum_fields(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return _lines(cells, numbers, cell_set, number_set) | _scratch(cells, numbers, number_set) | _trail(cells)


def _lines(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        # A table's rows come first, then its columns. The cells of each line all differ.
        **integers("line_count", "height", "width", "subject"),
        "values": Field(int64, (numbers,)),
        "filled": Field(int16, (cells,)),  # at the start: each cell's number, counted from 1, or 0
        "line_cells": Field(cell_set, (MAX_LINES,)),
        "needs": Field(int64, (MAX_LINES,)),  # from the empty cells
        "series": Field(number_set, (MAX_LINES, MAX_SERIES)),  # for the empty cells
        "series_count": Field(int64, (MAX_LINES,)),
        "is_fresh": Field(int8, (MAX_LINES,)),  # the list has been brought up to date since the last step
        "freedom": Field(int64, (MAX_LINES,)),  # falls with every change that could shorten the list
    }


def _scratch(cells: int, numbers: int, number_set: object) -> dict[str, Field]:
    return {
        **arrays(int64, (numbers + 1,), "ranked", "running", "picks"),
        "rank_of": Field(int64, (numbers,)),
        "poorest": Field(int64, (MAX_LINES,)),
        **arrays(number_set, (cells,), "narrowed", "supported"),
        **dict.fromkeys(["in_some", "in_every"], Field(number_set)),
    }


def _trail(cells: int) -> dict[str, Field]:
    return {
        **integers("eager_rungs", "plan_length", "plan_done", "trail_length", "is_dead"),
        **integers("guided", "top_rung", "looked_at"),
        **integers("split_line", "candidate_count", "empty_count"),
        **arrays(int32, (MAX_TRAIL, 2), "plan", "trail"),  # each step's rung and subject
        "solution": Field(int16, (cells,)),  # numbers counted from 0
        "score": Field(float64),
    }
