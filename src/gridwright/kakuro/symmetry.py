"""The canonical form of a Kakuro, among its rotations and reflections, each also with 10 − d for every digit d."""

from collections.abc import Iterator, Sequence

import numpy as np

from gridwright.core.transform import Transform, images
from gridwright.core.values import Grid
from gridwright.kakuro.runs import DIGITS, Run, as_records, runs_in

MIRROR_SUM = DIGITS[0] + DIGITS[-1]
DOWNWARDS = np.array([0, *reversed(DIGITS)])


def canonical_transform(runs: Sequence[Run], givens: Grid) -> Transform | None:
    """To the least image, with one row and column of blocks for its clues. None for a grid that has no block."""
    width = givens.shape[1]
    sums, lengths = np.zeros((2, 2, givens.size), np.int64)  # of the runs across and down through each cell
    for run in runs:
        cells = run.cells(width)
        where = int(run.is_down), slice(cells.start, cells.stop, cells.step)
        sums[where], lengths[where] = run.sum, run.length
    is_open = lengths.any(axis=0)
    if is_open.all():
        return None
    renamings: list[tuple[Grid | None, Grid]] = [(None, np.vstack([sums, givens.ravel()]))]
    if ((sums < MIRROR_SUM * lengths) | (lengths == 0)).all():  # so that every sum stays positive
        renamings.append((DOWNWARDS, np.vstack([MIRROR_SUM * lengths - sums, DOWNWARDS[givens.ravel()]])))
    readings = [
        (image.shape, clues[order][:, image].astype(">u4").tobytes(), image, order, renaming, clues)
        for image, order in _images(lengths.sum(axis=0).reshape(givens.shape))
        for renaming, clues in renamings
    ]
    _, _, image, order, renaming, clues = min(readings, key=lambda reading: reading[:2])
    sources = np.pad(image, ((1, 0), (1, 0)), constant_values=is_open.argmin())
    moved = [run for is_down in (False, True) for run in _runs(clues[order[is_down]][sources], is_down)]
    return Transform(sources, renaming, {"shape": list(sources.shape), "runs": as_records(moved, sources.shape)})


def _images(lengths: Grid) -> Iterator[tuple[Grid, list[int]]]:
    """The cells of each rotation and reflection, less any margin, and the order in which to read across and down."""
    rows, columns = np.nonzero(lengths)
    cells = np.arange(lengths.size).reshape(lengths.shape)[rows[0] : rows[-1] + 1, columns.min() : columns.max() + 1]
    return zip(images(cells), [[0, 1, 2]] * 4 + [[1, 0, 2]] * 4, strict=True)


def _runs(sums: Grid, is_down: bool) -> list[Run]:
    """From a grid in which each cell has the sum of its run in that direction."""
    runs = (run for run in runs_in(sums, shortest=1) if run.is_down == is_down)
    return [run._replace(sum=run.sum // run.length) for run in runs]
