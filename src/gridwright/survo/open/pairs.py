"""The pairs of sums to be settled. A vector of row sums goes with each vector of column sums that has an earlier turn.

Column sums come in strips: runs of vectors that differ only in their last two sums. From one place on a strip to the
next, the last column hands 1 to its neighbour.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Grid
from gridwright.kernels.structs import Boxed
from gridwright.survo.open.limits import MAX_WIDTH

LONGEST_STRIP = 63  # so that a set of places is never negative
EVERY_PLACE = (1 << LONGEST_STRIP) - 1
LAST_TURN = np.iinfo(np.int32).max

# `sums` are those of the first place, filled up with zeros, and `start` is that vector's index.
STRIP = np.dtype([("sums", np.int16, MAX_WIDTH), ("length", np.int16), ("start", np.int32)])


class Rows(NamedTuple):
    sums: Grid
    turns: Grid

    @classmethod
    def against_all(cls, vectors: Grid) -> "Rows":
        return cls(vectors, np.full(len(vectors), LAST_TURN))


class Columns(NamedTuple):
    sums: Grid
    turns: NDArray[np.int32]
    strips: Boxed

    @classmethod
    def of(cls, vectors: Grid, turns: Grid) -> "Columns":
        """The vectors follow each other in lexicographic order."""
        changes = (np.flatnonzero((vectors[1:, :-2] != vectors[:-1, :-2]).any(axis=1)) + 1).tolist()
        runs = zip([0, *changes], [*changes, len(vectors)], strict=True)
        starts = [start for first, stop in runs for start in range(first, stop, LONGEST_STRIP)]
        strips = np.zeros(len(starts), STRIP)
        strips["sums"][:, : vectors.shape[1]], strips["start"] = vectors[starts], starts
        strips["length"] = np.diff(starts, append=len(vectors))
        return cls(vectors, turns.astype(np.int32), strips)
