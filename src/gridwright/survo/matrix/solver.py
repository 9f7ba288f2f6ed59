"""The matrix method from start to finish, with a record of each stage."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from gridwright.core.errors import TimedOut, TooLarge
from gridwright.core.results import Result
from gridwright.core.values import checked_limit, frozen
from gridwright.core.words import column_letters
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline
from gridwright.search.partitions import partitions
from gridwright.search.solvable import Solvable
from gridwright.survo.matrix.blocks import kept_pairs, kept_product
from gridwright.survo.matrix.coding import PAPER_CODES, Coding, codings, decode, recode, renumber
from gridwright.survo.matrix.products import Matrix, binary_matrix
from gridwright.survo.puzzle import Survo, plain_survo

SMALL_MATRIX, FIRST_ROWS = 12, 5  # rows


@dataclass(frozen=True, eq=False, slots=True)
class Stage:
    """A row paired with a column, and combined with the stages before. The sizes count rows of matrices."""

    name: str
    partitions: tuple[int, int]  # of the row, and of the column
    pairs_kept: int
    product: int  # the first stage has nothing to combine with, so there this and `kept` repeat `pairs_kept`
    kept: int
    codes: tuple[int, ...]
    renumbered: bool  # whether the earlier codes were first renamed 1, 2, 3, …
    coding_grid: Matrix
    matrices: Mapping[str, Matrix]  # the small ones, by the paper's names: P2, PB, P2B, Q2B, Q1A2B
    first_rows: tuple[tuple[str, Matrix], ...]  # of each of those five, small or not, with its name

    @property
    def pairs(self) -> int:
        return self.partitions[0] * self.partitions[1]


@dataclass(frozen=True, eq=False, slots=True)
class MatrixWork:
    result: Result
    stages: tuple[Stage, ...]


def solve_by_matrices(puzzle: Solvable, limit: int | None = 2, timeout: float | None = DEFAULT_TIMEOUT) -> MatrixWork:
    """Find every solution, and return up to `limit`. Raises `TooLarge` if the matrices would be."""
    puzzle, wanted, deadline = plain_survo(puzzle, "the matrix method"), checked_limit(limit), Deadline(timeout)
    if puzzle.obstacle():  # the last lines' sums are never used, so the totals must be checked first
        return MatrixWork(puzzle.result([], complete=True), ())
    work = _Work(puzzle, deadline)
    try:
        for coding in codings(puzzle.givens.shape):
            work.add_stage(coding)
            if not len(work.survivors):
                return MatrixWork(puzzle.result([], complete=True), tuple(work.stages))
    except TimedOut:
        return MatrixWork(puzzle.result([], complete=False, timed_out=True), tuple(work.stages))
    found = frozen(decode(work.survivors[:limit], work.grid))
    return MatrixWork(puzzle.result(found, complete=len(work.survivors) <= wanted), tuple(work.stages))


def _head(matrix: Matrix) -> Matrix:
    """A copy, so that a large matrix is not kept alive."""
    return (matrix if len(matrix) <= SMALL_MATRIX else matrix[:FIRST_ROWS]).copy()


class _Work:
    """Before any stage, every number and every cell has the code 1."""

    def __init__(self, puzzle: Survo, deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        self.stages: list[Stage] = []
        self.grid: Matrix = np.ones(puzzle.givens.shape, np.int32)
        self.survivors: Matrix = self.grid.reshape(1, -1)

    def add_stage(self, coding: Coding) -> None:
        row, column = str(coding.row + 1), column_letters(coding.column)
        try:
            self.stages.append(self._stage(coding, row, column))
        except TooLarge as error:
            raise TooLarge(
                f"the puzzle is too large for the matrix method (at stage {row}{column}, {error}); "
                "use the default method, auto"
            ) from None

    def _stage(self, coding: Coding, row: str, column: str) -> Stage:
        puzzle, name, renumbered = self._puzzle, row + column, len(self.stages) >= len(PAPER_CODES)
        rows = self._partitions(puzzle.row_sums[coding.row], puzzle.givens[coding.row])
        columns = self._partitions(puzzle.column_sums[coding.column], puzzle.givens[:, coding.column])
        pairs = kept_pairs(rows, columns, self._deadline)
        before = renumber(self.survivors, self.grid) if renumbered else self.survivors
        self.survivors, self.grid = kept_product(before, pairs, coding, self._deadline), coding.grid

        history = "".join(stage.name for stage in self.stages) + name
        matrices = [(f"P{row}", rows), (f"P{column}", columns), (f"P{name}", pairs)]
        matrices += [(f"Q{name}", recode(pairs[: SMALL_MATRIX + 1], coding.codes)), (f"Q{history}", self.survivors)]
        return Stage(
            name=name,
            partitions=(len(rows), len(columns)),
            pairs_kept=len(pairs),
            product=len(before) * len(pairs),
            kept=len(self.survivors),
            codes=tuple(coding.codes),
            renumbered=renumbered,
            coding_grid=coding.grid,
            matrices={label: matrix for label, matrix in matrices if len(matrix) <= SMALL_MATRIX},
            first_rows=tuple((label, _head(matrix)) for label, matrix in matrices),
        )

    def _partitions(self, total: int, line: Matrix) -> Matrix:
        """Subtract the line's own givens, leave out all givens, then add its own back to every row."""
        givens, own = self._puzzle.givens, line[line > 0]
        rest = partitions(total - int(own.sum()), len(line) - len(own), maximum=givens.size, excluded=givens.ravel())
        return binary_matrix(rest, givens.size) + binary_matrix(own, givens.size)
