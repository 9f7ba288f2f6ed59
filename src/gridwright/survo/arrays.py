"""Survo tables by the array, in the shapes that the join takes."""

from typing import Any

from numpy.typing import NDArray

from gridwright.core.values import Grid
from gridwright.families.arrays import Arrays, Grids
from gridwright.search.join.tables import pack_many


class SurvoTables(Arrays):
    def solve(self, givens: Grids, sums: NDArray[Any] | None, limit: int) -> tuple[Grid, Grid]:
        from gridwright.search.join.solver import solve_tables

        assert sums is not None
        return solve_tables(pack_many(sums, givens), givens.shape[1:], limit)
