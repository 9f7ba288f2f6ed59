"""Sets of candidates as Python integers, with one bit for each number of each cell, cell after cell."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from operator import or_

import numpy as np

from gridwright.core.rules import Group, Rules
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate
from gridwright.logic.memo import remembering_last
from gridwright.search.bitsets import bits_as_flags, flags_as_bits

BROKEN = 0  # the position that a contradiction leaves


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def union(sets: Iterable[int]) -> int:
    return functools.reduce(or_, sets, 0)


class Space:
    """The candidates of a grid whose groups are all full. A *choice* is a set of which exactly one is true."""

    def __init__(self, rules: Rules) -> None:
        self.values, self.width = rules.numbers, len(rules.numbers)
        self.cells = [(1 << self.width) - 1 << self.width * cell for cell in range(rules.size)]
        self.numbers = [union(1 << self.width * cell + k for cell in range(rules.size)) for k in range(self.width)]
        distinct = {frozenset(group.cells): group for group in reversed(rules.groups)}
        self.groups = {self.in_cells(group.cells): group for group in reversed(distinct.values())}
        self.choices: dict[int, Group | None] = {
            **{options: None for cell, options in enumerate(self.cells) if cell not in rules.blocks},
            **{span & number: group for span, group in self.groups.items() for number in self.numbers},
        }
        self.choices_of: list[list[int]] = [[] for _ in range(rules.size * self.width)]
        for choice in self.choices:
            for index in members(choice):
                self.choices_of[index].append(choice)
        self.rivals = [union(choices) & ~(1 << index) for index, choices in enumerate(self.choices_of)]

    def in_cells(self, cells: Iterable[int]) -> int:
        return union(self.cells[cell] for cell in cells)

    def of_kind(self, kind: str) -> list[int]:
        return [span for span, group in self.groups.items() if group.kind == kind]

    def of_number(self, bits: int) -> int:
        """Every candidate with the number of one of these."""
        return union(number for number in self.numbers if number & bits)

    def cells_of(self, bits: int) -> list[int]:
        return list(dict.fromkeys(index // self.width for index in members(bits)))

    def bits(self, candidates: Iterable[Candidate]) -> int:
        return union(1 << cell * self.width + self.values.index(number) for cell, number in candidates)

    def candidates(self, bits: int) -> tuple[Candidate, ...]:
        return tuple(Candidate(index // self.width, self.values[index % self.width]) for index in members(bits))

    def against_all(self, bits: int) -> int:
        """The candidates that are false if any of these is true."""
        rivals = -1
        for index in members(bits):
            rivals &= self.rivals[index]
        return rivals

    def against_any(self, bits: int) -> int:
        """The candidates that are false if all of these are true."""
        return union(self.rivals[index] for index in members(bits))

    def settled(self, position: int, lost: int) -> int:
        """The position without these candidates, and after every single that follows."""
        lost &= position
        while lost:
            position ^= lost
            following = 0
            for index in members(lost):
                for choice in self.choices_of[index]:
                    if not (left := position & choice):
                        return BROKEN
                    if left.bit_count() == 1:
                        following |= self.rivals[left.bit_length() - 1]
            lost = following & position
        return position

    def board(self, rules: Rules, position: int) -> Board:
        """Of a position in which no single is left."""
        held = bits_as_flags(position, len(self.rivals)).reshape(-1, self.width)
        is_filled = held.sum(axis=1) == 1
        return Board(rules, held @ np.array(self.values) * is_filled, held & ~is_filled[:, None])


space_of = remembering_last(Space)


def open_candidates(board: Board) -> int:
    return flags_as_bits(board.possible)


def position_of(board: Board) -> int:
    """The open candidates and the placed numbers."""
    return flags_as_bits(board.possible | (board.filled[:, None] == board.rules.numbers))


def coverings(bits: int, sets: Sequence[int], most: int) -> Iterator[tuple[int, ...]]:
    """The ways to cover the candidates with at most so many of the sets."""
    if not bits:
        yield ()
    elif most:
        lowest = bits & -bits
        for cover in sets:
            if cover & lowest and (most > 1 or not bits & ~cover):
                yield from ((cover, *rest) for rest in coverings(bits & ~cover, sets, most - 1))


def least_covering(bits: int, sets: Sequence[int], most: int) -> tuple[int, ...] | None:
    useful = [cover for cover in sets if cover & bits]
    return next((covers for count in range(most + 1) for covers in coverings(bits, useful, count)), None)
