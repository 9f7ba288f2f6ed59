"""The free choices in a construction: the plain ones, or random ones from a seed."""

import numpy as np

from gridwright.core.values import Grid, checked_seed


class Variety:
    """Without a seed, every method leaves things as they are."""

    def __init__(self, seed: int | None) -> None:
        self._rng = None if seed is None else np.random.default_rng(checked_seed(seed))

    def choice(self, options: int) -> int:
        return int(self._rng.integers(options)) if self._rng else 0

    def shuffled(self, items: Grid) -> Grid:
        return self._rng.permutation(items) if self._rng else items

    def mirrored(self, count: int) -> Grid:
        """An order of 0 to count - 1 in which places k and count - 1 - k hold complements."""
        half = self.shuffled(np.arange(count // 2))
        if self._rng:
            half = np.where(self._rng.integers(2, size=len(half)), count - 1 - half, half)
        return np.concatenate([half, np.full(count % 2, count // 2), count - 1 - half[::-1]])

    def turned(self, grid: Grid) -> Grid:
        """One of the grid's rotations and reflections."""
        flipped = np.flip(grid, tuple(axis for axis in range(grid.ndim) if self.choice(2)))
        return flipped.transpose(self.shuffled(np.arange(grid.ndim)))

    def rearranged(self, grid: Grid, alike: bool) -> Grid:
        """Reorder the rows, and the columns, so that opposite ones stay opposite.

        Doing both `alike` keeps the diagonals. An associative square needs no such care.
        """
        if not self._rng:
            return grid
        orders = [self.mirrored(len(grid))] * grid.ndim if alike else list(map(self.mirrored, grid.shape))
        return grid[np.ix_(*orders)]
