"""Every row and column holds each number once. The kinds differ in the type of clue that they are known for."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.types.pairs import GreaterThan
from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.results import Verdict
from gridwright.core.rules import Group, Rules
from gridwright.core.transform import Transform
from gridwright.core.values import Grid, frozen, whole_number
from gridwright.core.words import counted
from gridwright.families.family import Family, side_of
from gridwright.families.text.symbols import MAX_SIZE, grid_from
from gridwright.latin.clues import LARGEST_QUICK, MOST_CLUES, in_numbers
from gridwright.latin.ladders import for_cages, for_signs
from gridwright.latin.symmetry import canonical_transform
from gridwright.logic import TEACHING
from gridwright.logic.ladder import Ladder
from gridwright.logic.ladders import teaching_ladder

MIN_SIZE = 2


class Latin(Family):
    """`givens` is a grid with 0 for an empty cell, or a string with `.` for one. With no givens, state the `size`."""

    kind = "latin"
    own_keys = ("size", "constraints")
    why_not_canonical = "a Latin square has a canonical form only if its clues are all cages, all signs or all views"
    title: ClassVar[str] = "Latin square"
    clue_type: ClassVar[str] = ""  # of the constraints that the title stands for

    def __init__(
        self,
        givens: Any = None,
        *,
        size: Any = None,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        givens = _as_grid(givens)
        self.size = _checked_size(size, givens, entries, candidates)
        self.numbers = range(1, self.size + 1)
        super().__init__((self.size, self.size), givens, _as_grid(entries), candidates)
        self.marks_are_puzzle &= size is None
        self._constrain(constraints)
        self._choose_solver()

    @classmethod
    def unchecked(cls, givens: Grid, constraints: Iterable[Constraint]) -> Self:
        """From givens that the caller has checked, and constraints on the frame of `empty_rules`."""
        puzzle = object.__new__(cls)
        puzzle.size, puzzle.numbers, puzzle.givens = len(givens), range(1, len(givens) + 1), frozen(givens)
        puzzle.constraints = tuple(constraints)
        puzzle._choose_solver()
        return puzzle

    def _choose_solver(self) -> None:
        is_small = self.size <= LARGEST_QUICK and len(self.constraints) <= MOST_CLUES
        if is_small and not self.marks_are_puzzle and (clues := in_numbers(self.constraints)) is not None:
            self.quick_key, self._quick_clues = (Latin.kind, self.size), clues

    @property
    def name(self) -> str:
        return with_traits(self.title, self._other_constraints())

    @property
    def instructions(self) -> str:
        rule = f"Every row and column holds 1 to {self.size}. {self._own_rule()}".strip()
        rules = with_sentences(rule, self._other_constraints())
        return rules + " Use only the small numbers shown in a cell." * self.marks_are_puzzle

    def _own_rule(self) -> str:
        return ""

    def _other_constraints(self) -> list[Constraint]:
        return [each for each in self.constraints if each.type != self.clue_type]

    def check(self, grid: Any) -> Verdict:
        """Like the givens, the grid may be a string."""
        return super().check(_as_grid(grid))

    def _empty_rules(self) -> Rules:
        return empty_rules(self.size)

    def _canonical_transform(self) -> Transform | None:
        """Without clues, rows, columns and numbers can also change places, which only the graph sees."""
        if self.marks_are_puzzle or {each.type for each in self.constraints} != {self.clue_type}:
            return None
        return canonical_transform(self.givens, self.constraints)

    @classmethod
    def solve_quickly(cls, puzzles: Sequence[Self], limit: int) -> tuple[Grid, Grid]:
        from gridwright.latin.quick.solver import solve_all

        return solve_all([(puzzle._quick_clues, puzzle.givens) for puzzle in puzzles], limit)


class Calcudoku(Latin):
    """Its `constraints` are like `{"type": "arithmetic", "op": "*", "value": 6, "cells": [[1, 1], [1, 2]]}`."""

    kind, title, clue_type = "calcudoku", "Calcudoku", "arithmetic"

    def _own_rule(self) -> str:
        cages: list[Any] = [each for each in self.constraints if each.type == self.clue_type]
        are_hidden = {cage.op is None for cage in cages if cage.cells[1:]}
        ways = ["the operation shown"] * (are_hidden != {True}) + ["one of +, −, × and ÷"] * (True in are_hidden)
        how = " or, with no sign, by ".join(ways)
        return f"The numbers in a cage, which may repeat, give its result by {how}."

    def _ladders(self) -> Mapping[str, Ladder]:
        return {TEACHING: for_cages(teaching_ladder(self.rules))}


class Futoshiki(Latin):
    """Its `constraints` are signs, such as `{"type": "greater_than", "cells": ["r1c1", "r1c2"]}`."""

    kind, title, clue_type = "futoshiki", "Futoshiki", "greater_than"

    def _constrain(self, constraints: Any) -> None:
        """Reading a sign's record would take longer than solving with it, so the usual ones are looked up."""
        with suppress(LookupError, TypeError):
            signs = every_sign(self.size)
            if type(constraints) is list and len(constraints) <= len(signs):
                usual = [signs[tuple(each["cells"])] for each in constraints if each["type"] == self.clue_type]
                if len(usual) == len(constraints) and all(len(each) == 2 for each in constraints):
                    self.constraints = tuple(usual)
                    return
        super()._constrain(constraints)

    def _own_rule(self) -> str:
        return "Each sign points at the smaller of its two numbers."

    def _ladders(self) -> Mapping[str, Ladder]:
        return {TEACHING: for_signs(teaching_ladder(self.rules))}


class Skyscrapers(Latin):
    """Its `constraints` are views, such as `{"type": "skyscraper", "count": 2, "cells": ["r1c1", "r1c2", "r1c3"]}`."""

    kind, title, clue_type = "skyscrapers", "Skyscrapers", "skyscraper"

    def _own_rule(self) -> str:
        return "They are the heights of towers. A clue counts those seen from there: a taller one hides a shorter."


@functools.cache
def empty_rules(size: int) -> Rules:
    cells = np.arange(size * size).reshape(size, size)
    sides = {"row": cells.tolist(), "column": cells.T.tolist()}
    groups = [Group(line, f"{kind} {number}", kind) for kind in sides for number, line in enumerate(sides[kind], 1)]
    return Rules(cells.shape, range(1, size + 1), groups)


@functools.cache
def every_sign(size: int) -> Mapping[tuple[str, ...], GreaterThan]:
    """Both on each edge, in reading order, by the names of their cells."""
    frame = empty_rules(size).frame
    pairs = ((cell, other) for cell in frame.cells for other in sorted(frame.around(cell)))
    return {tuple(map(frame.spelling, pair)): GreaterThan(frame, cells=pair) for pair in pairs}


def _as_grid(grid: Any) -> Any:
    return grid_from(grid, MIN_SIZE) if isinstance(grid, str) else grid


def _checked_size(size: Any, *grids: Any) -> int:
    if size is None and all(grid is None for grid in grids):
        raise InvalidInput('the puzzle needs its "givens" or, if it has none, its "size"')
    side = side_of(*grids) if size is None else whole_number(size, "the size")
    if not MIN_SIZE <= side <= MAX_SIZE:
        error = TooLarge if side > MAX_SIZE else InvalidInput
        raise error(f"the grid has {counted(side, 'row')}, but a Latin square has {MIN_SIZE} to {MAX_SIZE}")
    return side
