"""Thermometers."""

from collections.abc import Iterator

from gridwright.constraints.constraint import Path
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.core.drawing import CELL, GREY
from gridwright.core.machines import Machine
from gridwright.core.parts import Part

RISING = Machine(0, lambda last, number: number if number > last else None)


@register_constraint
class Thermo(Path):
    type, noun, trait = "thermo", "thermometer", "thermo"
    sentence = "Numbers rise along a thermometer, from its bulb."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, RISING)

    def draw(self, pen: Pen) -> None:
        pen.stroke(self.cells, GREY, 0.3 * CELL)
        pen.disc(self.cells[0], 0.39 * CELL, GREY)
