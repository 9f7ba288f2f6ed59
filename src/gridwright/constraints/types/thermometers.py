"""Thermometers."""

import operator
from collections.abc import Iterator

from gridwright.constraints.bases import Trail
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import neighbours
from gridwright.core.drawing import CELL, GREY
from gridwright.core.parts import Part


@register_constraint
class Thermo(Trail):
    type, noun, trait = "thermo", "thermometer", "thermo"
    sentence = "Numbers rise along a grey thermometer, from its bulb."
    look = Look("grey", 0.3 * CELL)

    def parts(self) -> Iterator[Part]:
        return self.chain(neighbours(operator.lt))

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pen.disc(self.cells[0], 0.39 * CELL, GREY)


@register_constraint
class SlowThermo(Thermo):
    type, noun, trait = "slow_thermo", "slow thermometer", "slow thermo"
    sentence = "Numbers rise or stay the same along a hollow thermometer, from its bulb."
    look = Look("grey", 0.3 * CELL, is_double=True)

    def parts(self) -> Iterator[Part]:
        return self.chain(neighbours(operator.le))
