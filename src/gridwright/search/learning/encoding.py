"""`Rules` as a formula, with a variable for each candidate. Further ones make for short clauses that say much."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import numpy as np

from gridwright.core.diagrams import REFUSED, diagram_of
from gridwright.core.parts import Group, Line, Relation
from gridwright.core.rules import Rules
from gridwright.search.deadline import Deadline
from gridwright.search.incidence import Matrix
from gridwright.search.learning.formula import FALSE, TRUE, Formula, Term

MOST_SERIES = 3000  # of one line, for each to have a variable
ALL_SERIES = 150_000  # of all lines together, which share them evenly
STEPS_PER_SERIES = 5
SHORT_LINE = 5  # open cells; in a longer one, a cell's bounds seldom say anything

Cells = frozenset[int]


class Encoding(Formula):
    """Entry [cell][k] of `holds` is the literal for the k-th number there."""

    def __init__(self, rules: Rules, candidates: Matrix, deadline: Deadline) -> None:
        super().__init__()
        self._rules, self._deadline, self._uses = rules, deadline, dict[Cells, list[int]]()
        is_open = candidates.sum(axis=1) != 1
        is_open[list(rules.blocks)] = False
        holds, is_variable = np.where(candidates, TRUE, FALSE), candidates & is_open[:, None]
        holds[is_variable] = self.new_literals(int(is_variable.sum()))
        self.holds: list[list[int]] = holds.tolist()
        self._open = frozenset(np.flatnonzero(is_open).tolist())
        self._solved = [rules.numbers[index] for index in candidates.argmax(axis=1)]

        for cell in sorted(self._open):
            self.add_exactly_one(self.holds[cell])
        for line in rules.lines:
            if rules.all_differ(line.cells):
                self._add_series(line)
            else:
                self._add_sum(line.cells, [1] * len(line.cells), line.sum)
        for part in rules.weighted_sums:
            self._add_sum(part.cells, part.weights, part.sum)
        self._add_groups()
        for bag in rules.bags:
            self._add_bag(bag)
        for relation in rules.relations:
            self._add_relation(relation)

    def _places(self, cells: Iterable[int]) -> Iterator[tuple[int, ...]]:
        """For each number, its literals in these cells."""
        self._deadline.check()
        return zip(*[self.holds[cell] for cell in cells], [FALSE] * len(self._rules.numbers), strict=True)

    def _used_in(self, cells: Cells) -> list[int]:
        """For each number, a literal that says whether one of these cells holds it. They must all differ."""
        if cells not in self._uses:
            self._uses[cells] = list(map(self.one_of, self._places(sorted(cells))))
        return self._uses[cells]

    def _add_groups(self) -> None:
        """A number's place is chosen among cells, and where there are lines, among the pieces that parts cut out."""
        rules, crossing = self._rules, defaultdict(list)
        parts: list[Group | Line] = [*rules.groups, *rules.lines] if rules.lines else []
        for cells in (self._open.intersection(part.cells) for part in parts):
            for cell in cells:
                crossing[cell].append(cells)
        for group in rules.groups:
            own, add = (
                self._open.intersection(group.cells),
                self.add_exactly_one if rules.is_full(group) else self.one_of,
            )
            met = (
                dict.fromkeys(other for cell in sorted(own) for other in crossing[cell]) if rules.is_full(group) else ()
            )
            for pieces in [[], *_tilings(piece for other in met if 1 < len(piece := own & other) < len(own))]:
                rest = self._places(sorted(set(group.cells).difference(*pieces)))
                for places, *uses in zip(rest, *map(self._used_in, pieces), strict=True):
                    add([*places, *uses])

    def _add_bag(self, bag: Group) -> None:
        rules = self._rules
        for places, copies in zip(self._places(bag.cells), rules.copies, strict=True):
            unused = self.new_literals(0 if len(bag.cells) == sum(rules.copies) else copies)
            self.add_sum([Term([(0, literal) for literal in (*places, *unused)], copies)], 0)

    def _add_sum(self, cells: Sequence[int], weights: Sequence[int], total: int) -> None:
        self._deadline.check()
        terms = [
            Term(
                [
                    (weight * number, literal)
                    for number, literal in zip(self._rules.numbers, self.holds[cell], strict=True)
                ]
            )
            for cell, weight in zip(cells, weights, strict=True)
        ]
        self.add_sum(terms, total)

    def _add_series(self, line: Line) -> None:
        """Reasoning on which numbers a line uses refutes at once what reasoning on its cells never would."""
        cells = self._open.intersection(line.cells)
        rest = line.sum - sum(self._solved[cell] for cell in line.cells if cell not in cells)
        items = [item for item in zip(self._rules.numbers, self._used_in(cells), strict=True) if item[1] != FALSE]
        if len(cells) <= SHORT_LINE:
            self._add_sum(sorted(cells), [1] * len(cells), rest)
        most = min(MOST_SERIES, ALL_SERIES // len(self._rules.lines))
        listed = _series([number for number, _ in items], len(cells), rest, most)
        if listed is None:
            self.add_sum([Term(items, len(cells))], rest)
            return
        literals, having = self.new_literals(len(listed)), defaultdict(list)
        self.add_exactly_one(literals)
        for literal, series in zip(literals, listed, strict=True):
            for number in series:
                having[number].append(literal)
        for number, is_used in items:
            self.add_exactly_one([*having[number], is_used ^ 1])

    def _add_relation(self, relation: Relation) -> None:
        """One path through the diagram: it leaves each node that it enters, and takes its edges' candidates."""
        entering = {0: [TRUE]}
        for cell, layer in zip(relation.cells, diagram_of(relation, self._rules.numbers).layers, strict=True):
            holds, following, having = self.holds[cell], defaultdict(list), defaultdict(list)
            for node, edges in entering.items():
                self._deadline.check()
                targets = layer[node].tolist()
                exits = [index for index, target in enumerate(targets) if target != REFUSED and holds[index] != FALSE]
                leaving = self.new_literals(len(exits))
                for index, edge in zip(exits, leaving, strict=True):
                    following[targets[index]].append(edge)
                    having[index].append(edge)
                self.add_exactly_one([*leaving, self.one_of(edges) ^ 1])
            for index, literal in enumerate(holds):
                if literal != FALSE:
                    self.add_exactly_one([*having[index], literal ^ 1])
            entering = following


def _tilings(pieces: Iterable[Cells]) -> list[list[Cells]]:
    """The pieces, sorted greedily into lists in which none overlap."""
    tilings: list[list[Cells]] = []
    for piece in dict.fromkeys(pieces):
        fitting = next((tiling for tiling in tilings if all(map(piece.isdisjoint, tiling))), None)
        tilings.append([piece]) if fitting is None else fitting.append(piece)
    return tilings


def _series(pool: list[int], size: int, total: int, most: int) -> list[tuple[int, ...]] | None:
    """Every set of that many of the rising numbers with this total, or None if there are more, or it takes long."""
    running, found, steps = list(accumulate(pool, initial=0)), list[tuple[int, ...]](), STEPS_PER_SERIES * most
    waiting: list[tuple[tuple[int, ...], int, int]] = [((), len(pool), total)]  # the next number is before that index
    while waiting and len(found) <= most and (steps := steps - 1) > 0:
        chosen, end, rest = waiting.pop()
        if left := size - len(chosen):
            for index in range(left - 1, bisect_right(pool, rest - running[min(left - 1, end)], hi=end))[::-1]:
                if running[index + 1] - running[index + 1 - left] < rest:
                    break
                waiting.append(((*chosen, pool[index]), index, rest - pool[index]))
        elif not rest:
            found.append(chosen)
    return None if waiting else found
