"""The memory of the kernel that finds tables and squares. In it, the number k + 1 is bit k of a mask or the byte k."""

import math

import numpy as np

from gridwright.kernels.vectors import CHUNK_WORDS
from gridwright.magic.counting.geometry import LARGEST_ORDER

ORDER = LARGEST_ORDER  # what the arrays have room for
CELLS = ORDER**2
NO_CELL = CELLS  # it holds 0, and pads the shorter diagonals of a smaller order
SERIES = 1394 + CHUNK_WORDS  # all those of order 5, and a chunk that may be read or written past a list's end
DIAGONALS = math.factorial(ORDER)
PAIRS, LAYOUTS_PER_PAIR = 900, 4
CONDITIONS = 32
BRANCHES = DIAGONALS ** (ORDER - 2) + CHUNK_WORDS  # the first row is in order, and the sums settle the last
BATCH = 64  # tables, so that a set of them is one word

CONDITION = np.dtype([("size", np.int64), ("cells", np.uint8, 8), ("least", np.int64), ("most", np.int64)])

STATE = np.dtype(
    [
        # A batch of tables, each in its own lane.
        ("batch_rows", np.uint32, (ORDER, BATCH)),
        ("batch_columns", np.uint32, (ORDER, BATCH)),
        ("batch_cells", np.uint8, (CELLS + 1, BATCH)),
        ("batch_size", np.int64),
        ("magic_in", np.int64, DIAGONALS),  # for each diagonal, the tables in which it has the magic sum
        ("promising", np.uint32, PAIRS),  # the pairs that are magic in any table
        # What is asked.
        ("order", np.int64),
        ("semi_magic", np.int64),
        ("diagonal_count", np.int64),
        ("pair_count", np.int64),
        ("layout_count", np.int64),
        ("condition_count", np.int64),
        ("diagonals", np.uint8, (DIAGONALS, ORDER)),
        ("pairs", np.uint8, (PAIRS, 2)),
        ("layouts", np.uint8, (PAIRS, LAYOUTS_PER_PAIR, CELLS)),
        ("conditions", CONDITION, CONDITIONS),
        # What has been found.
        ("found", np.int64),  # tables if semi-magic, and otherwise squares
        ("by_centre", np.int64, CELLS),
        # The search for rows. Each list is for the rows that have been chosen up to some depth.
        ("rows", np.int64, ORDER),
        ("left", np.int64, ORDER),  # the numbers that are in none of them
        ("tried", np.int64, ORDER),
        ("free_count", np.int64, ORDER),
        ("next_count", np.int64, ORDER),
        ("crossing_count", np.int64, (ORDER, ORDER)),
        ("free", np.uint32, (ORDER, SERIES)),  # the series that meet none
        ("next_rows", np.uint32, (ORDER, SERIES)),  # those of them to try
        ("crossing", np.uint32, (ORDER, ORDER, SERIES)),  # those that meet each once, by their number in the first row
        # The search for columns: the numbers used by each way to choose so many, and the way that it grew from.
        ("used", np.uint32, (ORDER, BRANCHES)),
        ("parent", np.uint32, (ORDER, BRANCHES)),
    ],
    align=True,
)
