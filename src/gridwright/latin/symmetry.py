"""The one puzzle that stands for all its rotations and reflections."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from gridwright.core.transform import Transform, images
from gridwright.core.values import Grid

Clue = tuple[str, int, tuple[int, ...]]  # its operator or "", its number or 0, and its cells


def canonical_transform(givens: Grid, constraints: Sequence[Any]) -> Transform:
    """For cages, signs or views, all of one type. Signs also turn round if the numbers are counted from the top."""
    size, type_ = len(givens), constraints[0].type
    clues = list(map(_as_clue, constraints))
    readings: list[tuple[Grid | None, Grid, list[Clue]]] = [(None, givens, clues)]
    if type_ == "greater_than":
        downwards = np.array([0, *range(size, 0, -1)])
        readings.append((downwards, downwards[givens], [(op, value, cells[::-1]) for op, value, cells in clues]))
    turned = [
        (grid.take(sources).tolist(), sources, targets, renaming, clues)
        for renaming, grid, clues in readings
        for sources, targets in _motions(size)
    ]
    least = min(image[0] for image in turned)
    moved, sources, renaming = min(
        (
            (_moved(clues, targets, type_), sources, renaming)
            for grid, sources, targets, renaming, clues in turned
            if grid == least
        ),
        key=lambda image: image[0],
    )
    names = constraints[0].frame.names
    records = [
        {"type": type_, **_fields(type_, op, value), "cells": [names[cell] for cell in cells]}
        for cells, op, value in moved
    ]
    return Transform(sources, renaming, {"constraints": records})


def _as_clue(constraint: Any) -> Clue:
    if constraint.type == "arithmetic":
        has_operator = constraint.op and len(constraint.cells) > 1
        return constraint.op if has_operator else "", constraint.value, constraint.cells
    return "", getattr(constraint, "count", 0), constraint.cells


def _fields(type_: str, op: str, value: int) -> dict[str, Any]:
    if type_ == "arithmetic":
        return {"op": op or None, "value": value}
    return {"count": value} if type_ == "skyscraper" else {}


def _moved(clues: list[Clue], targets: list[int], type_: str) -> list[tuple[list[int], str, int]]:
    in_order = sorted if type_ == "arithmetic" else list
    return sorted([(in_order(map(targets.__getitem__, cells)), op, value) for op, value, cells in clues])


@functools.cache
def _motions(size: int) -> list[tuple[Grid, list[int]]]:
    """For each: where every cell comes from, and where every cell goes."""
    cells = np.arange(size * size).reshape(size, size)
    grids = [image.copy() for image in images(cells)]
    return [(sources, sources.argsort(axis=None).tolist()) for sources in grids]
