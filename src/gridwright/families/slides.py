"""What a family's method shows in the page's walk-through, one slide after another."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from numpy.typing import NDArray

from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.core.words import sentence
from gridwright.families.family import Family

Shade = str  # "look", "right" or "wrong"


class Table(NamedTuple):
    """A matrix, or its first rows, with a column for each of the puzzle's numbers."""

    caption: str
    meaning: str
    rows: Sequence[Sequence[int]]
    tints: Mapping[int, int] = MappingProxyType({})  # a colour's index for each entry that has one
    spotlight: int | None = None  # the number whose column to look at


class Slide(NamedTuple):
    title: str
    text: str
    filled: Grid  # the numbers on the board
    shaded: Sequence[int] = ()  # cells
    shade: Shade = "look"
    codes: NDArray[Any] | None = None  # a code for each cell, shown beside its number or in place of one
    tints: Mapping[int, int] = MappingProxyType({})  # a colour's index for each code that has one
    tables: Sequence[Table] = ()
    work: str = ""  # as the command shows it


def ending(puzzle: Family, status: Status, reason: str | None, grid: Grid | None) -> Slide:
    filled = puzzle.givens if grid is None else grid
    if status is Status.UNIQUE:
        return Slide("Solved", "The solution is unique.", filled)
    title = "No solution" if status is Status.NONE else "More than one solution"
    return Slide(title, sentence(reason or title), filled)
