"""Any rules as a coloured graph, in which each cell is joined to its parts, and to its given or its candidates.

Two puzzles have the same graph when some order of the cells and naming of the numbers turns one into the other.
"""

import functools
import itertools
from collections.abc import Hashable, Iterable, Sequence
from hashlib import blake2b

import numpy as np

from gridwright.core.diagrams import Diagram, diagram_of
from gridwright.core.parts import Feature
from gridwright.core.rules import Rules
from gridwright.core.symmetries import Symmetries, symmetries_of
from gridwright.search.labelling import graph_name

_ALIKE = {"column": "row"}  # so that a grid can be transposed
_ARITHMETIC = Feature.SERIES | Feature.REPEATING_LINES | Feature.WEIGHTED_SUMS


def name_of_rules(rules: Rules) -> bytes:
    """A name that only equivalent rules share. Raises `TooLarge` if the graph is too regular.

    The numbers are renamed freely if no part tells them apart, and otherwise only by counting them down from the top.
    """
    numbers, diagrams = rules.numbers, [diagram_of(relation, rules.numbers) for relation in rules.relations]
    if not rules.features & _ARITHMETIC and all(symmetries_of(diagram).takes_any_renaming for diagram in diagrams):
        return _Graph(rules, diagrams, None).name()
    downwards = tuple(numbers[0] + numbers[-1] - number for number in reversed(numbers))
    return min(_Graph(rules, diagrams, down).name() for down in (False, True)[: 1 + (downwards == numbers)])


class _Graph:
    """Its first vertices are the cells, and then the numbers. With `downwards` None, the numbers are all alike."""

    def __init__(self, rules: Rules, diagrams: Sequence[Diagram], downwards: bool | None) -> None:
        self._rules, self._downwards = rules, downwards
        self._ends = rules.numbers[0] + rules.numbers[-1]  # a number and its new name add up to this
        self._colours = [_colour("cell", cell in rules.blocks) for cell in range(rules.size)]
        self._edges: list[tuple[int, int]] = []
        self._numbers = {
            number: self._vertex(("number", copies, None if downwards is None else self._total(number, 1)))
            for number, copies in zip(rules.numbers, rules.copies, strict=True)
        }
        self._add_clues()
        for group in (*rules.groups, *rules.bags):
            self._vertex(("group", _ALIKE.get(group.kind, group.kind), group in rules.bags), group.cells)
        for line in rules.lines:
            self._vertex(("line", self._total(line.sum, len(line.cells))), line.cells)
        for part in rules.weighted_sums:
            self._add_weighted_sum(part.cells, part.weights, self._total(part.sum, sum(part.weights)))
        for relation, diagram in zip(rules.relations, diagrams, strict=True):
            self._add_relation(relation.cells, symmetries_of(diagram, bool(downwards), relation.machine.is_reversible))

    def name(self) -> bytes:
        return graph_name(np.array(self._edges, np.int64).reshape(-1, 2), np.array(self._colours))

    def _total(self, total: int, count: int) -> int:
        """What so many numbers with that total add up to once they are renamed."""
        return count * self._ends - total if self._downwards else total

    def _vertex(self, traits: Hashable, neighbours: Iterable[int] = ()) -> int:
        vertex = len(self._colours)
        self._colours.append(_colour(traits))
        self._edges += zip(neighbours, itertools.repeat(vertex))
        return vertex

    def _add_clues(self) -> None:
        rules = self._rules
        self._edges += [
            (cell, self._numbers[given]) for cell, given in enumerate(rules.givens.ravel().tolist()) if given
        ]
        marked = {cell: marks for cell, marks in enumerate(rules.candidates or ()) if marks}
        for trait, sets in (("marks", marked), ("allowed", rules.allowed)):
            for cell, numbers in sets.items():
                self._vertex(trait, [cell, *map(self._numbers.__getitem__, numbers)])

    def _add_weighted_sum(self, cells: Sequence[int], weights: Sequence[int], total: int) -> None:
        """An equation is the same with both sides negated, so each side's terms hang from a vertex of its own."""
        sides = {sign: self._vertex(("side", sign * total)) for sign in (1, -1)}
        self._edges.append((sides[1], sides[-1]))
        for cell, weight in zip(cells, weights, strict=True):
            if weight:
                self._vertex(("term", abs(weight)), [cell, sides[weight // abs(weight)]])

    def _add_relation(self, cells: Sequence[int], symmetries: Symmetries) -> None:
        """A chain, with a link for each run of cells whose order does not matter."""
        links = [
            self._vertex((symmetries.digest, rank), [cells[place] for place in run]) for rank, run in symmetries.runs
        ]
        self._edges += itertools.pairwise(links)


@functools.lru_cache(maxsize=4096)
def _colour(*traits: Hashable) -> int:
    return int.from_bytes(blake2b(repr(traits).encode(), digest_size=7).digest())
