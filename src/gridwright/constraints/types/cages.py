"""Killer cages."""

from collections.abc import Iterator

from gridwright.constraints.constraint import Region
from gridwright.constraints.fields import Optional, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.core.parts import Part


@register_constraint
class Cage(Region):
    type, noun, trait = "cage", "cage", "killer"
    sentence = "A dashed cage holds different numbers with the sum shown."
    sum = Optional(Whole())

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)
        if self.sum is not None:
            yield self.line(self.cells, self.sum)

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, self.sum)
