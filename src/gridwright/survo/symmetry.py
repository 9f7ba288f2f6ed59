"""The canonical order of a Survo table: no more rows than columns, and the sums increasing along both sides."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from gridwright.core.errors import TooLarge
from gridwright.core.transform import Transform
from gridwright.core.values import Grid

MOST_ORDERS = 5040

Reading = tuple[list[int], list[tuple[int, ...]], list[list[int]]]  # row sums; each column's sum and clues; the cells


def canonical_transform(clues: Grid, row_sums: Sequence[int], column_sums: Sequence[int]) -> Transform:
    """The transform to that order. The clues settle ties between equal sums."""
    cells = np.arange(clues.size).reshape(clues.shape)
    sides = (clues, cells, row_sums, column_sums), (clues.T, cells.T, column_sums, row_sums)
    sums, columns, sources = min(reading for side in sides for reading in _readings(*side))
    return Transform(np.array(sources), settings={"row_sums": sums, "column_sums": [column[0] for column in columns]})


def _readings(clues: Grid, cells: Grid, row_sums: Sequence[int], column_sums: Sequence[int]) -> Iterator[Reading]:
    """Once the rows are in order, the columns need only be sorted."""
    if len(row_sums) > len(column_sums):
        return
    rows = clues.tolist()
    for order in _row_orders(rows, row_sums, column_sums):
        columns = list(zip(column_sums, *(rows[row] for row in order), strict=True))
        across = sorted(range(len(columns)), key=columns.__getitem__)
        yield sorted(row_sums), sorted(columns), cells[order][:, across].tolist()


def _row_orders(rows: list[list[int]], row_sums: Sequence[int], column_sums: Sequence[int]) -> Iterator[list[int]]:
    """Rows are sorted by what no order of the columns changes. That leaves one order, unless clues repeat."""
    traits = [(total, sorted(zip(column_sums, row, strict=True))) for total, row in zip(row_sums, rows, strict=True)]
    in_order = sorted(range(len(rows)), key=traits.__getitem__)
    ties = [list(tie) for _, tie in itertools.groupby(in_order, traits.__getitem__)]
    matters = [any(rows[row] != rows[tie[0]] for row in tie) for tie in ties]
    if math.prod(math.factorial(len(tie)) for tie in itertools.compress(ties, matters)) > MOST_ORDERS:
        raise TooLarge("too many rows or columns have the same sum and the same numbers to be put in canonical order")
    choices = [itertools.permutations(tie) if differ else [tie] for tie, differ in zip(ties, matters, strict=True)]
    return ([row for tie in choice for row in tie] for choice in itertools.product(*choices))
