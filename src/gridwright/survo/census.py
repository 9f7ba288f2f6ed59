"""The census of open Survo puzzles with one solution, as shards."""

import functools
import itertools
import math
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, sized, whole_number
from gridwright.core.words import counted, dimensions, quoted
from gridwright.families.options import checked_sides
from gridwright.families.sharding import CensusJob, Counts
from gridwright.search.deadline import Deadline
from gridwright.survo.open import limits
from gridwright.survo.puzzle import MAX_CELLS, Survo

if TYPE_CHECKING:
    from gridwright.survo.open.search import OpenPuzzles

# A shard is a run of vectors. It has a count for each of them if it is of the shortest length, and otherwise just one.
SHORTEST_RUN = 64
PAIRS_PER_SHARD, PAIRS_PER_VECTOR = 1 << 22, 600  # taking up a vector costs as much as that many pairs
USUAL_SHARDS = 128  # a small census is not cut into fewer, if that leaves runs of the shortest length
SAMPLES_PER_SHARD = 16
RUN_AGAINST_ONE_VECTOR = 1 << 14

SECONDS_PER_PAIR, SECONDS_PER_VECTOR = 2e-8, 1e-5
CELLS_AT_THAT_PACE, SLOWER_PER_CELL = 22, 3.0


def survo_census(size: Any, *, row_sums: Any = None) -> CensusJob:
    shape = height, width = checked_sides(size, 1, MAX_CELLS)
    if height * width > limits.MAX_CELLS or (height + width > limits.MAX_LINES and 1 not in shape):
        most = f"{limits.MAX_CELLS} cells, and {limits.MAX_LINES} rows and columns together"
        raise TooLarge(f"a census of {dimensions(shape)} is out of reach; the limit is {most}")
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


@dataclass(frozen=True)
class _SurvoJob(CensusJob):
    height: int
    width: int

    @property
    def description(self) -> str:
        return f"open {dimensions((self.height, self.width))} Survo puzzles with one solution"

    @property
    def _puzzles(self) -> "OpenPuzzles":
        """Their table stands on its short side, so that of a wide job is its transpose."""
        from gridwright.survo.open.search import open_puzzles

        return open_puzzles(max(self.height, self.width), min(self.height, self.width))

    @property
    def _is_wide(self) -> bool:
        return self.height < self.width

    @property
    def _seconds_per_vector(self) -> float:
        """Mostly that of solving, which grows fast with the table."""
        return SECONDS_PER_VECTOR * (1 + SLOWER_PER_CELL ** (self.height * self.width - CELLS_AT_THAT_PACE))

    def puzzle(self, grid: Grid) -> Survo:
        puzzle = Survo(grid.sum(axis=1), grid.sum(axis=0))
        puzzle.extra = {**puzzle.record(), "solution": grid.tolist()}
        return puzzle


@dataclass(frozen=True)
class WholeShape(_SurvoJob):
    """S(m,n), by runs of the vectors of sums along the longer side."""

    parts: int = 1  # into which each usual shard is cut

    @functools.cached_property
    def _run(self) -> int:
        rows, columns = self._puzzles.rows.count, self._puzzles.columns.count
        run = max(min(PAIRS_PER_SHARD // (columns + PAIRS_PER_VECTOR), rows // USUAL_SHARDS), SHORTEST_RUN)
        return run // self.parts

    @property
    def name(self) -> str:
        counts = "a count for each vector" if self._run == SHORTEST_RUN else "one count"
        height, width = self._puzzles.shape
        return f"survo {width}x{height}, {self._run} vectors of {height} sums to a shard, {counts}"

    @property
    def shard_count(self) -> int:
        return -(-self._puzzles.rows.count // self._run)

    @property
    def seconds(self) -> float:
        pairs = self._puzzles.columns.count / (2 if self.height == self.width else 1)
        return self._puzzles.rows.count / 2 * (self._seconds_per_vector + pairs * SECONDS_PER_PAIR)

    def for_sampling(self) -> Self:
        return replace(self, parts=SAMPLES_PER_SHARD)

    def count(self, shard: int, deadline: Deadline) -> Counts:
        ranks = self._ranks(shard)
        indices, _ = self._puzzles.share(ranks, deadline)
        if self._run != SHORTEST_RUN:
            return (len(indices),)
        return tuple(np.bincount(indices, minlength=len(ranks)).tolist())

    def members(self, shard: int, deadline: Deadline) -> list[Grid]:
        _, tables = self._puzzles.share(self._ranks(shard), deadline)
        return [tables.swapaxes(1, 2) if self._is_wide else tables]

    def _ranks(self, shard: int) -> range:
        return range(self._puzzles.rows.count)[shard * self._run : (shard + 1) * self._run]


@dataclass(frozen=True)
class OneRowVector(_SurvoJob):
    """Every increasing vector of column sums, against one of row sums. Only a wide table needs many shards."""

    row_sums: tuple[int, ...]

    @property
    def name(self) -> str:
        sums = ",".join(map(str, sorted(self.row_sums)))
        return f"survo {self.height}x{self.width}, row sums {sums}, {RUN_AGAINST_ONE_VECTOR} vectors to a shard"

    @property
    def description(self) -> str:
        return f"{super().description} and the row sums {', '.join(map(str, self.row_sums))}"

    @property
    def shard_count(self) -> int:
        """Rows with one sum could change places, and the k smallest sums cannot be less than the smallest numbers."""
        totals = enumerate(itertools.accumulate(sorted(self.row_sums)), 1)
        can_be_reached = all(total >= math.comb(rows * self.width + 1, 2) for rows, total in totals)
        if not can_be_reached or len(set(self.row_sums)) < self.height:
            return 0
        return -(-self._puzzles.rows.count // RUN_AGAINST_ONE_VECTOR) if self._is_wide else 1

    @property
    def seconds(self) -> float:
        vectors = self._puzzles.rows.count if self._is_wide and self.shard_count else 1
        return vectors * self._seconds_per_vector

    def count(self, shard: int, deadline: Deadline) -> Counts:
        return tuple(map(len, self.members(shard, deadline)))

    def members(self, shard: int, deadline: Deadline) -> list[Grid]:
        puzzles, sums = self._puzzles, np.sort(self.row_sums)
        if self._is_wide:
            others = puzzles.rows.between(shard * RUN_AGAINST_ONE_VECTOR, (shard + 1) * RUN_AGAINST_ONE_VECTOR)
            tables = puzzles.with_columns(others, sums, deadline).swapaxes(1, 2)
        else:
            tables = puzzles.with_rows(sums, deadline)
        return [tables[:, np.argsort(np.argsort(self.row_sums))]]
