"""Which cells belong to which groups or lines, as a matrix and as the flat lists that kernels walk."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gridwright.core.rules import Rules

Matrix = NDArray[np.bool_]


def incidence(cell_lists: Sequence[Sequence[int]], size: int) -> Matrix:
    """Entry [i, cell] says whether list i has the cell."""
    holds = np.zeros((len(cell_lists), size), np.bool_)
    owners = np.arange(len(cell_lists)).repeat(np.fromiter(map(len, cell_lists), np.intp))
    holds[owners, np.fromiter(chain.from_iterable(cell_lists), np.intp)] = True
    return holds


def flat_lists(name: str, matrix: Matrix) -> dict[str, NDArray[np.intp]]:
    """Two fields for a struct: `names` has each row's true columns in turn, and row i starts at `first_name[i]`."""
    rows, columns = np.nonzero(matrix)
    return {f"{name}s": columns, f"first_{name}": np.searchsorted(rows, np.arange(len(matrix) + 1))}


def first_candidates(rules: Rules, width: int) -> NDArray[np.uint64]:
    """For each cell, `width` bits in words. Bit k says whether its given and its marks allow the k-th number."""
    numbers, givens = np.array(rules.numbers), rules.givens.reshape(-1, 1)
    allowed = np.zeros((rules.size, width), np.bool_)
    allowed[:, : len(numbers)] = (givens == 0) | (givens == numbers)
    if rules.candidates:
        marked = incidence([np.searchsorted(numbers, marks).tolist() for marks in rules.candidates], width)
        allowed &= marked | ~marked.any(axis=1, keepdims=True)
    return np.packbits(allowed, axis=1, bitorder="little").view(np.uint64)
