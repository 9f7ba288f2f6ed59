"""The phrases from which a finding's sentence is made."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gridwright.core.rules import Group, Line
from gridwright.core.words import clauses, listed
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding

_COUNT_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def in_words(count: int) -> str:
    return _COUNT_WORDS[count] if count < len(_COUNT_WORDS) else str(count)


def cells_in(candidates: Iterable[Candidate]) -> list[int]:
    """Each cell once, in the order given."""
    return list(dict.fromkeys(cell for cell, _ in candidates))


def numbers_in(candidates: Iterable[Candidate]) -> list[int]:
    return sorted({number for _, number in candidates})


def numbers_named(candidates: Iterable[Candidate], joint: str = "and") -> str:
    return listed(numbers_in(candidates), joint, whole=True)


def groups_named(groups: Iterable[Group | Line]) -> str:
    """`rows 1 and 5`, or `row 1 and box 2`."""
    names = [group.name for group in groups]
    kinds, labels = zip(*(name.partition(" ")[::2] for name in names), strict=True)
    if len(names) > 1 and len(set(kinds)) == 1 and kinds[0] != "the":
        return f"{kinds[0]}{'es' if kinds[0].endswith('x') else 's'} {listed(labels, whole=True)}"
    return listed(names, whole=True)


class Scene(NamedTuple):
    """A finding, on the board where it was found."""

    board: Board
    finding: Finding

    def name(self, cell: int) -> str:
        return self.board.rules.cell_name(cell)

    def names(self, cells: Iterable[int], joint: str = "and") -> str:
        return listed(cells, joint, self.name, whole=True)

    def options(self, cell: int) -> str:
        """`2 or 5`: what the cell can hold."""
        return listed(self.board.candidates(cell), "or", whole=True)

    @property
    def cells(self) -> str:
        return self.names(sorted(cells_in(self.finding.pattern)))

    @property
    def numbers(self) -> str:
        return numbers_named(self.finding.pattern)

    @property
    def bases(self) -> str:
        return groups_named(self.finding.bases)

    @property
    def covers(self) -> str:
        return groups_named(self.finding.covers)

    @property
    def outcome(self) -> str:
        """`r1c2 is 5`, or `r1c2 and r1c3 cannot be 4 or 7`."""
        lost, losers = defaultdict(list), defaultdict(list)
        for cell, number in sorted(self.finding.eliminations):
            lost[cell].append(number)
        for cell, numbers in lost.items():
            losers[listed(numbers, "or", whole=True)].append(cell)
        parts = [f"{self.name(cell)} is {number}" for cell, number in self.finding.placements]
        parts += [f"{self.names(cells)} cannot be {numbers}" for numbers, cells in losers.items()]
        return clauses(parts)
