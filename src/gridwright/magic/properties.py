"""What can be said of a filled square of any order: the properties that it has, and its standard form."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridwright.core.errors import InvalidInput
from gridwright.core.transform import images
from gridwright.core.values import LARGEST_NUMBER, Grid, number_grid, sized
from gridwright.core.words import row_and_column
from gridwright.magic.construction import MAX_SQUARE_ORDER


def magic_properties(square: Any) -> tuple[str, ...]:
    """The names of all that the square is. One that repeats a number, or is not even semi-magic, has none."""
    grid = _filled_square(square)
    if not np.diff(np.sort(grid, axis=None)).all() or not _all_equal(grid.sum(axis=0), grid.sum(axis=1)):
        return ()
    if not _is_magic(grid):
        return ("semi-magic", "normal") if _is_normal(grid) else ("semi-magic",)
    return ("semi-magic", "magic", *(name for name, holds in FURTHER_PROPERTIES.items() if holds(grid)))


def frenicle_form(square: Any) -> Grid:
    """The rotation or reflection with the smallest corner at r1c1, and r1c2 less than r2c1."""
    return min(images(_filled_square(square)), key=lambda image: image[0, :2].tolist()).copy()


def frenicle_forms(squares: Grid) -> Grid:
    """The same for an array of small squares on 1 to n²."""
    count, size = len(squares), squares[0].size
    cells, moves = (
        squares.reshape(count, size),
        np.reshape(images(np.arange(size).reshape(squares.shape[1:])), (-1, size)),
    )
    openings = cells[:, moves[:, 0]] * size + cells[:, moves[:, 1]]
    return np.take_along_axis(cells, moves[openings.argmin(axis=1)], axis=1).reshape(squares.shape)


def _filled_square(square: Any) -> Grid:
    if not _is_plain_square(square):
        order = len(sized(square, "the square", MAX_SQUARE_ORDER))
        square = number_grid(square, (order, order), None, "the square", row_and_column)
    if not square.size or not square.all():
        raise InvalidInput("the square must be filled with positive numbers; 0 is an empty cell")
    return np.asarray(square, np.int64)


def _is_plain_square(square: Any) -> bool:
    """The quick test that a clean array passes."""
    if type(square) is not np.ndarray or square.dtype.kind not in "iu" or square.ndim != 2:
        return False
    return bool(0 < len(square) == len(square.T) and square.min() >= 0 and square.max() <= LARGEST_NUMBER)


def _all_equal(*sums: Any) -> bool:
    first = np.ravel(sums[0])[0]
    return all(np.all(each == first) for each in sums)


def _is_magic(grid: Grid) -> bool:
    return _all_equal(grid.sum(axis=0), grid.sum(axis=1), grid.trace(), grid[::-1].trace())


def _is_normal(grid: Grid) -> bool:
    return bool(grid.max() == grid.size)


def _is_pandiagonal(grid: Grid) -> bool:
    # Window [i, k] is row i turned k cells to the left, so the diagonal of the first two axes shears the square.
    sheared = (sliding_window_view(np.tile(side, 2), len(grid), axis=1).diagonal() for side in (grid, grid[::-1]))
    return _all_equal(*(diagonals.sum(axis=1) for diagonals in sheared))


def _is_associative(grid: Grid) -> bool:
    return _all_equal(grid + grid[::-1, ::-1])


def _is_most_perfect(grid: Grid) -> bool:
    if len(grid) % 2 or not _all_equal(grid + np.roll(grid, len(grid) // 2, axis=(0, 1))):
        return False
    dominoes = grid + np.roll(grid, 1, axis=0)
    return _all_equal(dominoes + np.roll(dominoes, 1, axis=1))


def _borders(grid: Grid) -> list[tuple[Grid, Grid]]:
    """From the outside in, down to a core of order 1 or 4: half of each border, and the cells that face it."""
    borders = []
    while len(grid) > (1 if len(grid) % 2 else 4):
        top, bottom, left, right = grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]
        borders.append((np.r_[top, left], np.r_[bottom[-1], bottom[1:-1], bottom[0], right]))
        grid = grid[1:-1, 1:-1]
    return borders


def _is_concentric(grid: Grid) -> bool:
    """Taking off a border leaves a magic square exactly when all its facing cells have one sum."""
    borders = _borders(grid)
    return bool(borders) and all(_all_equal(half + facing) for half, facing in borders)


def _is_bordered(grid: Grid) -> bool:
    """Concentric, with the smallest and the largest numbers outermost."""
    if not _is_concentric(grid):
        return False
    numbers, start = np.sort(grid, axis=None), 0
    for half, facing in _borders(grid):
        end = start + len(half)
        if np.minimum(half, facing).max() != numbers[end - 1] or np.maximum(half, facing).min() != numbers[-end]:
            return False
        start = end
    return True


def _is_bimagic(grid: Grid) -> bool:
    """Still magic when every number is squared. Two rows settle nearly every square, before the slow exact sums."""
    return _all_equal((grid[:2].astype(object) ** 2).sum(axis=1)) and _is_magic(grid.astype(object) ** 2)


FURTHER_PROPERTIES: dict[str, Callable[[Grid], bool]] = {
    "normal": _is_normal,
    "pandiagonal": _is_pandiagonal,
    "associative": _is_associative,
    "ultramagic": lambda grid: _is_associative(grid) and _is_pandiagonal(grid),
    "most-perfect": _is_most_perfect,
    "concentric": _is_concentric,
    "bordered": _is_bordered,
    "bimagic": _is_bimagic,
}
