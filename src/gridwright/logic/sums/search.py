"""What a sum technique's search is, and what it finds about lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridwright.core.rules import Line
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.technique import Compiled

Series = tuple[int, ...]  # in rising order


class Listing(NamedTuple):
    """A line, and the series for its empty cells."""

    line: Line
    series: Sequence[Series]  # none if there are too many to list
    struck: Sequence[Series] = ()  # those of them that the finding rules out

    @property
    def standing(self) -> list[Series]:
        return [series for series in self.series if series not in self.struck]


Wording = Callable[[Board, Finding, Sequence[Listing]], str]


@dataclass(frozen=True, slots=True)
class WordedSearch:
    """A compiled search whose findings are about lines. Their `facts` give a line's series, with its placed numbers."""

    compiled: Compiled
    wording: Wording


def as_fact(board: Board, line: Line, standing: Sequence[Series]) -> dict[Line, tuple[Series, ...]]:
    placed = board.placed(line)
    return {line: tuple(tuple(sorted([*series, *placed])) for series in standing)}
