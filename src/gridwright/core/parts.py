"""The parts that rules are made of. A cell is its index in the grid, counted row after row from 0."""

import enum
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.machines import Machine, by_table, by_test


class Group(NamedTuple):
    """Cells that all differ. Techniques tell groups of the `kind` row, column and box from the rest."""

    cells: Sequence[int]
    name: str = ""
    kind: str = "group"


class Line(NamedTuple):
    """Cells with a fixed sum. The totals of lines of one `kind` are compared when they cover the grid."""

    cells: Sequence[int]
    sum: int
    name: str = ""
    kind: str = "line"

    @property
    def weights(self) -> Sequence[int]:
        return (1,) * len(self.cells)


class WeightedSum(NamedTuple):
    """Cells whose numbers, each times its weight, have a fixed sum. A weight is a whole number, and may be negative."""

    cells: Sequence[int]
    weights: Sequence[int]
    sum: int
    name: str = ""
    kind: str = "weighted sum"


class Relation(NamedTuple):
    """Different cells whose numbers, read in this order, the machine must allow."""

    cells: Sequence[int]
    machine: Machine
    name: str = ""
    kind: str = "relation"

    @classmethod
    def where(cls, cells: Sequence[int], test: Callable[..., object], name: str = "") -> "Relation":
        """By a test that takes one argument for each cell. It is tried on every filling, so the cells must be few."""
        return cls(cells, by_test(test), name)

    @classmethod
    def allowing(cls, cells: Sequence[int], tuples: Any, name: str = "") -> "Relation":
        """By a table of the allowed tuples of numbers."""
        return cls(cells, by_table(tuples, np.size(cells)), name)


class Restriction(NamedTuple):
    """Cells that each take one of these numbers."""

    cells: Sequence[int]
    numbers: Sequence[int]
    name: str = ""
    kind: str = "restriction"


Part = Group | Line | WeightedSum | Relation | Restriction


class Feature(enum.Flag):
    """What rules may have besides groups and givens. An engine or a technique lists those that it supports."""

    NONE = 0
    CANDIDATES = enum.auto()
    SERIES = enum.auto()  # a line whose cells all differ
    REPEATING_LINES = enum.auto()  # a line in which a number may come twice
    WEIGHTED_SUMS = enum.auto()
    RELATIONS = enum.auto()
    RESTRICTIONS = enum.auto()
    BLOCKS = enum.auto()
    BAGS = enum.auto()
