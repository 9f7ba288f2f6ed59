"""A run of like puzzles from a long file, kept as columns, so that none needs an object of its own."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.forms import form_named
from gridwright.bulk.registry import kinds
from gridwright.core.values import frozen
from gridwright.families.family import Family
from gridwright.families.origin import Header, Origin
from gridwright.families.text.form import BlockForm

# One key's value in each record: an array of small whole numbers, a list of anything, or a string that all share.
Column = NDArray[Any] | list[Any] | str

LARGEST_CELL = 255  # a block keeps a byte for each
PACKED_SHAPE = (9, 9)  # of the grids that come with a character a cell


def block_forms(only: str | None = None) -> Iterator[tuple[str, BlockForm]]:
    """With their kinds' names. A family is imported only when its turn comes."""
    for name in [only] if only else (kind.name for kind in kinds()):
        if block := form_named(name).block:
            yield name, block


@dataclass(frozen=True, eq=False)
class Block:
    """Puzzles of one kind and shape that its quick solver takes. All are checked."""

    kind: str
    givens: NDArray[np.uint8]
    lines: NDArray[np.int64]  # where each starts in its file
    extra: Mapping[str, Column]  # as in a `Family`
    is_bare: bool = False  # as for a `Found`
    fewest_blanks: int = 0  # no puzzle has fewer; it spares counting them
    header: Header | None = None  # if they are a data set's
    columns: Sequence[list[str]] = ()  # under that header, as they came

    @property
    def form(self) -> BlockForm:
        return dict(block_forms(self.kind))[self.kind]

    @property
    def sums(self) -> NDArray[Any] | None:
        """Those of the rows and then those of the columns, if the kind has them."""
        keys = self.form.sum_keys
        return np.hstack([self.extra[key] for key in keys]) if keys else None

    @property
    def origin(self) -> Origin:
        return Origin(header=self.header)

    def __len__(self) -> int:
        return len(self.givens)

    def __getitem__(self, chosen: slice | NDArray[np.intp]) -> "Block":
        def part_of(column: Any) -> Any:
            if isinstance(column, str):
                return column
            if isinstance(column, list):
                return column[chosen] if isinstance(chosen, slice) else [column[index] for index in chosen.tolist()]
            return column[chosen]

        extra = {key: part_of(column) for key, column in self.extra.items()}
        columns = list(map(part_of, self.columns))
        return replace(self, givens=self.givens[chosen], lines=self.lines[chosen], extra=extra, columns=columns)

    def while_plain(self) -> "Block":
        """Its first puzzles, as long as they may be in a block."""
        is_plain = self.form.are_plain(self.givens, self.sums)
        return self if is_plain.all() else self[: is_plain.argmin()]

    def blanks(self) -> NDArray[np.uint8]:
        """How many each puzzle has."""
        are_blank = (self.givens == 0).reshape(len(self), math.prod(self.givens.shape[1:]))
        return np.einsum("ij->i", are_blank.view(np.uint8))  # type: ignore[no-any-return]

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
        puzzles = self.form.puzzles(frozen(self.givens.astype(np.int64)), self.sums)
        columns = zip(puzzles, self.lines.tolist(), *map(self.values, self.extra), strict=True)
        for index, (puzzle, line, *values) in enumerate(columns):
            puzzle.extra, puzzle.place = dict(zip(self.extra, values, strict=True)), f"line {line}"
            if self.header:
                puzzle.origin = Origin("", self.header, [column[index] for column in self.columns])
            yield puzzle


def bare_block(kind: str, givens: NDArray[np.uint8], lines: NDArray[np.int64], **extra: Column) -> Block:
    return Block(kind, givens, lines, {"kind": kind, **extra}, is_bare=True)
