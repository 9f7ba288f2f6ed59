"""Which cells belong to which groups or lines, as a matrix and as the flat lists that kernels walk."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from gridwright.core.rules import Rules
from gridwright.core.values import Marks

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


def marked(marks: Marks, numbers: Sequence[int]) -> Matrix:
    """Entry [cell, k] says whether the marks allow the k-th number. An unmarked cell allows them all."""
    index = {number: place for place, number in enumerate(numbers)}
    is_marked = incidence([[index[mark] for mark in cell] for cell in marks], len(numbers))
    return is_marked | ~is_marked.any(axis=1, keepdims=True)


def allowed_numbers(rules: Rules) -> Matrix:
    """The same, by the puzzle's own marks and its restrictions."""
    shape = rules.size, len(rules.numbers)
    possible = marked(rules.candidates, rules.numbers) if rules.candidates else np.ones(shape, np.bool_)
    for cell, allowed in rules.allowed.items():
        possible[cell] &= [number in allowed for number in rules.numbers]
    return possible
