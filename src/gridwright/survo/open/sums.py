"""The sums that one side of a table could have. Equal sums never give one solution, so each vector is increasing."""

import math

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.jit import kernel


class SumVectors:
    """The vectors for that many lines of that length, ranked in lexicographic order from 0 to `count` - 1."""

    def __init__(self, lines: int, length: int) -> None:
        self._lines, self._length, self._endings = lines, length, _endings(lines, length)
        self.count = int(self._endings[0, 0, 0])

    def between(self, start: int, stop: int) -> Grid:
        vectors = np.empty((min(stop, self.count) - start, self._lines), np.int64)
        _write_vectors(self._endings, start, vectors)
        return vectors

    def turns(self, vectors: Grid) -> Grid:
        """Each vector's rank, or that of its complement if it is lower."""
        return np.minimum(self._ranks(vectors), self._ranks(self.complements(vectors)))

    def _ranks(self, vectors: Grid) -> Grid:
        totals, least = vectors.cumsum(axis=1) - vectors, np.insert(vectors[:, :-1] + 1, 0, 0, axis=1)
        lines = np.arange(self._lines)
        ranks: Grid = (self._endings[lines, totals, least] - self._endings[lines, totals, vectors]).sum(axis=1)
        return ranks

    def complements(self, vectors: Grid) -> Grid:
        """The sums after each number k has become mn + 1 - k, in increasing order again."""
        return self._length * (self._lines * self._length + 1) - vectors[:, ::-1]


def _least_total(cells: int) -> int:
    return math.comb(cells + 1, 2)


def _endings(lines: int, length: int) -> Grid:
    """Entry [k, total, least] counts the ways to go on from k sums with that total, if the next is `least` or more."""
    grand_total = _least_total(lines * length)
    largest = grand_total - _least_total((lines - 1) * length)
    endings = np.zeros((lines + 1, grand_total + largest + 1, largest + 2), np.int64)
    endings[lines, grand_total] = 1
    totals, sums = np.ogrid[: grand_total + 1, : largest + 1]
    for line in reversed(range(lines)):
        ways = endings[line + 1, totals + sums, sums + 1] * (totals + sums >= _least_total((line + 1) * length))
        endings[line, : grand_total + 1, :-1] = ways[:, ::-1].cumsum(axis=1)[:, ::-1]
    return endings


@kernel
def _write_vectors(endings: Grid, start: int, vectors: Grid) -> None:
    for index in range(len(vectors)):
        rank, total, least = start + index, 0, 0
        for line in range(vectors.shape[1]):
            ways, chosen = endings[line, total], least
            while ways[least] - ways[chosen + 1] <= rank:
                chosen += 1
            rank -= ways[least] - ways[chosen]
            vectors[index, line], total, least = chosen, total + chosen, chosen + 1
