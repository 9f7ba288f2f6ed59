"""How a puzzle's givens look. None of this bears on its difficulty."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from gridwright.core.values import Grid

SYMMETRIES: dict[str, Callable[[Any], Any]] = {
    "half turn": lambda pattern: pattern[::-1, ::-1],
    "quarter turn": np.rot90,
    "left-right mirror": np.fliplr,
    "top-bottom mirror": np.flipud,
    "diagonal mirror": np.transpose,
    "anti-diagonal mirror": lambda pattern: pattern[::-1, ::-1].T,
}
_BORDER = np.array([-1])  # it continues no run
_SIGNS = np.frombuffer(b".x/", np.uint8)  # of a blank, a given and the border


def looks(givens: Grid) -> dict[str, Any]:
    """The pattern is the cells that are given. A run is neighbours in a row or column that count up or down by one."""
    names, moves, rows, lines = _indices(*givens.shape)
    cells = np.concatenate([givens, _BORDER], axis=None)
    pattern = cells > 0
    drawn, images = pattern[:-1].tobytes(), pattern[moves]
    return {
        "givens": drawn.count(1),
        "symmetry": [name for name, image in zip(names, images, strict=True) if image.tobytes() == drawn],
        "pattern": _SIGNS[np.sign(cells)[rows]].tobytes().decode(),
        "longest_run": _longest_run(np.where(pattern, cells, _BORDER)[lines]) if 1 in drawn else 0,
    }


@functools.lru_cache(maxsize=16)
def _indices(height: int, width: int) -> tuple[list[str], Grid, Grid, Grid]:
    """The symmetries of this shape, and their moves; then its rows, and all its lines, with a border between them."""
    cells = np.arange(height * width).reshape(height, width)
    moves = {name: moved(cells).ravel() for name, moved in SYMMETRIES.items() if moved(cells).shape == cells.shape}
    rows, columns = (np.pad(side, ((0, 0), (0, 1)), constant_values=cells.size).ravel() for side in (cells, cells.T))
    return list(moves), np.array(list(moves.values())), rows[:-1], np.concatenate([rows, columns])


def _longest_run(numbers: Grid) -> int:
    """Numbers in a line all differ, so a run cannot turn back."""
    continues, longest = (abs(numbers[1:] - numbers[:-1]) == 1).tobytes(), 1
    while b"\1" * longest in continues:
        longest += 1
    return longest
