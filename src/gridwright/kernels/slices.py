"""Vectors in which each bit is a lane of its own."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from gridwright.kernels.bits import WORD
from gridwright.kernels.packed import Packed, view_rows

WORDS = 4
LANES = WORDS * WORD


@intrinsic
def as_lanes(_: Any, rows: Any) -> Any:
    """A field of shape (n, WORDS), seen as n vectors."""
    vectors = types.Array(Packed(WORD, WORDS), 1, "C", aligned=False)
    return vectors(rows), lambda context, builder, _, values: view_rows(context, builder, rows, values[0], vectors)
