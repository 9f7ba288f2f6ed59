"""Classic 9×9 Sudoku by the array. Each kernel is loaded only when it is first needed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwright.families.arrays import BareGrids, Counts, ExplainerRatings, Grids
from gridwright.families.family import Family
from gridwright.kernels import ahead
from gridwright.sudoku.compiling import rating_jobs
from gridwright.sudoku.puzzle import Sudoku

if TYPE_CHECKING:
    from gridwright.logic.rating import Rating


class ClassicGrids(BareGrids):
    shape, largest = (9, 9), 9

    def puzzle(self, grid: Any) -> Sudoku:
        return Sudoku(grid)

    def solve_into(self, givens: Grids, limit: int, counts: Counts, solutions: Grids) -> None:
        from gridwright.sudoku.lanes import solve_grids

        solve_grids(givens, limit, counts, solutions)

    def expect_rating(self) -> None:
        ahead.expect(rating_jobs)

    def explainer_ratings(self, givens: Grids, timeout: float | None, threads: int) -> ExplainerRatings:
        from gridwright.sudoku.rating import explainer_ratings

        return explainer_ratings(givens, timeout, threads)

    def ratings(
        self, puzzles: Sequence[Family], givens: Grids, timeout: float | None, threads: int
    ) -> Iterator["Rating"]:
        from gridwright.sudoku.rating import classic_ratings

        return classic_ratings(puzzles, givens, timeout, threads)

    def canonical(self, givens: Grids) -> Grids:
        from gridwright.sudoku.equivalence.minlex import minlex_forms

        return minlex_forms(givens)

    def fingerprints(self, givens: Grids) -> Sequence[int]:
        from gridwright.sudoku.equivalence.fingerprint import fingerprints

        return fingerprints(givens)

    def packed(self, givens: Grids) -> list[bytes]:
        """Two cells to a byte: the first five rows in the low halves, and the other four in the high ones."""
        packed = givens[:, :5].copy()
        packed[:, :4] |= givens[:, 5:] << 4
        return [grid.tobytes() for grid in packed]

    def unpacked(self, data: bytes) -> Grids:
        packed = np.frombuffer(data, np.uint8).reshape(-1, 5, 9)
        return np.concatenate([packed & 0xF, packed[:, :4] >> 4], axis=1)
