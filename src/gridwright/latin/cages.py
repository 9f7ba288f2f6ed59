"""Making a Calcudoku's cages. Every cell starts alone, and cages merge as long as the puzzle can still be solved."""

import math
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from gridwright.families.text.squares import edges
from gridwright.latin.clues import HIDDEN, MOST_CLUES, OPERATIONS
from gridwright.latin.quick.tester import QuickTester
from gridwright.latin.skills import Skill

LARGEST_CAGE = 4
OPERATORS_TRIED = 2  # for one merger
WEIGHTS = {"+": 2, "-": 3, "*": 2, "/": 12}  # few cages can divide, and only pairs subtract


class Cage(NamedTuple):
    cells: list[int]
    op: str | None
    value: int
    flag: int  # its place in the mask of clues; a lone cell is a given


class Cages:
    def __init__(self, tester: QuickTester, skill: Skill, operators: Collection[str], hidden: bool, seed: int) -> None:
        self._tester, self._skill, self._operators, self._hidden = tester, skill, operators, hidden
        self._numbers, size, self._random = tester.solution.ravel().tolist(), len(tester.solution), Random(seed)
        self._cage_of = [Cage([cell], None, number, cell) for cell, number in enumerate(self._numbers)]
        self._edges = [(row * size + column, down * size + right) for (row, column), (down, right) in edges(size)]
        self._made, self.shown = 0, np.arange(size * size + MOST_CLUES) < size * size

    def __iter__(self) -> Iterator[Cage]:
        return (cage for cell, cage in enumerate(self._cage_of) if cage.cells[0] == cell)

    def take_in_lone_cells(self) -> None:
        """First into pairs, and those that are left into larger cages."""
        for largest in range(2, LARGEST_CAGE + 1):
            for one, other in self._neighbours():
                if min(len(one.cells), len(other.cells)) == 1 and len(one.cells) + len(other.cells) == largest:
                    self._merge(one, other)

    def mergers(self, largest: int) -> Iterator[None]:
        """Merge larger cages too, with a pause after each."""
        for one, other in self._neighbours():
            if len(one.cells) + len(other.cells) <= largest and self._merge(one, other):
                yield

    def _neighbours(self) -> Iterator[tuple[Cage, Cage]]:
        cage_of, random = self._cage_of, self._random.random
        for one, other in sorted(self._edges, key=lambda _: random()):
            if cage_of[one] is not cage_of[other]:
                yield cage_of[one], cage_of[other]

    def _merge(self, one: Cage, other: Cage) -> bool:
        cells, flag, shown = sorted(one.cells + other.cells), len(self._numbers) + self._made, self.shown
        shown[one.flag], shown[other.flag], shown[flag] = False, False, True
        for op, value in self._clues_for([self._numbers[cell] for cell in cells])[:OPERATORS_TRIED]:
            clue = [HIDDEN if self._hidden else OPERATIONS[op], value, len(cells), *cells]
            if self._tester.offer(clue, self._made) and self._tester.solves(self._skill, shown):
                cage = Cage(cells, None if self._hidden else op, value, flag)
                for cell in cells:
                    self._cage_of[cell] = cage
                self._made += 1
                return True
        shown[one.flag], shown[other.flag], shown[flag] = True, True, False
        return False

    def _clues_for(self, numbers: list[int]) -> list[tuple[str, int]]:
        """In a random order, by their weights."""
        values, low, high = {"+": sum(numbers), "*": math.prod(numbers)}, min(numbers), max(numbers)
        if len(numbers) == 2:
            values |= {"-": high - low} if high % low else {"-": high - low, "/": high // low}
        clues = [(op, value) for op, value in values.items() if op in self._operators]
        return sorted(clues, key=lambda clue: self._random.expovariate(WEIGHTS[clue[0]]))
