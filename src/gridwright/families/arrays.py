"""What a family may provide so that its plainest puzzles are handled by the array, with no object for each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.families.family import Family

if TYPE_CHECKING:
    from gridwright.logic.rating import Rating

Grids = NDArray[np.uint8]  # checked, and one for each puzzle
Counts = NDArray[np.int8]  # of solutions, or GAVE_UP


class ExplainerRatings(NamedTuple):
    """Each has a row for each puzzle. NaN stands for what is not known."""

    values: NDArray[np.float64]  # ER, EP and ED
    are_bounds: NDArray[np.bool_]  # the time ran out before that rating was settled
    depths: NDArray[np.float64]  # of trial and error


class Arrays(ABC):
    @abstractmethod
    def solve(self, givens: Grids, sums: NDArray[Any] | None, limit: int) -> tuple[Any, NDArray[Any]]:
        """`solve_quickly`, for grids and any sums that go with them: the counts, and `limit` grids for each."""


class BareGrids(Arrays):
    """For puzzles that are a grid of one shape and nothing more. Their `quick_key` is the name of their kind."""

    shape: tuple[int, int]
    largest: int  # number

    @abstractmethod
    def puzzle(self, grid: Any) -> Family:
        """From an unchecked grid or string, of any size that the family has."""

    @abstractmethod
    def solve_into(self, givens: Grids, limit: int, counts: Counts, solutions: Grids) -> None:
        """Overwrite the counts, and for each puzzle as many of its solutions as there is room for."""

    def solve(self, givens: Grids, sums: NDArray[Any] | None, limit: int) -> tuple[Counts, Grids]:
        counts, solutions = np.empty(len(givens), np.int8), np.zeros((len(givens), limit, *self.shape), np.uint8)
        self.solve_into(givens, limit, counts, solutions)
        return counts, solutions

    @abstractmethod
    def expect_rating(self) -> None:
        """Let a first run compile ahead for `explainer_ratings` and `ratings`."""

    @abstractmethod
    def explainer_ratings(self, givens: Grids, timeout: float | None, threads: int) -> ExplainerRatings:
        """For puzzles with one solution. A hard one may use those of the threads that no other batch does."""

    @abstractmethod
    def ratings(
        self, puzzles: Sequence[Family], givens: Grids, timeout: float | None, threads: int
    ) -> Iterator["Rating"]:
        """Likewise their whole ratings."""

    @abstractmethod
    def canonical(self, givens: Grids) -> Grids: ...

    @abstractmethod
    def fingerprints(self, givens: Grids) -> Sequence[int]:
        """Equivalent puzzles have the same, and others seldom. They are quicker than the canonical forms."""

    @abstractmethod
    def packed(self, givens: Grids) -> list[bytes]:
        """Each grid in few bytes, to be remembered."""

    @abstractmethod
    def unpacked(self, data: bytes) -> Grids:
        """From several of those, joined."""
