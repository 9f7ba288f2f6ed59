"""Arrows, and other paths along which numbers add up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gridwright.constraints import room
from gridwright.constraints.bases import Path, Trail
from gridwright.constraints.constraint import Constraint, Values
from gridwright.constraints.fields import CellList, Flag, Whole
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import to_compare
from gridwright.constraints.site import Site
from gridwright.core.frame import Cells, Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.logic.scene import in_words
from gridwright.logic.ties.arithmetic import sum_reasons
from gridwright.logic.ties.fit import Fit, Reason

LONGEST_BULB = 6
LARGEST_LOOP_SUM = 1000


@register_constraint
class Arrow(Constraint):
    """The shaft, `cells`, adds up to the `bulb`. A bulb of several cells is one number, whose units are the last."""

    type, noun, trait = "arrow", "arrow", "arrow"
    bulb = CellList(most=LONGEST_BULB)
    cells = CellList(repeats=True)
    lengths, plenty = (3, 3, 4, 4, 5), 11

    @property
    def name(self) -> str:
        return f"the arrow from {self.frame.names[self.bulb[0]]} to {self.frame.names[self.cells[-1]]}"

    @property
    def sentence(self) -> str:
        if len(self.bulb) == 1:
            return "The numbers along an arrow add up to the number in its circle."
        order = "in reading order" if list(self.bulb) == sorted(self.bulb) else "from the cell marked ‘1st’"
        return f"The numbers along an arrow add up to the number whose digits are in its pill, {order}."

    def parts(self) -> Iterator[Part]:
        places = tuple(-(10**place) for place in reversed(range(len(self.bulb))))
        return self.equation(self.cells + self.bulb, (1,) * len(self.cells) + places)

    def draw(self, pen: Pen) -> None:
        pen.arrow(self.bulb, self.cells)
        if list(self.bulb) != sorted(self.bulb):
            pen.note(self.bulb[0], "1st")

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        if len(self.bulb) > 1 or len(fit.cells) != len(self.cells) + 1:
            return sum_reasons(fit, f"{self.name} adds up to its {'pill' if self.bulb[1:] else 'circle'}")
        fit.roles[self.bulb[0]] = "its circle"
        shaft = f"the {in_words(len(self.cells))} cell{'s' * (len(self.cells) > 1)} of {self.name}"
        return sum_reasons(fit, f"{self.name} adds up to its circle", shaft, "its circle")

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return site.paths(cls, lambda cells: {"bulb": cells[:1], "cells": cells[1:]})

    @property
    def footprint(self) -> room.Spots:
        return room.along(self.frame, self.bulb + self.cells)


@register_constraint
class DoubleArrow(Trail):
    """v1 + vk is the total of the rest."""

    type, noun, trait = "double_arrow", "double arrow", "double arrow"
    cells = CellList(least=3, repeats=True)
    look, tag, end_shape = Look("orange", 5), "DA", "circle"
    lengths = (3, 4, 4, 5)

    @property
    def sentence(self) -> str:
        return f"On {self.drawn}, the numbers in the two circles have the same total as those between them."

    def parts(self) -> Iterator[Part]:
        return self.same_total(self.cells[1:-1], (self.cells[0], self.cells[-1]))

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return sum_reasons(fit, f"the circles of {self.name} add up to the cells between them")


@register_constraint
class Zipper(Trail):
    """Mirrored pairs have one total. A middle cell, if there is one, holds it."""

    type, noun, trait = "zipper", "zipper", "zipper"
    look, tag = Look("purple", 14, dash=3), "Z"
    lengths = (3, 5, 5, 7)

    @property
    def sentence(self) -> str:
        return (
            f"On {self.drawn}, all pairs of numbers equally far from the middle have one total, "
            "which is the number in the middle cell, if there is one."
        )

    def parts(self) -> Iterator[Part]:
        half, has_middle = divmod(len(self.cells), 2)
        pairs = list(zip(self.cells[:half], reversed(self.cells), strict=False))
        for sides in [(pair, (self.cells[half],)) for pair in pairs] if has_middle else to_compare(pairs):
            yield from self.same_total(*sides)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        total = "adds up to the middle cell" if len(self.cells) % 2 else "has the same total"
        return sum_reasons(fit, f"on {self.name} each pair {total}")


@register_constraint
class RegionSum(Trail):
    """Cut at every border of a box or region, all pieces have one total. A second visit is a new piece."""

    type, noun, trait = "region_sum", "region sum line", "region sum"
    look, tag = Look("blue", 12, is_double=True), "RS"

    @property
    def sentence(self) -> str:
        return f"The thick borders cut {self.drawn} into pieces that all have the same total."

    def flaw(self) -> str | None:
        return super().flaw() if self.frame.has_boxes else "it needs a grid with boxes or regions"

    @property
    def pieces(self) -> list[Cells]:
        pieces = [tuple(piece) for _, piece in groupby(self.cells, self.frame.box_of.get)]
        if self.cells[0] == self.cells[-1] and len(pieces) > 1:
            return [pieces[-1] + pieces[0][1:], *pieces[1:-1]]
        return pieces

    def parts(self) -> Iterator[Part]:
        for pair in to_compare(self.pieces):
            yield from self.same_total(*pair)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return sum_reasons(fit, f"{self.name} has the same total in each box")

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        def may_begin(cells: Cells, length: int) -> bool:
            *done, last = (sum(site.numbers_in(piece)) for _, piece in groupby(cells, site.frame.box_of.get))
            if len(cells) == length:
                return set(done) == {last}
            return not done or (len(set(done)) == 1 and last <= done[0])

        return site.paths(cls, lambda cells: {"cells": cells}, may_begin)

    @classmethod
    def why_not_generated(cls, frame: Frame) -> str | None:
        return None if frame.has_boxes else "it needs a grid with boxes or regions"


@remembered
def _in_pieces(total: int) -> Machine:
    def step(piece: int, number: int) -> int | None:
        return (piece + number) % total if piece + number <= total else None

    return Machine(0, step, lambda piece: piece == 0)


@remembered
def _in_pieces_from_anywhere(total: int) -> tuple[Machine, Machine]:
    """A loop adds up to a multiple of the total, and some first piece, begun before the start, lets it be cut.

    Bit k of the second machine's state says that the piece in hand may have k so far.
    """
    every_piece = (1 << total) - 1

    def step(pieces: int, number: int) -> int | None:
        grown = pieces << min(number, total + 1)
        return (grown & every_piece) | (grown >> total & 1) or None

    multiple = Machine(0, lambda rest, number: (rest + number) % total, lambda rest: rest == 0)
    return multiple, Machine(every_piece, step)


@register_constraint
class SumLine(Path):
    """The path can be cut into pieces that each add up to the `sum`. A `loop` may be cut anywhere."""

    type, noun, trait = "sum_line", "sum line", "sum line"
    sum = Whole(1)
    loop = Flag(default=False)
    look = Look("grey", 12, dash=8)

    @property
    def tag(self) -> str:
        return f"S{self.sum}"

    @property
    def sentence(self) -> str:
        return f"The numbers on {self.drawn} can be cut into pieces that each add up to {self.sum}."

    def flaw(self) -> str | None:
        is_too_large = self.loop and self.sum > LARGEST_LOOP_SUM
        return f"the field 'sum' of a loop must be at most {LARGEST_LOOP_SUM:,}" if is_too_large else None

    def parts(self) -> Iterator[Part]:
        for machine in _in_pieces_from_anywhere(self.sum) if self.loop else [_in_pieces(self.sum)]:
            yield self.relation(self.cells, machine)

    def draw(self, pen: Pen) -> None:
        pen.path(self.cells + self.cells[:1] * self.loop, self.look, self.tag)

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"sum": len(frame.numbers) + 1}]
