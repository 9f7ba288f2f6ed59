"""What Survo puzzles and magic squares share: each number goes in one cell, and all the reasoning is about sums."""

import copy
from collections.abc import Iterable, Sequence
from typing import Self

from gridwright.core.rules import Group, Line
from gridwright.core.values import Grid, frozen
from gridwright.families.family import Family


class Arrangement(Family):
    """Its rules have one group, and their lines begin with the rows and then the columns."""

    def with_givens(self, givens: Grid) -> Self:
        """This blank puzzle with givens, which the caller has checked. Its rules are not built again."""
        puzzle = copy.copy(self)
        puzzle.givens = frozen(givens)
        puzzle._rules = self.rules.with_clues(puzzle.givens, None)
        return puzzle


def one_group(cells: Grid) -> list[Group]:
    return [Group(cells.ravel().tolist(), "the grid")]


def lines_of(rows: Grid, sums: Sequence[int], kind: str, labels: Iterable[object]) -> list[Line]:
    """A line of this kind for each row of cells."""
    return [
        Line(cells, total, f"{kind} {label}", kind)
        for cells, total, label in zip(rows.tolist(), sums, labels, strict=True)
    ]
