"""What the library takes for a batch: puzzles, or bare grids, which are classic Sudoku and have fast paths."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.registry import DEFAULT_KIND, kind_named
from gridwright.core.errors import InvalidInput
from gridwright.core.values import unmasked
from gridwright.families.arrays import Arrays, BareGrids, Grids
from gridwright.families.family import Family
from gridwright.families.kind import loaded
from gridwright.search.solvable import Solvable


@cache
def arrays_of(kind: str) -> Arrays:
    arrays: Arrays = loaded(kind_named(kind).arrays)()
    return arrays


@cache
def classic() -> BareGrids:
    arrays = arrays_of(DEFAULT_KIND)
    assert isinstance(arrays, BareGrids)
    return arrays


def is_classic(puzzle: Solvable) -> bool:
    return puzzle.quick_key == DEFAULT_KIND


def grids_of(puzzles: Sequence[Solvable]) -> Grids:
    """The givens of puzzles that are all classic."""
    return np.array([puzzle.givens for puzzle in puzzles], np.uint8).reshape(-1, *classic().shape)


def as_grids(puzzles: Any) -> NDArray[Any] | None:
    """Unchecked grids, if this is an array of classic ones, which may be flat."""
    if not isinstance(puzzles, np.ndarray):
        return None
    height, width = shape = classic().shape
    return unmasked(puzzles).reshape(-1, *shape) if puzzles.shape[1:] in (shape, (height * width,)) else None


def as_bytes(grids: NDArray[Any], first: int = 0) -> Grids:
    """Check them. The range is checked before the cast, since 261 would wrap to 5."""
    sort, largest = grids.dtype.kind, classic().largest
    if sort not in "iu" or grids.max(initial=0) > largest or (sort == "i" and grids.min(initial=0) < 0):
        fine = np.isin(grids, range(largest + 1)).all(axis=(1, 2)) if sort in "iuf" else np.zeros(len(grids), bool)
        grids = grids.copy()
        for index in np.flatnonzero(~fine).tolist():
            grids[index] = _as_puzzle(grids[index], first + index).givens
    return np.ascontiguousarray(grids, np.uint8)


def each_puzzle(puzzles: Any) -> Iterator[Any]:
    """The items as puzzles: a string or a grid is a Sudoku."""
    if isinstance(puzzles, str | Solvable) or not np.iterable(puzzles):
        raise InvalidInput("the puzzles must be an (n, 9, 9) array or an iterable of puzzles")
    return (item if isinstance(item, Solvable) else _as_puzzle(item, index) for index, item in enumerate(puzzles))


def _as_puzzle(grid: Any, index: int) -> Family:
    try:
        return classic().puzzle(grid)
    except InvalidInput as error:
        raise InvalidInput(f"puzzle {index + 1}: {error}") from None
