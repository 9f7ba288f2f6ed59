"""Finding places for constraints in a filled grid: where the numbers obey them, and their drawings have room."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from gridwright.constraints.constraint import Constraint, Values
from gridwright.constraints.fields import REQUIRED, Whole
from gridwright.constraints.obeying import Guide, guide_by, obeys
from gridwright.constraints.room import steps
from gridwright.core.frame import Cells, Frame

Item = TypeVar("Item")
Route = Callable[[Cells, int], bool]  # whether a path of that length may begin with those cells

MOST_PLACEMENTS = 150  # are tried for one constraint
MOST_STARTS, MOST_STEPS = 30, 40  # for a path of one length, and from one start
DIAGONAL_SHARE = 0.25  # of the steps look across the corners first
SCRAMBLES = 12


class Site:
    """A flat solution, and the spots that drawings have taken so far."""

    def __init__(self, frame: Frame, solution: Sequence[int], random: Random, taken: Iterable[Hashable] = ()) -> None:
        self.frame, self.solution, self.random, self.taken = frame, solution, random, set(taken)
        self._sides, self._corners = steps(frame)

    def place(self, kind: type[Constraint]) -> Constraint | None:
        """One more of that type, if one is soon found."""
        for where in islice(kind.placements(self), MOST_PLACEMENTS):
            for constraint in self._completed(kind, where):
                if self._is_useful(constraint):
                    if not self.taken.isdisjoint(constraint.footprint):
                        break
                    self.taken |= constraint.footprint
                    return constraint
        return None

    def _completed(self, kind: type[Constraint], where: Values) -> Iterator[Constraint]:
        """With values for the other fields. A number that the type does not settle is found by trying."""
        numbers = self.numbers_in(where.get("cells", ()))
        for usual in self.shuffled(kind.usual(self.frame)):
            values = {**usual, **kind.measured(self.frame, numbers), **where}
            if not (unsettled := _unsettled(kind, values)):
                yield kind.of(self.frame, values)
            elif len(unsettled) == 1 and isinstance(field := kind.fields[unsettled[0]], Whole):
                most = min(field.most, max(sum(numbers), self.frame.numbers[-1]))
                for number in self.shuffled(range(max(field.least, 0), most + 1)):
                    yield kind.of(self.frame, {**values, unsettled[0]: number})

    def _is_useful(self, constraint: Constraint) -> bool:
        """Whether the solution obeys it, and other numbers might not."""
        if constraint.flaw() or not self.obeys(constraint):
            return False
        parts, numbers = list(constraint.parts()), self.frame.numbers
        scrambles = (self.random.choices(numbers, k=len(part.cells)) for _ in range(SCRAMBLES) for part in parts)
        return not all(map(obeys, parts * SCRAMBLES, scrambles))

    def obeys(self, constraint: Constraint) -> bool:
        return all(obeys(part, self.numbers_in(part.cells)) for part in constraint.parts())

    def numbers_in(self, cells: Iterable[int]) -> list[int]:
        return [self.solution[cell] for cell in cells]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.random.random())

    def free_cells(self) -> list[int]:
        return self.shuffled(cell for cell in self.frame.cells if cell not in self.taken)

    def lengths(self, kind: type[Constraint]) -> list[int]:
        """One of the type's, and then those that are shorter. None is more than the grid has."""
        longest = min(self.random.choice(kind.lengths), len(self.solution))
        return sorted({length for length in kind.lengths if length <= longest}, reverse=True)

    def pairs(self, kind: type[Constraint]) -> Iterator[Values]:
        """Cells side by side, with nothing between them."""
        guides = [(usual, self._guide(kind, {**usual, "cells": (0, 1)})) for usual in kind.usual(self.frame)]
        for cell in self.shuffled(self.frame.cells):
            for other, edge in self._sides[cell]:
                for usual, allows in guides if edge not in self.taken else ():
                    if allows((self.solution[cell], self.solution[other])):
                        yield {**usual, "cells": (cell, other)}

    def regions(self, size: int) -> Iterator[Cells]:
        """Free cells in one piece, with different numbers."""
        for start in self.free_cells():
            cells, numbers = [start], {self.solution[start]}
            while len(cells) < size and (
                options := [
                    other
                    for cell in cells
                    for other, _ in self._sides[cell]
                    if other not in self.taken and self.solution[other] not in numbers
                ]
            ):
                cells.append(self.random.choice(options))
                numbers.add(self.solution[cells[-1]])
            if len(cells) == size:
                yield tuple(sorted(cells))

    def paths(
        self, kind: type[Constraint], fields: Callable[[Cells], Values], guide: Route | None = None
    ) -> Iterator[Values]:
        """The `fields` of free paths. A rule that depends on where it lies needs a `guide` of its own."""
        for length in self.lengths(kind):
            usual = self.random.choice(kind.usual(self.frame))
            by_numbers = bool if guide else self._guide(kind, {**usual, **fields(tuple(range(length)))})
            for start in self.free_cells()[:MOST_STARTS]:
                if path := self._path_from(start, length, by_numbers, guide or (lambda cells, length: True)):
                    yield {**usual, **fields(path)}

    def _guide(self, kind: type[Constraint], sample: Values) -> Guide:
        """The type's own rule, unless that has a number still to be found."""
        return bool if _unsettled(kind, sample) else guide_by(kind.of(self.frame, sample))

    def _path_from(self, start: int, length: int, may_begin: Guide, may_run: Route) -> Cells | None:
        """Depth first. A path never comes back beside itself, so it has no sharp turns and is easy to follow."""
        waiting: list[tuple[Cells, Cells]] = [((start,), (self.solution[start],))]
        if not may_begin(waiting[0][1]):
            return None
        for _ in range(MOST_STEPS):
            if not waiting:
                break
            path, numbers = waiting.pop()
            if not may_run(path, length):
                continue
            if len(path) == length:
                return path
            groups = (
                (self._corners, self._sides) if self.random.random() > DIAGONAL_SHARE else (self._sides, self._corners)
            )
            for group in groups:
                onward = [
                    ((*path, cell), longer)
                    for cell, spot in group[path[-1]]
                    if cell not in self.taken and spot not in self.taken and cell not in path
                    if may_begin(longer := (*numbers, self.solution[cell])) and self._keeps_away(cell, path)
                ]
                waiting += self.shuffled(onward) if onward[1:] else onward
        return None

    def _keeps_away(self, cell: int, path: Cells) -> bool:
        return all(other == path[-1] or other not in path for other, _ in self._sides[cell])


def _unsettled(kind: type[Constraint], values: Values) -> list[str]:
    return [key for key, field in kind.fields.items() if field.default is REQUIRED and key not in values]
