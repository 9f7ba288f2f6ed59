"""What the compiled techniques' struct holds for lines and their series."""

from numba import float64, int8, int16, int32, int64

from gridwright.kernels.packed import Packed
from gridwright.kernels.shared import Field

MAX_LINES = 2048
MAX_SERIES = 256  # of one line; a line with more is not listed
MAX_TRAIL = 1 << 16  # steps
TOO_MANY = 1 << 30  # the count of a line that is not listed


def sum_fields(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return _lines(cells, numbers, cell_set, number_set) | _scratch(cells, numbers, number_set) | _trail(cells)


def _lines(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        # A table's rows come first, then its columns. The cells of each line all differ.
        **dict.fromkeys(["line_count", "height", "width", "subject"], Field(int64)),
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
        **dict.fromkeys(["ranked", "running", "picks"], Field(int64, (numbers + 1,))),
        "rank_of": Field(int64, (numbers,)),
        "poorest": Field(int64, (MAX_LINES,)),
        **dict.fromkeys(["narrowed", "supported"], Field(number_set, (cells,))),
        **dict.fromkeys(["in_some", "in_every"], Field(number_set)),
    }


def _trail(cells: int) -> dict[str, Field]:
    return {
        **dict.fromkeys(["eager_rungs", "plan_length", "plan_done", "trail_length", "is_dead"], Field(int64)),
        **dict.fromkeys(["guided", "top_rung", "looked_at"], Field(int64)),
        **dict.fromkeys(["split_line", "candidate_count", "empty_count"], Field(int64)),
        **dict.fromkeys(["plan", "trail"], Field(int32, (MAX_TRAIL, 2))),  # each step's rung and subject
        "solution": Field(int16, (cells,)),  # numbers counted from 0
        "score": Field(float64),
    }
