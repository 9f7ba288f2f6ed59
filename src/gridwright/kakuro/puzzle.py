"""Kakuro: fill the white cells with 1 to 9, so that each run has its sum and repeats no digit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Self

from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.rules import Group, Line, Rules, Source, checked_shape
from gridwright.core.transform import Transform
from gridwright.core.values import Grid
from gridwright.core.words import dimensions
from gridwright.families.family import Family, Record
from gridwright.kakuro.drawing import Clues
from gridwright.kakuro.kinds import MAX_SIDE
from gridwright.kakuro.runs import DIGITS, Run, Shape, as_records, blocks_between, islands, read_runs, runs_in
from gridwright.kakuro.symmetry import canonical_transform


class Kakuro(Family):
    """Each of `runs` is like `{"sum": 4, "cells": ["r2c2", "r2c3"]}`. A cell in no run is a block, and holds 0."""

    kind = "kakuro"
    own_keys = ("shape", "runs", "constraints")
    numbers = DIGITS
    why_not_canonical = "a Kakuro with constraints, with candidates or without any block has no canonical form"

    def __init__(
        self,
        shape: Any = None,
        runs: Any = None,
        givens: Any = None,
        *,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        self.shape = checked_size(shape)
        self.runs = read_runs(runs, self.shape)
        super().__init__(self.shape, givens, entries, candidates)
        self.marks_are_puzzle = False  # the runs are the puzzle, even without givens
        for what, grid in (("the givens", self.givens), ("the entries", self.entries)):
            if grid is not None and grid.any():
                self._empty_rules().check_blocks(grid, what)
        self._constrain(constraints)
        if self.is_plain:
            self.quick_key = (self.kind, self.shape)

    @classmethod
    def solved_by(cls, solution: Grid) -> Self:
        """The puzzle with the runs of this grid, in which 0 is a block."""
        return cls(solution.shape, as_records(runs_in(solution), solution.shape))

    @property
    def name(self) -> str:
        return with_traits("Kakuro", self.constraints)

    @property
    def instructions(self) -> str:
        rule = "Fill the white cells with 1 to 9. Each run adds up to its clue, and repeats no digit."
        return with_sentences(rule, self.constraints)

    def _settings(self) -> Record:
        return {"shape": list(self.shape), "runs": as_records(self.runs, self.shape)}

    def _empty_rules(self) -> Rules:
        return _rules_of(self.shape, self.runs)

    def _scenery(self) -> Sequence[Source]:
        return [Clues(self.runs)]

    def _canonical_transform(self) -> Transform | None:
        return canonical_transform(self.runs, self.givens) if self.is_plain else None

    def _obstacles(self) -> Iterator[str]:
        """Where every cell is in two runs, the sums across and the sums down count the same digits."""
        yield from super()._obstacles()
        width = self.shape[1]
        for island in (all_islands := list(islands(self.runs, width))):
            sides = [[run for run in island if run.is_down == is_down] for is_down in (False, True)]
            across, down = (sum(run.sum for run in side) for side in sides)
            cells_across, cells_down = ({cell for run in side for cell in run.cells(width)} for side in sides)
            if across != down and cells_across == cells_down:
                where = f"in the part with {island[0].name(width)}, " * (len(all_islands) > 1)
                yield f"{where}the clues across add up to {across}, but the clues down add up to {down}"

    @classmethod
    def solve_quickly(cls, puzzles: Sequence[Self], limit: int) -> tuple[Grid, Grid]:
        from gridwright.kakuro.quick.search import solve_all

        return solve_all([(puzzle.runs, puzzle.givens) for puzzle in puzzles], limit)


def checked_size(shape: Any) -> Shape:
    if shape is None:
        raise InvalidInput("a Kakuro needs a shape: its rows and columns, such as [10, 12], counting the clues' own")
    sides = checked_shape(shape, 10**18)
    if len(sides) != 2:
        raise InvalidInput(f"the shape is {dimensions(sides)}, but must be the rows and the columns, such as [10, 12]")
    if max(sides) > MAX_SIDE:
        raise TooLarge(f"this Kakuro is {dimensions(sides)}; the limit is {MAX_SIDE}×{MAX_SIDE}")
    return sides[0], sides[1]


@lru_cache(maxsize=4)  # a game on the page comes again with each move
def _rules_of(shape: Shape, runs: tuple[Run, ...]) -> Rules:
    width = shape[1]
    lines = [Line(tuple(run.cells(width)), run.sum, run.name(width), run.direction) for run in runs]
    groups = [Group(line.cells, line.name, "run") for line in lines]
    return Rules(shape, DIGITS, groups, lines, blocks=blocks_between(runs, shape))
