"""Random layouts: connected, the same after a half turn, and with every white cell in two runs.

A set of cells is one integer, with a bit for each. The first column is all blocks, so shifts never join two rows.
"""

import functools
import operator

import numpy as np

from gridwright.core.values import Mask
from gridwright.families.recipe import Random
from gridwright.kakuro.runs import DIGITS, Shape
from gridwright.search.bitsets import bits_as_flags

# Rectangles that may not be all white: runs that are too long, and areas whose digits can nearly always be swapped.
TOO_OPEN = ((1, len(DIGITS) + 1), (4, 4), (3, 6))
# One area that cannot be tuned spoils the whole try, so a large grid takes no such risks.
TOO_OPEN_IF_LARGE, LARGE = (*TOO_OPEN, (3, 5), (2, 7)), 300  # cells
LEAST_WHITE, MOST_WHITE = 0.68, 0.76  # as shares of the cells past the first row and column, as in magazines
MOST_BLOCKS_AT_ONCE = 8
CLUMPING = 8  # only one try in so many may block more than a cell and its opposite, or the blocks would form clumps
TRIES_PER_SIDE = 40


def random_layout(shape: Shape, random: Random) -> Mask | None:
    """Which cells are white, or None if this try got stuck."""
    layout = _Layout(shape)
    wanted = round(layout.white.bit_count() * random.uniform(LEAST_WHITE, MOST_WHITE))
    for attempt in range(1, TRIES_PER_SIDE * max(shape)):
        if not (too_open := layout.too_open()) and layout.white.bit_count() <= wanted:
            break
        cell = int(random.choice(np.flatnonzero(layout.as_grid(too_open or layout.white))))
        most = MOST_BLOCKS_AT_ONCE if too_open and attempt % CLUMPING == 0 else 2
        layout.block(cell, most)
    return None if layout.too_open() else layout.as_grid(layout.white)


class _Layout:
    def __init__(self, shape: Shape) -> None:
        self._height, self._width = height, width = self._shape = shape
        self._rows = [((1 << width) - 2) << row * width for row in range(1, height)]
        self._columns = [sum(1 << row * width + column for row in range(1, height)) for column in range(1, width)]
        self.white = sum(self._rows)

    def as_grid(self, cells: int) -> Mask:
        return bits_as_flags(cells, self._height * self._width).reshape(self._shape)

    def too_open(self) -> int:
        """The cells of all the rectangles that may not stay white."""
        cells = 0
        rectangles = TOO_OPEN_IF_LARGE if self._height * self._width > LARGE else TOO_OPEN
        for down, across in (*rectangles, *(sides[::-1] for sides in rectangles)):
            offsets = [row * self._width + column for row in range(down) for column in range(across)]
            corners = functools.reduce(operator.and_, (self.white >> offset for offset in offsets))
            cells = functools.reduce(operator.or_, (corners << offset for offset in offsets), cells)
        return cells

    def block(self, cell: int, most: int) -> None:
        """Block the cell, its opposite, and any that this leaves alone in a run, if the layout can spare them."""
        width, opposite = self._width, (self._height + 1) * self._width - cell
        white = self.white & ~(1 << cell | 1 << opposite)
        while (paired := white & (white << 1 | white >> 1) & (white << width | white >> width)) != white:
            white = paired
        is_spread = all(white & line for line in (*self._rows, *self._columns))
        if (white ^ self.white).bit_count() <= most and is_spread and self._is_connected(white):
            self.white = white

    def _is_connected(self, white: int) -> bool:
        reached, width = white & -white, self._width
        while (
            more := white & (reached | reached << 1 | reached >> 1 | reached << width | reached >> width)
        ) != reached:
            reached = more
        return reached == white
