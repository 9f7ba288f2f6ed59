"""Thermometers."""

import operator
from collections.abc import Iterator
from itertools import pairwise

from gridwright.constraints.bases import Trail
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import NEVER, neighbours
from gridwright.core.drawing import CELL, GREY
from gridwright.core.parts import Part
from gridwright.core.words import listed
from gridwright.logic.scene import in_words
from gridwright.logic.ties.fit import Fit, Reason, joined


@register_constraint
class Thermo(Trail):
    """The numbers rise strictly from v1."""

    type, noun, trait = "thermo", "thermometer", "thermo"
    sentence = "Numbers rise along a grey thermometer, from its bulb."
    look, span = Look("grey", 0.3 * CELL), 2
    least_rise = 1
    lengths = (3, 4, 4, 5, 5, 6, 7)

    def parts(self) -> Iterator[Part]:
        return self.chain(neighbours(operator.lt) if self.is_simple else NEVER)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pen.disc(self.cells[0], 0.39 * CELL, GREY)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        """Going up and then down, each cell keeps what lies beyond the one before. An anchor has a tighter limit."""
        keeps, limits = dict(fit.options), dict[int, str]()
        rises = [max(self.least_rise, fit.all_differ(pair)) for pair in pairwise(fit.cells)]
        for way in (1, -1):
            edge, anchor = fit.numbers[::way][0], None
            for cell, rise in zip(fit.cells[::way], [0, *rises[::way]], strict=True):
                beyond = [number for number in fit.numbers[::way] if way * (number - edge) >= rise]
                kept = [number for number in beyond if number in fit.options[cell]]
                if anchor is not None and len(kept) < len(fit.options[cell]) and cell in fit.in_question:
                    limits.setdefault(anchor, f"{fit.name(anchor)} {fit.bound(anchor, way)}")
                if kept[:1] != beyond[:1] and len(kept) == len(fit.options[cell]):
                    anchor = cell
                edge, keeps[cell] = (kept or [edge])[0], [number for number in keeps[cell] if number in kept]
        rule = f"{self.name} {'rises' if self.least_rise else 'never falls'} through {in_words(len(fit.cells))} cells"
        if not self.least_rise and any(rises):
            rule += " (it rises where neighbours see each other)"
        yield Reason(joined(rule, listed(limits.values(), whole=True)), keeps)


@register_constraint
class SlowThermo(Thermo):
    """The numbers never fall from v1 on."""

    type, noun, trait = "slow_thermo", "slow thermometer", "slow thermo"
    sentence = "Numbers rise or stay the same along a hollow thermometer, from its bulb."
    look = Look("grey", 0.3 * CELL, is_double=True)
    least_rise = 0

    def parts(self) -> Iterator[Part]:
        return self.chain(neighbours(operator.le))
