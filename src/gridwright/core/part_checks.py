"""Checking the parts that a user states. Kernels check no bounds, so nothing malformed may get past this."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.machines import Machine
from gridwright.core.parts import Group, Line, Part, Relation, Restriction, WeightedSum
from gridwright.core.values import LARGEST_SUM, sized, whole_number
from gridwright.core.words import counted, listed, quoted

MAX_CELLS = 2500
MAX_NUMBERS = 512
_PART_TYPES = frozenset(get_args(Part))


class PartChecks(NamedTuple):
    """For one grid. Each method returns what it is given, in tuples and ints, or raises `InvalidInput`."""

    size: int
    open_cells: frozenset[int]
    largest_number: int
    cell_name: Callable[[int], str]

    def part(self, part: Any) -> Part:
        if type(part) not in _PART_TYPES:
            raise InvalidInput(f"{quoted(part)} is not a Group, Line, WeightedSum, Relation or Restriction")
        if (cells := self.cells(part.cells, part.name)) is not part.cells:
            part = part._replace(cells=cells)
        match part:
            case Line() if type(part.sum) is not int or abs(part.sum) > LARGEST_SUM:
                return part._replace(sum=whole_number(part.sum, f"the sum of {part.name}", -LARGEST_SUM))
            case WeightedSum():
                return _checked_weights(part, self.largest_number)
            case Relation() if not isinstance(part.machine, Machine):
                raise InvalidInput(
                    f"{part.name} needs a Machine; for a test or a table, use Relation.where or .allowing"
                )
            case Relation() if not (callable(part.machine.step) and callable(part.machine.accepts)):
                raise InvalidInput(f"the machine of {part.name} needs functions as its step and its accepts")
            case Relation() if not isinstance(part.machine.start, Hashable):
                raise InvalidInput(f"the machine of {part.name} needs hashable states, such as tuples and not lists")
            case Restriction():
                fits = sized(part.numbers, f"the numbers allowed in {self.cell_name(cells[0])}", MAX_NUMBERS)
                return part._replace(numbers=tuple(sorted({whole_number(fit, "an allowed number") for fit in fits})))
        checked: Part = part
        return checked

    def cells(self, cells: Any, owner: str) -> tuple[int, ...]:
        if type(cells) is not tuple or set(map(type, cells)) != {int}:
            cells = flat_list(cells, f"the cells of {owner}")
            cells = tuple(cell if type(cell) is int else whole_number(cell, f"a cell of {owner}") for cell in cells)
        if len(self.open_cells.intersection(cells)) == len(cells) > 0:
            return tuple(cells)
        for cell in cells:
            if whole_number(cell, f"a cell of {owner}", 0, self.size - 1) not in self.open_cells:
                raise InvalidInput(f"{owner} has {self.cell_name(cell)}, a block, which takes no number")
        raise InvalidInput(f"{owner} names a cell twice" if cells else f"{owner} has no cells")

    def parts_of(self, constraint: Any) -> Iterator[Part]:
        """Those with no name get the constraint's."""
        name, parts = getattr(constraint, "name", "a constraint"), constraint.parts()
        if not isinstance(parts, Iterable) or type(parts) in _PART_TYPES:
            raise InvalidInput(f"the parts of {name} must be yielded or listed, not be {quoted(parts)}")
        for part in parts:
            yield self.part(part._replace(name=name) if type(part) in _PART_TYPES and not part.name else part)


def flat_list(cells: Any, what: str) -> Sequence[Any]:
    return sized(cells.ravel() if isinstance(cells, np.ndarray) else cells, what, MAX_CELLS)


def as_part(kind: Any, stated: Any, default_name: str) -> Part:
    """A group may be given as just its cells, and any other part as a plain tuple."""
    if kind is Group and not isinstance(stated, Group):
        return Group(stated, default_name)
    needed = [field for field in kind._fields if field not in kind._field_defaults]
    if not isinstance(stated, tuple | list) or not len(needed) <= len(stated) <= len(kind._fields):
        raise InvalidInput(f"{default_name} must be a {kind.__name__}, or a tuple of its {listed(needed)}")
    part: Part = kind(*stated)
    return part if part.name else part._replace(name=default_name)


def _checked_weights(part: WeightedSum, largest: int) -> WeightedSum:
    weights = flat_list(part.weights, f"the weights of {part.name}")
    if set(map(type, weights)) != {int}:
        weights = [whole_number(weight, f"a weight of {part.name}", -LARGEST_SUM) for weight in weights]
    if len(weights) != len(part.cells):
        raise InvalidInput(f"{part.name} has {counted(len(part.cells), 'cell')}, but {counted(len(weights), 'weight')}")
    if sum(map(abs, weights)) * largest > LARGEST_SUM:
        raise TooLarge(f"{part.name} could add up to more than {LARGEST_SUM:,}, which is the limit")
    total = whole_number(part.sum, f"the sum of {part.name}", -LARGEST_SUM)
    return WeightedSum(part.cells, tuple(weights), total, part.name, part.kind)
