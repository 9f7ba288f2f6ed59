"""The quick solver, from Python."""

import threading
from collections.abc import Sequence

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.structs import Boxed, allocate
from gridwright.latin.quick import search
from gridwright.latin.quick.state import LAYOUT

NO_SEED = np.uint64(0)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.boxed: Boxed = allocate(LAYOUT)


per_thread = _PerThread()


def solve_all(puzzles: Sequence[tuple[Sequence[int], Grid]], limit: int) -> tuple[Grid, Grid]:
    """For clues and givens of one size: each count up to the limit, or GAVE_UP, and that many grids for each."""
    boxed, shape = per_thread.boxed, puzzles[0][1].shape
    grids = np.zeros((len(puzzles), limit, shape[0] * shape[1]), np.int64)
    counts = [
        search.solve(boxed, np.array(clues, np.int64), givens, NO_SEED, found)
        for (clues, givens), found in zip(puzzles, grids, strict=True)
    ]
    return np.array(counts), grids.reshape(len(puzzles), limit, *shape)
