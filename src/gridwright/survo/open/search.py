"""The open puzzles of one shape that have exactly one solution, found as those solutions."""

import functools
import math

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.core.values import Grid
from gridwright.kernels.pool import once_per_thread
from gridwright.kernels.structs import allocate, fill
from gridwright.search.deadline import Deadline
from gridwright.survo.open.pairs import Columns, Rows
from gridwright.survo.open.settling import TASK, Space, settle
from gridwright.survo.open.sums import SumVectors
from gridwright.survo.puzzle import Survo

Solutions = tuple[Grid, Grid]  # for each solution, the index of its row sums; and the solutions

EVERY_STRIP = slice(None)

_space = once_per_thread(Space.of_shape)


class OpenPuzzles:
    """Row sums are taken from `rows`, and column sums from `columns`. The order of the solutions is fixed."""

    def __init__(self, height: int, width: int) -> None:
        self.shape = height, width
        self.rows, self.columns = SumVectors(height, width), SumVectors(width, height)

    @property
    def strip_count(self) -> int:
        return len(self._every_column.strips)

    def with_rows(self, row_sums: Grid, deadline: Deadline, strips: slice = EVERY_STRIP) -> Grid:
        """Those with these row sums, and with column sums on these strips."""
        columns = self._every_column._replace(strips=self._every_column.strips[strips])
        return self._find(Rows.against_all(row_sums[None]), columns, deadline)[1]

    def with_columns(self, row_vectors: Grid, column_sums: Grid, deadline: Deadline) -> Grid:
        """Those with these column sums, and any of these row sums."""
        columns = Columns.of(column_sums[None], turns=np.zeros(1, np.int64))
        return self._find(Rows.against_all(row_vectors), columns, deadline)[1]

    def share(self, ranks: range, deadline: Deadline) -> Solutions:
        """What these ranks of row sums contribute to the census, in which a puzzle and its transpose count as one.

        A vector and its complement have one turn, which the earlier of the two takes for both. In a square, a pair of
        vectors belongs to the later turn. A pair within one turn never has one solution: the reflection in a diagonal
        would have to map it to itself, which repeats numbers, or to its complement, which repeats one on the diagonal.
        """
        vectors = self.rows.between(ranks.start, ranks.stop)
        own, turns = np.array(ranks), self.rows.turns(vectors)
        taken = np.flatnonzero(own == turns)
        is_square = self.shape[0] == self.shape[1] > 1
        rows = Rows(vectors[taken], turns[taken]) if is_square else Rows.against_all(vectors[taken])
        indices, tables = self._find(rows, self._every_column, deadline)
        has_twin = (rows.sums != self.rows.complements(rows.sums)).any(axis=1)[indices]
        twins = math.prod(self.shape) + 1 - tables[has_twin, ::-1, ::-1]
        return taken[np.concatenate([indices, indices[has_twin]])], np.concatenate([tables, twins])

    @functools.cached_property
    def _every_column(self) -> Columns:
        vectors = self.columns.between(0, self.columns.count)
        return Columns.of(vectors, self.columns.turns(vectors))

    def _find(self, rows: Rows, columns: Columns, deadline: Deadline) -> Solutions:
        if self.shape[1] == 1:
            return np.arange(len(rows.sums)), rows.sums[:, :, None]
        boxed = allocate(TASK)
        fill(boxed, row=0, strip=0)
        task, indices, tables = boxed[0], [np.empty(0, np.int64)], [np.empty((0, *self.shape), np.int64)]
        while task["row"] < len(rows.sums):
            deadline.check()
            settle(boxed, _space(*self.shape), rows, columns)
            found = task["tables"][: task["finds"], : math.prod(self.shape)].reshape(-1, *self.shape).astype(np.int64)
            for find in np.flatnonzero(found[:, 0, 0] == 0):
                row, column = task["rows"][find], task["columns"][find]
                found[find] = _only_solution(rows.sums[row], columns.sums[column], deadline)
            is_unique = found[:, 0, 0] > 0
            indices.append(task["rows"][: len(found)][is_unique])
            tables.append(found[is_unique])
        return np.concatenate(indices), np.concatenate(tables)


open_puzzles = functools.lru_cache(maxsize=4)(OpenPuzzles)


def _only_solution(row_sums: Grid, column_sums: Grid, deadline: Deadline) -> Grid | int:
    """For the rare pair that placing leaves undecided. 0 if there are none or several."""
    result = Survo(row_sums, column_sums).solve(timeout=deadline.remaining())
    if result.status in ("unknown", "solved"):
        raise TimedOut
    return result.solutions[0] if result.status == "unique" else 0
