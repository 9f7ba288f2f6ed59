"""A run of like puzzles from a long file, kept as columns, so that none needs an object of its own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import frozen
from gridwright.families.family import Family
from gridwright.sudoku.puzzle import Sudoku
from gridwright.survo.puzzle import Survo

# One key's value in each record: an array of small whole numbers, a list of anything, or a string that all share.
Column = NDArray[Any] | list[Any] | str

CLASSIC_SHAPE = (9, 9)
_BLANK_SUDOKU = Sudoku(np.zeros(CLASSIC_SHAPE, np.int64))


@dataclass(frozen=True, eq=False)
class Block:
    """Classic Sudoku, or Survo tables of one shape that the quick solver takes. All are checked."""

    givens: NDArray[np.uint8]
    lines: NDArray[np.int64]  # where each starts in its file
    extra: Mapping[str, Column] = field(default_factory=lambda: {"kind": Sudoku.kind})  # as in a `Family`

    @property
    def kind(self) -> str:
        return Survo.kind if "row_sums" in self.extra else Sudoku.kind

    @property
    def sums(self) -> NDArray[Any] | None:
        """Those of the rows and then those of the columns. Sudoku have none."""
        return np.hstack([self.extra[key] for key in Survo.own_keys]) if self.kind == Survo.kind else None

    def __len__(self) -> int:
        return len(self.givens)

    def __getitem__(self, chosen: slice | NDArray[np.intp]) -> "Block":
        def part_of(column: Column) -> Column:
            if isinstance(column, str):
                return column
            if isinstance(column, list):
                return column[chosen] if isinstance(chosen, slice) else [column[index] for index in chosen.tolist()]
            return column[chosen]

        extra = {key: part_of(column) for key, column in self.extra.items()}
        return Block(self.givens[chosen], self.lines[chosen], extra)

    def records(self) -> dict[str, Column]:
        """The keys of each puzzle's `record`, in their order."""
        return {**self.extra, "kind": self.kind, "givens": self.givens}

    def values(self, key: str) -> Iterable[Any]:
        """Each puzzle's value for one of its `extra` keys, or else None."""
        column = self.extra.get(key)
        if isinstance(column, np.ndarray):
            return map(np.ndarray.tolist, column)
        return column if isinstance(column, list) else repeat(column, len(self))

    def puzzles(self) -> Iterator[Family]:
        grids, sums = frozen(self.givens.astype(np.int64)), self.sums
        puzzles: Iterable[Family] = (
            map(_BLANK_SUDOKU.with_givens, grids) if sums is None else Survo.each_of(sums, grids)
        )
        for puzzle, line, *values in zip(puzzles, self.lines.tolist(), *map(self.values, self.extra), strict=True):
            puzzle.extra, puzzle.place = dict(zip(self.extra, values, strict=True)), f"line {line}"
            yield puzzle
