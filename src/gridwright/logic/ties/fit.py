"""A tie in a position, as the wording of a step sees it. A constraint's `reasons` are given one."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from gridwright.core.parts import Group, Line, Relation, WeightedSum
from gridwright.core.words import listed
from gridwright.logic.board import Board
from gridwright.logic.sums.phrases import among

Tie = Line | WeightedSum | Relation

# The kinds of the ties that no rule states.
COPIES, WHOLE_GROUP, LEFTOVER = "copies", "whole group", "leftover"


class Origin(NamedTuple):
    """Where a leftover comes from."""

    groups: Sequence[Group]
    terms: Sequence[tuple[Line | WeightedSum, int]]  # each sum, and how many times it is taken away from their total


class Reason(NamedTuple):
    """A true statement, without its full stop, and what follows from it. The step adds `, so` and the outcome.

    It is told only if it accounts for some of what the step rules out. Its first statements, parted by a colon or
    by `, and`, are left out if the reason before it began with the same.
    """

    text: str
    keeps: Mapping[int, Collection[int]] = MappingProxyType({})  # for some cells, the only numbers that they can take
    needed: Collection[int] = ()  # numbers that must be somewhere in the tie


def joined(*statements: str) -> str:
    return ", and ".join(filter(None, statements))


class Fit:
    """`options` has what each of the tie's cells can hold, in rising order. It shrinks as reasons are told."""

    def __init__(self, board: Board, tie: Tie, is_bare: bool = False) -> None:
        """A bare fit takes no notice of candidates, but only of the tie's own filled cells."""
        self.board, self.tie, self.numbers = board, tie, board.rules.numbers
        self.cells = tuple(tie.cells)
        self.blanks = [cell for cell in self.cells if not board.filled[cell]]
        self.in_question: dict[int, set[int]] = {}  # for some of the cells, the numbers that the step rules out
        self.roles: dict[int, str] = {}  # what an outcome calls a cell, before its name: `its circle`
        self.options = {cell: [int(board.filled[cell])] for cell in self.cells}
        for cell in self.blanks:
            seen = [board.filled[other] for other in self.cells if board.sees(cell, other)] if is_bare else ()
            self.options[cell] = (
                [each for each in self.numbers if each not in seen] if is_bare else board.candidates(cell)
            )

    def name(self, cell: int) -> str:
        return self.board.rules.cell_name(cell)

    def names(self, cells: Iterable[int], joint: str = "and") -> str:
        return listed(cells, joint, self.name, whole=True)

    def least(self, cell: int) -> int:
        return self.options[cell][0]

    def most(self, cell: int) -> int:
        return self.options[cell][-1]

    def holds(self, cell: int) -> str:
        """`r1c2 is 3, 5 or 6`."""
        return f"{self.name(cell)} is {among(self.options[cell], 'or')}"

    def bound(self, cell: int, way: int) -> str:
        """`is at least 3` or, by the way -1, `is at most 7`."""
        options = self.options[cell]
        return f"is {('at least ' if way > 0 else 'at most ') * (len(options) > 1)}{options[::way][0]}"

    def is_free(self, cell: int) -> bool:
        """Whether it can still hold any number."""
        return len(self.options[cell]) == len(self.numbers)

    def are_open(self, cells: Iterable[int]) -> bool:
        """Whether each can still hold most numbers, so that a player would think of the rule before the candidates."""
        return all(2 * len(self.options[cell]) > len(self.numbers) for cell in cells)

    def all_differ(self, cells: Sequence[int]) -> bool:
        """Whether these cells all see each other."""
        return all(self.board.sees(cell, other) for place, cell in enumerate(cells) for other in cells[:place])

    def where(self, cells: Iterable[int], test: Callable[[int], object]) -> dict[int, tuple[int, ...]]:
        """For a reason's `keeps`: these cells keep the numbers that pass the test."""
        return dict.fromkeys(cells, tuple(filter(test, self.numbers)))

    def between(self, cells: Iterable[int], least: int, most: float = math.inf) -> dict[int, tuple[int, ...]]:
        return self.where(cells, lambda number: least <= number <= most)

    def partners(self, one: int, other: int, allows: Callable[[int, int], object], rule: str) -> Iterator[Reason]:
        """Each cell of a pair keeps the numbers that go with one of the other's. `rule` says what `allows` tests."""
        if one not in self.in_question and other not in self.in_question:
            return
        differ = self.board.sees(one, other)

        def pairs(firsts: Iterable[int], seconds: Sequence[int]) -> list[tuple[int, int]]:
            return [(a, b) for a in firsts for b in seconds if not (differ and a == b) and allows(a, b)]

        doubted = self.in_question.get(one, set()) | self.in_question.get(other, set())
        is_open = self.are_open((one, other))
        if is_open and any(not pairs([each], self.numbers) and not pairs(self.numbers, [each]) for each in doubted):
            usable = {number for pair in pairs(self.numbers, self.numbers) for number in pair}
            lonely = [number for number in self.numbers if number not in usable]
            text = f"{among(lonely)} {'has' if len(lonely) == 1 else 'have'} no such partner"
            yield Reason(joined(rule, text), {one: usable, other: usable})
        for place in sorted((0, 1), key=lambda place: len(self.options[(one, other)[place]])):
            known, unknown = (one, other)[place], (other, one)[place]
            if unknown in self.in_question:
                kept = {pair[1 - place] for pair in pairs(self.options[one], self.options[other])}
                yield Reason(rule if self.is_free(known) else joined(rule, self.holds(known)), {unknown: kept})

    def neighbours(self, rule: str) -> Iterator[Reason]:
        """For a relation that only compares each number with the next: `partners`, outwards from the best known."""
        assert isinstance(self.tie, Relation)
        machine = self.tie.machine
        for pair in sorted(pairwise(self.cells), key=lambda pair: min(len(self.options[cell]) for cell in pair)):
            yield from self.partners(*pair, lambda *numbers: machine.allows(numbers), rule)

    def part(self, tie: Tie) -> "Fit":
        """The same view of another tie, which holds among some of these cells."""
        part = Fit(self.board, tie)
        part.options = {cell: self.options[cell] for cell in tie.cells}
        part.in_question = {cell: numbers for cell, numbers in self.in_question.items() if cell in tie.cells}
        return part

    def one_of(self, text: str, sets: Sequence[Collection[int]]) -> Reason:
        """The cells hold just the numbers of one of these sets."""
        some = {number for numbers in sets for number in numbers}
        return Reason(text, dict.fromkeys(self.cells, some), some.intersection(*sets))

    def can_share(self, numbers: Sequence[int]) -> bool:
        """At a glance: each of the numbers has a cell, and each cell one of the numbers."""
        options = self.options.values()
        filled = [self.least(cell) for cell in self.cells if cell not in self.blanks]
        has_filled = all(filled.count(number) <= numbers.count(number) for number in filled)
        return has_filled and set(numbers) <= set().union(*options) and not any(map(set(numbers).isdisjoint, options))
