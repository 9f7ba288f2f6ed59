"""The paper's three products, and the selection matrix that turns one into another."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import whole_number
from gridwright.core.words import dimensions

Matrix = NDArray[np.integer[Any]]

MAX_ENTRIES = 50_000_000  # in any one matrix


def hadamard(first: Any, second: Any) -> Matrix:
    """A ∘ B: the product entry by entry."""
    first, second = as_matrix(first), as_matrix(second)
    if first.shape != second.shape:
        raise InvalidInput(f"the matrices must have one shape, not {_shapes(first, second)}")
    return np.asarray(first * second)


def kronecker(first: Any, second: Any) -> Matrix:
    """A ⊗ B: each entry of A is replaced by B times that entry."""
    first, second = as_matrix(first), as_matrix(second)
    require_room(len(first) * len(second), first.shape[1] * second.shape[1])
    return np.kron(first, second)


def khatri_rao(first: Any, second: Any) -> Matrix:
    """A ⊙ B: every row of A times every row of B, entry by entry. It equals (A ⊗ B)·J."""
    return all_row_pairs(np.multiply, as_matrix(first), as_matrix(second))


def selection_matrix(size: int) -> Matrix:
    """J = (I ⊗ 1) ∘ (1 ⊗ I), which picks from a Kronecker product the columns that pair a number with itself."""
    size = whole_number(size, "the size", 1)
    require_room(size**2, size)
    identity, ones = np.eye(size, dtype=np.int64), np.ones((size, 1), np.int64)
    return hadamard(kronecker(identity, ones), kronecker(ones, identity))


def all_row_pairs(operation: np.ufunc, first: Matrix, second: Matrix) -> Matrix:
    """The operation on each row of the first matrix with each row of the second, in turn."""
    if first.shape[1] != second.shape[1]:
        raise InvalidInput(f"the matrices must have one width, not {_shapes(first, second)}")
    shape = len(first) * len(second), first.shape[1]
    require_room(*shape)
    return np.reshape(operation(first[:, None], second), shape)


def binary_matrix(rows: Any, size: int) -> Matrix:
    """A row of that many 0s and 1s for each partition: column k - 1 says whether it has the number k."""
    numbers, size = as_matrix(rows), whole_number(size, "the size", 1)
    if numbers.size and not 1 <= numbers.min() <= numbers.max() <= size:
        raise InvalidInput(f"the partitions must have only numbers from 1 to {size}")
    require_room(len(numbers), size)
    matrix = np.zeros((len(numbers), size), np.int32)
    np.put_along_axis(matrix, numbers - 1, 1, axis=1)
    return matrix


def as_matrix(rows: Any) -> Matrix:
    """A matrix of whole numbers. A single row will do."""
    try:
        matrix = np.atleast_2d(rows)
    except ValueError:
        raise InvalidInput("the rows of a matrix must have one length") from None
    if matrix.dtype.kind == "f" and (np.abs(matrix) < 2**53).all() and (matrix % 1 == 0).all():
        matrix = matrix.astype(np.int64)
    if matrix.ndim != 2 or matrix.dtype.kind not in "biu":
        raise InvalidInput("a matrix must be a list of rows of whole numbers")
    return matrix.astype(np.int64) if matrix.itemsize < 4 else matrix


def require_room(*shape: int) -> None:
    if math.prod(shape) > MAX_ENTRIES:
        raise TooLarge(f"a matrix of {shape[0]:,} rows of {shape[1]:,} is past the limit of {MAX_ENTRIES:,} entries")


def _shapes(first: Matrix, second: Matrix) -> str:
    return f"{dimensions(first.shape)} and {dimensions(second.shape)}"
