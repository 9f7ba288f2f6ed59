"""A puzzle that is being set. Its record is a puzzle's, but sums may be null and constraints half drawn."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.fields import Field, Whole
from gridwright.constraints.registry import MAX_CONSTRAINTS
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells, Frame
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, number_grid, sized
from gridwright.core.words import counted
from gridwright.families.clues import Clue, Total, constraint_clue
from gridwright.families.family import Family, Record
from gridwright.search.solvable import Solvable

GRID = "grid"  # the id of the settings, among the clues
# Any other key of an opened puzzle, such as its grade or its solution, would be wrong after the first change.
LABELS = ("id", "title", "author", "rules_text", "unread")


class Draft:
    """A draft never changes. A family's subclass has what is its own: settings, sums, and a brush for its layout."""

    usual_shape: ClassVar[tuple[int, int]] = (6, 6)
    is_square: ClassVar[bool] = True
    sides: ClassVar[range] = range(2, 26)
    brush: ClassVar[tuple[str, str] | None] = None  # the title of the tool that calls `painted`, and how to use it

    def __init__(self, family: type[Family], record: Record) -> None:
        self.family, self.record = family, record
        self.givens: Grid = number_grid(
            record.get("givens"), self.grid.shape, self.grid.numbers, "the givens", self.grid.cell_namer
        )
        self.grid.check_blocks(self.givens, "the givens")
        self.listed: Sequence[Any] = sized(record.get("constraints") or [], "constraints", MAX_CONSTRAINTS)
        self.constraint_clues: list[Clue] = []
        taken = [total.spot for total in self.totals]
        for index, listed in enumerate(self.listed):
            self.constraint_clues.append(clue := constraint_clue(index, listed, self.frame, taken))
            taken += [clue.spot] if clue.spot else []

    @classmethod
    def blank(cls, family: type[Family], height: int, width: int) -> Self:
        return cls(family, {"kind": family.kind, "givens": [[0] * width for _ in range(height)]})

    @classmethod
    def of(cls, puzzle: Family) -> Self:
        """With no game in progress. Candidates that are the puzzle become givens and constraints."""
        record = {key: value for key, value in puzzle.extra.items() if key in LABELS}
        record |= {"kind": puzzle.kind, **puzzle.settings(), "givens": puzzle.givens.tolist()}
        for cell, marks in enumerate(puzzle.marks or () if puzzle.marks_are_puzzle else ()):
            if len(marks) == 1:
                row, column = puzzle.rules.position(cell)
                record["givens"][row][column] = marks[0]
            elif 0 < len(marks) < len(puzzle.numbers):
                mark = {"type": "candidates", "cells": [puzzle.rules.frame.spelling(cell)], "values": list(marks)}
                record.setdefault("constraints", []).append(mark)
        return cls(type(puzzle), record)

    def but(self, **changes: Any) -> Self:
        """A key that is set to None is left out."""
        record = {key: value for key, value in (self.record | changes).items() if value is not None}
        return type(self)(self.family, record)

    # What a family may change.

    @cached_property
    def stand_in(self) -> Family:
        """A puzzle without the constraints, and with anything in place of what the layout lacks."""
        return self.family.from_record({**self.record, "constraints": None})

    @cached_property
    def grid(self) -> Rules:
        """The layout, to be drawn. If there are `totals`, they replace its lines."""
        return self.stand_in.rules_to_dig()

    @property
    def totals(self) -> Sequence[Total]:
        return ()

    def with_totals(self, sums: Sequence[int | None]) -> Self:
        return self

    @property
    def layout_flaws(self) -> Sequence[tuple[str, Cells]]:
        """What keeps the layout from being a puzzle's, and where."""
        return ()

    def painted(self, cells: Cells) -> Self:
        raise InvalidInput("this kind of puzzle has no layout to paint")

    @property
    def settings(self) -> tuple[Mapping[str, Field[Any]], Mapping[str, Any]]:
        """Their fields and their values."""
        return {}, {}

    def with_setting(self, key: str, value: Any) -> Self:
        return self.but(**{key: value})

    @property
    def own_types(self) -> Sequence[str]:
        """The types of constraint that the kind is known for."""
        return ()

    @property
    def is_tiled(self) -> bool:
        """Whether constraints of those types cover the grid of a finished puzzle."""
        return False

    # What follows from that.

    @property
    def frame(self) -> Frame:
        return self.grid.frame

    @cached_property
    def clues(self) -> Mapping[str, Clue]:
        sums = [
            Clue(f"sums.{index}", total.name, total.cells, {"sum": Whole()}, {"sum": total.sum}, total, total.spot)
            for index, total in enumerate(self.totals)
        ]
        return {clue.id: clue for clue in (Clue(GRID, "the grid", (), *self.settings), *sums, *self.constraint_clues)}

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """Those that are finished."""
        return tuple(clue.source for clue in self.constraint_clues if isinstance(clue.source, Constraint))

    @property
    def blanks(self) -> list[Total]:
        return [total for total in self.totals if total.sum is None]

    @property
    def unfinished(self) -> list[str]:
        """Everything that keeps it from being a puzzle."""
        count = len(self.blanks)
        return [
            *(text for text, _ in self.layout_flaws),
            *[f"{counted(count, 'sum')} {'is' if count == 1 else 'are'} still blank"] * bool(count),
            *(f"{clue.name} {clue.flaw}" for clue in self.constraint_clues if clue.flaw),
        ]

    @cached_property
    def wording(self) -> Family:
        """For the name and the instructions only."""
        puzzle = copy.copy(self.stand_in)
        puzzle.constraints = self.constraints
        return puzzle

    @cached_property
    def rules(self) -> Rules:
        """All that is finished. The last of its `constraints` are the totals and then the draft's own."""
        grid = self.grid.replaced(lines=()) if self.totals else self.grid
        return grid.with_constraints([*self.totals, *self.constraints]).with_clues(self.givens, None)

    @cached_property
    def so_far(self) -> Solvable:
        """The same, but as the family's puzzle if the layout allows, since that knows more reasons and short cuts."""
        if self.blanks or self.layout_flaws:
            return Solvable(self.rules)
        return self.family.from_record({**self.record, "constraints": [each.record() for each in self.constraints]})

    def puzzle(self) -> Family:
        if unfinished := self.unfinished:
            raise InvalidInput(f"the draft is not finished: {unfinished[0]}")
        return self.family.from_record(self.record)
