"""An orbit is the cells that a symmetry of the givens maps onto each other. They are given together or not at all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Mask
from gridwright.families.recipe import Random
from gridwright.logic.looks import SYMMETRIES


class Orbits:
    def __init__(self, size: int, symmetries: Sequence[str] = ()) -> None:
        labels, before = np.arange(size * size).reshape(size, size), None
        while before is None or (labels != before).any():
            before, labels = labels, np.min([labels, *(SYMMETRIES[name](labels) for name in symmetries)], axis=0)
        self.labels = labels.ravel()  # for each cell, the first of its orbit
        self.sizes = np.bincount(self.labels)[self.labels]

    def of(self, cell: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.labels == self.labels[cell])

    def shuffled(self, random: Random, among: Mask) -> list[list[int]]:
        """The orbits of the flagged cells."""
        return [self.of(cell).tolist() for cell in random.permutation(np.unique(self.labels[among]))]

    def orders(self, count: int, random: Random) -> NDArray[np.intp]:
        """That many random orders of the cells, in which each orbit stands together."""
        ranks = random.permuted(np.tile(np.arange(len(self.labels), dtype=np.int16), (count, 1)), axis=1)
        return np.argsort(ranks[:, self.labels], axis=1, kind="stable")

    def can_add_up_to(self, counts: range) -> bool:
        """Whether some orbits have one of these numbers of cells between them."""
        totals = 1  # a set, as bits
        for size in self.sizes[np.unique(self.labels)].tolist():
            totals |= totals << size
        return any(totals >> count & 1 for count in counts)
