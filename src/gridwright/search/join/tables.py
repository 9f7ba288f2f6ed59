"""A table as the join's kernels take it. Packing one needs no Numba."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Grid

MAX_CELLS = 64  # a series is one machine word
MAX_LINES = 64  # and so is a set of lines

# Rows come before columns in `sums`. The numbers are 1 to height * width.
TABLE = np.dtype(
    [("height", np.int16), ("width", np.int16), ("sums", np.int16, MAX_LINES), ("givens", np.int8, MAX_CELLS)]
)
_GIVENS_START = TABLE.itemsize - MAX_CELLS
_OUT_OF_REACH = np.iinfo(np.int16).max


def fits(height: int, width: int) -> bool:
    return height * width <= MAX_CELLS and height + width <= MAX_LINES


def pack(sums: Sequence[int], givens: Grid) -> bytes:
    """One TABLE. As bytes, a batch of them is one quick `join`."""
    clipped = [total if 0 <= total < _OUT_OF_REACH else _OUT_OF_REACH for total in sums]
    header = array("h", [*givens.shape, *clipped]).tobytes().ljust(_GIVENS_START, b"\0")
    return header + givens.astype(np.int8).tobytes().ljust(MAX_CELLS, b"\0")


def pack_many(sums: NDArray[Any], givens: NDArray[Any]) -> bytes:
    """A TABLE for each row of sums, all within reach, and its grid."""
    tables, (count, height, width) = np.zeros(len(givens), TABLE), givens.shape
    cells = height * width
    tables["height"], tables["width"] = height, width
    tables["sums"][:, : height + width], tables["givens"][:, :cells] = sums, givens.reshape(count, cells)
    return tables.tobytes()
