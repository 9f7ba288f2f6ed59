"""Deductions on one number's candidates in the bands. A band is 27 bits, at 9 * row + column.

All of them are free of branches, so each runs on a whole vector of puzzles at once.
A mini-row is the three cells that a row shares with a box, and a mini-column likewise. The number's 27 mini-rows fit in
one word, as do its mini-columns, so one matching serves all three bands.
"""

from gridwright.kernels.jit import inline
from gridwright.kernels.vectors import Vector

ROW = 0o777
BAND = 0o777_777_777
ROW_STARTS = 0o001_001_001
ROW_ENDS = 0o400_400_400
MINI_ROW_STARTS = 0o111_111_111
LAST_BOX = 0o700_700_700
LAST_COLUMN_OF_BOXES = 0o444_444_444

Bands = tuple[Vector, Vector, Vector]


@inline
def _merge(low: Vector, high: Vector, high_cells: int) -> Vector:
    return low & ~high_cells | high & high_cells


@inline
def _row_below(cells: Vector) -> Vector:
    return cells >> 9 | cells << 18


@inline
def _row_above(cells: Vector) -> Vector:
    return cells >> 18 | cells << 9


@inline
def _next_box(cells: Vector) -> Vector:
    return _merge(cells >> 3, cells << 6, LAST_BOX)


@inline
def _next_column(cells: Vector) -> Vector:
    return _merge(cells >> 1, cells << 2, LAST_COLUMN_OF_BOXES)


@inline
def match_rows_to_boxes(top: Vector, middle: Vector, bottom: Vector) -> Bands:
    """The number takes one mini-row in each row and in each box. Keep those that leave the other two a way."""
    mini_rows = (  # the first cell of each mini-row speaks for the top band, the second for the middle
        (top | top >> 1 | top >> 2) & MINI_ROW_STARTS
        | (middle << 1 | middle | middle >> 1) & MINI_ROW_STARTS << 1
        | (bottom << 2 | bottom << 1 | bottom) & MINI_ROW_STARTS << 2
    )
    below, above = _row_below(mini_rows), _row_above(mini_rows)
    kept = _next_box(below & _next_box(above) | above & _next_box(below))
    return top & _whole_mini_rows(kept), middle & _whole_mini_rows(kept >> 1), bottom & _whole_mini_rows(kept >> 2)


@inline
def _whole_mini_rows(marks: Vector) -> Vector:
    starts = marks & MINI_ROW_STARTS
    return (starts << 3) - starts


@inline
def match_columns_to_boxes(top: Vector, middle: Vector, bottom: Vector) -> Bands:
    """The same matching downwards."""
    mini_columns = (  # a row for each band
        columns_of(top)
        | (middle << 9 | middle | middle >> 9) & ROW << 9
        | (bottom << 18 | bottom << 9 | bottom) & ROW << 18
    )
    below, above = _row_below(mini_columns), _row_above(mini_columns)
    kept = _next_column(below & _next_column(above) | above & _next_column(below))
    return top & _whole_columns(kept), middle & _whole_columns(kept >> 9), bottom & _whole_columns(kept >> 18)


@inline
def _whole_columns(marks: Vector) -> Vector:
    first_row = marks & ROW
    return first_row | first_row << 9 | first_row << 18


@inline
def columns_of(cells: Vector) -> Vector:
    """The columns that have a candidate, marked in the first row."""
    return (cells | cells >> 9 | cells >> 18) & ROW


@inline
def rows_with(cells: Vector) -> Vector:
    """Every cell of the rows that hold one of these."""
    ends = ((cells & ~ROW_ENDS) + (BAND ^ ROW_ENDS) | cells) & ROW_ENDS
    return (ends << 1) - (ends >> 8)


@inline
def alone_in_row(cells: Vector) -> Vector:
    """The candidates that have their row to themselves. Every row must have one at least."""
    others = cells & (cells - ROW_STARTS)  # never in a row's first cell, so that can take the carry from the row above
    carries = others + (BAND ^ ROW_STARTS) & ROW_STARTS << 9
    return cells & ~(carries - (carries >> 9))


@inline
def place(cells: Vector, forced: Vector) -> Vector:
    """Put the number in the forced cells, and clear the rest of their rows."""
    return cells & ~rows_with(forced) | forced
