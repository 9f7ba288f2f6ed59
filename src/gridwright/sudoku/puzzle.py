"""Sudoku of sizes 4 to 25, with any mix of diagonals, windows, jigsaw regions and killer cages."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.types.groups import FullGroup
from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.frame import default_box
from gridwright.core.results import Verdict
from gridwright.core.rules import Rules
from gridwright.core.transform import Transform
from gridwright.core.values import Grid, flag, whole_number
from gridwright.core.words import counted, listed
from gridwright.families.family import GAME_KEYS, Family, Record, side_of
from gridwright.families.text.symbols import MAX_SIZE, MIN_SIZE, grid_from, marks_text
from gridwright.kernels import ahead
from gridwright.kernels.pool import available_cores
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline
from gridwright.sudoku.layout import (
    CLASSIC,
    Layout,
    checked_box,
    checked_cages,
    checked_regions,
    empty_rules,
    layout_constraints,
    with_window_gaps,
)

if TYPE_CHECKING:
    from gridwright.logic.ladder import Ladder
    from gridwright.logic.rating import Rating


class Sudoku(Family):
    """`givens` is a grid with 0 for an empty cell, or a string with one character for each cell.

    With no givens, state the `size`.
    """

    kind = "sudoku"
    own_keys = ("box", "diagonals", "windows", "regions", "cages", "constraints")
    why_not_canonical = "of all Sudoku, only a classic 9×9 with givens has a canonical form"

    def __init__(
        self,
        givens: Any = None,
        *,
        size: Any = None,
        box: Any = None,
        diagonals: bool = False,
        windows: bool = False,
        regions: Any = None,
        cages: Any = None,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        givens = grid_from(givens) if isinstance(givens, str) else givens
        givens = _empty_grid(size) if givens is None and size is not None else givens
        size = side_of(givens, entries, candidates) if size is None else _checked_size(size)
        if not MIN_SIZE <= size <= MAX_SIZE:
            error = TooLarge if size > MAX_SIZE else InvalidInput
            raise error(f"the grid has {counted(size, 'row')}, but a Sudoku has {MIN_SIZE} to {MAX_SIZE}")
        self.numbers = range(1, size + 1)
        super().__init__((size, size), givens, entries, candidates)
        self.layout = Layout(
            size,
            default_box(size) if box is None else checked_box(box, size),
            flag(diagonals, "diagonals"),
            flag(windows, "windows"),
            None if regions is None else checked_regions(regions, size),
            () if cages is None else checked_cages(cages, size),
        )
        if self.layout.box[0] == 1 and box is None and regions is None:
            raise InvalidInput(
                f"a {size}×{size} grid has no boxes: give regions, or the box [1, {size}] for a Latin square"
            )
        if windows and 1 in self.layout.box:
            raise InvalidInput(f"windows have the shape of a box, and this {size}×{size} grid has no room for one")
        self._constrain(constraints)
        self.is_classic = self.layout == CLASSIC and self.is_plain
        if self.is_classic:
            self.quick_key = self.kind

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Beside a grid, `size` is only carried: data sets spell it in many ways."""
        if all(record.get(key) is None for key in GAME_KEYS):
            if record.get("size") is None:
                raise InvalidInput('the puzzle needs its "givens" or, if it has none, its "size"')
            record = {**record, "givens": _empty_grid(record["size"])}
        return super().from_record(record)

    @property
    def name(self) -> str:
        return with_traits("Sudoku", self._drawn)

    @property
    def instructions(self) -> str:
        groups = dict.fromkeys(each.noun for each in self._drawn if isinstance(each, FullGroup))
        rule = f"Every {listed(['row', 'column', *groups])} holds 1 to {self.layout.size}."
        rules = with_sentences(rule, (each for each in self._drawn if not isinstance(each, FullGroup)))
        return rules + " Use only the small numbers shown in a cell." * self.marks_are_puzzle

    @property
    def _drawn(self) -> list[Constraint]:
        """The constraints of the layout, and the listed ones."""
        return [*layout_constraints(self.layout), *self.constraints]

    def candidate_cells(self) -> list[list[str]]:
        """The grid of pencil marks, with a character for each. An unmarked cell has them all."""
        return [[marks_text(marks or self.numbers) for marks in row] for row in self.candidates or ()]

    def _settings(self) -> Record:
        if self.layout == CLASSIC:
            return {}
        size, box, diagonals, windows, regions, cages = self.layout
        implied = box == default_box(size) and (box[0] > 1 or regions)
        settings = {
            "box": not implied and list(box),
            "diagonals": diagonals,
            "windows": windows,
            "regions": regions and np.reshape(regions, (size, size)).tolist(),
            "cages": [{"sum": cage.sum, "cells": list(map(list, cage.cells))} for cage in cages],
        }
        return {key: value for key, value in settings.items() if value}

    def with_givens(self, givens: Grid) -> Self:
        """A puzzle of the same layout, with no game in progress. The caller has checked and frozen the givens."""
        return self._unchecked(self.layout, givens, self.constraints)

    def with_layout(self, layout: Layout, constraints: tuple[Constraint, ...] = ()) -> Self:
        """Likewise the same givens, in another layout of their size and with other constraints."""
        return self._unchecked(layout, self.givens, constraints)

    def _unchecked(self, layout: Layout, givens: Grid, constraints: tuple[Constraint, ...]) -> Self:
        puzzle = object.__new__(type(self))
        puzzle.numbers, puzzle.layout, puzzle.givens = self.numbers, layout, givens
        puzzle.constraints = constraints
        puzzle.is_classic = layout == CLASSIC and not constraints
        puzzle.quick_key = self.kind if puzzle.is_classic else None
        return puzzle

    def check(self, grid: Any) -> Verdict:
        """Like the givens, the grid may be a string."""
        return super().check(grid_from(grid) if isinstance(grid, str) else grid)

    def listed_constraints(self) -> Mapping[str, Sequence[Constraint]]:
        cages = [each for each in layout_constraints(self.layout) if each.type == "cage"]
        return {**super().listed_constraints(), **({"cages": cages} if cages else {})}

    def _rules_to_search(self) -> Rules:
        return with_window_gaps(self.rules, self.layout)

    def _empty_rules(self) -> Rules:
        return empty_rules(self.layout)

    def _ladders(self) -> Mapping[str, "Ladder"]:
        from gridwright.logic.ladders import RATING, RATING_LADDER

        teaching = {**super()._ladders()}
        return teaching | {RATING: RATING_LADDER} if self.layout == CLASSIC and not self.constraints else teaching

    def rate(self, timeout: float | None = DEFAULT_TIMEOUT) -> "Rating":
        """How hard the puzzle is, from its givens. A classic 9×9 also gets Sudoku Explainer's ratings."""
        if self.layout != CLASSIC or self.constraints:
            return super().rate(timeout)
        from gridwright.logic.game import Game
        from gridwright.logic.rating import rate
        from gridwright.sudoku.compiling import rating_jobs
        from gridwright.sudoku.rating import classic_ratings

        game = Game(self, self.ladder().common, Deadline(timeout))
        threads = available_cores()
        ahead.expect(rating_jobs)
        return rate(game, lambda game: next(classic_ratings([self], game.board, game.deadline.remaining(), threads)))

    def _canonical_transform(self) -> Transform | None:
        if not self.is_classic:
            return None
        from gridwright.sudoku.equivalence.minlex import minlex_transform

        return minlex_transform(self.givens)

    @classmethod
    def solve_quickly(cls, puzzles: Sequence[Self], limit: int) -> tuple[Any, Grid]:
        from gridwright.sudoku.lanes import solve_grids

        counts, solutions = np.empty(len(puzzles), np.int8), np.zeros((len(puzzles), limit, 9, 9), np.uint8)
        solve_grids(np.array([puzzle.givens for puzzle in puzzles], np.uint8), limit, counts, solutions)
        return counts, solutions.astype(np.int64)


def _checked_size(size: Any) -> int:
    return whole_number(size, "the size", MIN_SIZE, MAX_SIZE)


def _empty_grid(size: Any) -> Grid:
    return np.zeros((_checked_size(size),) * 2, np.int64)
