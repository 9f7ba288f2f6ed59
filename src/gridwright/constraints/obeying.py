"""Quick tests of a few parts against a list of numbers, for those who try many placements."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from gridwright.core.diagrams import REFUSED, diagram_of
from gridwright.core.frame import Cells
from gridwright.core.parts import Group, Line, Part, Relation, Restriction, WeightedSum

if TYPE_CHECKING:
    from gridwright.constraints.constraint import Constraint

Guide = Callable[[Cells], bool]  # whether a path may begin with these numbers

BEGINNINGS_REMEMBERED = 1 << 13


def obeys(part: Part, numbers: Sequence[int]) -> bool:
    """Whether the part's cells may hold these numbers."""
    match part:
        case Relation():
            return part.machine.allows(numbers)
        case Line():
            return sum(numbers) == part.sum
        case WeightedSum():
            return bool(sum(map(operator.mul, part.weights, numbers)) == part.sum)
        case Restriction():
            return set(numbers).issubset(part.numbers)
        case Group():
            return len(set(numbers)) == len(numbers)


@functools.lru_cache(maxsize=64)
def guide_by(sample: "Constraint") -> Guide:
    """For paths with the same rule as this one, which runs through the cells 0, 1, 2 and so on."""
    parts, numbers = list(sample.parts()), sample.frame.numbers

    @functools.lru_cache(maxsize=BEGINNINGS_REMEMBERED)
    def may_begin(first: Cells) -> bool:
        return all(_may_go_on(part, first, numbers) for part in parts if len(first) - 1 in part.cells)

    return may_begin


def _may_go_on(part: Part, first: Cells, numbers: Cells) -> bool:
    """Whether the part can still hold when the first cells of the grid have these numbers."""
    known = [first[cell] if cell < len(first) else 0 for cell in part.cells]
    match part:
        case Relation():
            node = 0
            for layer, number in zip(diagram_of(part, numbers).layers, known, strict=True):
                if not number or (node := layer[node, numbers.index(number)]) == REFUSED:
                    break
            return node != REFUSED
        case Line() | WeightedSum():
            ends = [
                sorted(weight * (number or end) for end in (numbers[0], numbers[-1]))
                for weight, number in zip(part.weights, known, strict=True)
            ]
            least, most = map(sum, zip(*ends, strict=True))
            return bool(least <= part.sum <= most)
        case _:
            return obeys(part, list(filter(None, known)))
