"""The census of open Survo puzzles with one solution, as shards."""

import functools
import itertools
import math
import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, sized, whole_number
from gridwright.core.words import counted, dimensions, quoted
from gridwright.recipe import checked_sides
from gridwright.search.deadline import Deadline
from gridwright.sharding import CensusJob, Counts
from gridwright.survo.puzzle import MAX_CELLS, Survo

if TYPE_CHECKING:
    from gridwright.survo.open.search import OpenPuzzles
    from gridwright.survo.open.sums import SumVectors

MOST_CELLS = 30
ROW_VECTORS_PER_SHARD = 64
COLUMN_VECTORS_PER_SHARD = 1 << 19
SECONDS_PER_PAIR, SECONDS_PER_ROW_VECTOR = 3e-7, 1e-4
CELLS_AT_THAT_PACE, SLOWER_PER_CELL = 20, 1.3


def survo_census(size: Any, *, row_sums: Any = None) -> CensusJob:
    height, width = checked_sides(size, 1, MAX_CELLS)
    if height * width > MOST_CELLS:
        raise TooLarge(f"a census of {dimensions((height, width))} is out of reach; the limit is {MOST_CELLS} cells")
    if row_sums is None:
        return WholeShape(height, width)
    return OneRowVector(height, width, _checked_row_sums(row_sums, height, width))


def _checked_row_sums(row_sums: Any, height: int, width: int) -> tuple[int, ...]:
    """From a list, or from "30,63,68"."""
    if isinstance(row_sums, str):
        if not re.fullmatch(r" *[0-9]{1,9}([, ]+[0-9]{1,9})* *", row_sums):
            raise InvalidInput(f"the row sums are {quoted(row_sums)}, but must be numbers with commas between")
        row_sums = list(map(int, re.findall("[0-9]+", row_sums)))
    sums = tuple(whole_number(total, "a row sum") for total in sized(row_sums, "the row sums", MAX_CELLS))
    table, grand_total = f"a {dimensions((height, width))} table", math.comb(height * width + 1, 2)
    if len(sums) != height:
        raise InvalidInput(f"{table} needs {counted(height, 'row sum')}, not {len(sums)}")
    if sum(sums) != grand_total:
        raise InvalidInput(f"the row sums add up to {sum(sums)}, but those of {table} must add up to {grand_total}")
    return sums


@functools.lru_cache(maxsize=4)
def _vectors(lines: int, length: int) -> "SumVectors":
    from gridwright.survo.open.sums import SumVectors

    return SumVectors(lines, length)


@functools.lru_cache(maxsize=2)
def _open_puzzles(height: int, width: int) -> "OpenPuzzles":
    from gridwright.survo.open.search import OpenPuzzles

    return OpenPuzzles(height, width)


@dataclass(frozen=True)
class _SurvoJob(CensusJob):
    height: int
    width: int

    @property
    def description(self) -> str:
        return f"open {dimensions((self.height, self.width))} Survo puzzles with one solution"

    @property
    def _seconds_per_pair(self) -> float:
        return SECONDS_PER_PAIR * SLOWER_PER_CELL ** max(self.height * self.width - CELLS_AT_THAT_PACE, 0)

    @abstractmethod
    def _solutions(self, shard: int, deadline: Deadline) -> Iterator[Grid]:
        """An array for each vector of row sums."""

    def count(self, shard: int, deadline: Deadline) -> Counts:
        return tuple(map(len, self._solutions(shard, deadline)))

    def members(self, shard: int, deadline: Deadline) -> list[Grid]:
        return list(self._solutions(shard, deadline))

    def puzzle(self, grid: Grid) -> Survo:
        puzzle = Survo(grid.sum(axis=1), grid.sum(axis=0))
        puzzle.extra = {**puzzle.record(), "solution": grid.tolist()}
        return puzzle


@dataclass(frozen=True)
class WholeShape(_SurvoJob):
    """S(m,n). The table stands on its short side, and a shard is a run of vectors of row sums."""

    run: int = ROW_VECTORS_PER_SHARD

    @property
    def _upright(self) -> tuple[int, int]:
        return max(self.height, self.width), min(self.height, self.width)

    @property
    def name(self) -> str:
        return "survo {1}x{0}, a count for each row-sum vector, {2} to a shard".format(*self._upright, self.run)

    @property
    def shard_count(self) -> int:
        return -(-_vectors(*self._upright).count // self.run)

    @property
    def seconds(self) -> float:
        rows, columns = _vectors(*self._upright), _vectors(*self._upright[::-1])
        return rows.count * (SECONDS_PER_ROW_VECTOR + columns.count * self._seconds_per_pair)

    def for_sampling(self) -> Self:
        return replace(self, run=1)

    def _solutions(self, shard: int, deadline: Deadline) -> Iterator[Grid]:
        """Of a square table and its transpose, that with the lesser row sums is taken."""
        puzzles, start = _open_puzzles(*self._upright), shard * self.run
        for rank, row_sums in enumerate(puzzles.rows.between(start, start + self.run), start):
            deadline.check()
            ranks = range(rank, puzzles.columns.count) if self.height == self.width else None
            tables = puzzles.solutions(row_sums, deadline, ranks)
            yield tables.swapaxes(1, 2) if self.height < self.width else tables


@dataclass(frozen=True)
class OneRowVector(_SurvoJob):
    """Every increasing vector of column sums, against one of row sums. A shard is a run of them."""

    row_sums: tuple[int, ...]

    @property
    def name(self) -> str:
        sums = ",".join(map(str, sorted(self.row_sums)))
        return f"survo {self.height}x{self.width}, row sums {sums}, {COLUMN_VECTORS_PER_SHARD} vectors to a shard"

    @property
    def description(self) -> str:
        return f"{super().description} and the row sums {', '.join(map(str, self.row_sums))}"

    @property
    def _column_vectors(self) -> int:
        """Rows with one sum could change places, and the k smallest sums cannot be less than the smallest numbers."""
        totals = enumerate(itertools.accumulate(sorted(self.row_sums)), 1)
        can_be_reached = all(total >= math.comb(rows * self.width + 1, 2) for rows, total in totals)
        all_differ = len(set(self.row_sums)) == self.height
        return _vectors(self.width, self.height).count if can_be_reached and all_differ else 0

    @property
    def shard_count(self) -> int:
        return -(-self._column_vectors // COLUMN_VECTORS_PER_SHARD)

    @property
    def seconds(self) -> float:
        return self._column_vectors * self._seconds_per_pair

    def _solutions(self, shard: int, deadline: Deadline) -> Iterator[Grid]:
        ranks = range(shard * COLUMN_VECTORS_PER_SHARD, (shard + 1) * COLUMN_VECTORS_PER_SHARD)
        tables = _open_puzzles(self.height, self.width).solutions(np.sort(self.row_sums), deadline, ranks)
        yield tables[:, np.argsort(np.argsort(self.row_sums))]
