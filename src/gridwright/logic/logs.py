"""What is left of the steps when compiled code follows a ladder on its own: enough to rate them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

GRIDS_AT_ONCE = 256
OUT_OF_TIME = -1


class Log(NamedTuple):
    """The steps of several puzzles, one puzzle after another."""

    rungs: NDArray[np.int16]
    tenths: NDArray[np.int16]  # of the rating
    empty_cells: NDArray[np.int16]  # before the step
    ends: NDArray[np.int64]  # where each puzzle's steps end
    cells_left: NDArray[np.int64]  # for each puzzle: 0 if the ladder solved it, or OUT_OF_TIME

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.ends, prepend=0)

    def firsts(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each step, that of each puzzle's first step; 0 if it has none."""
        return np.where(self.lengths, np.append(values, 0)[self.ends - self.lengths], 0)

    def reduced(self, function: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """Likewise the sum or the maximum over each puzzle's steps."""
        return np.where(self.lengths, function.reduceat(np.append(values, 0), self.ends - self.lengths), 0)
