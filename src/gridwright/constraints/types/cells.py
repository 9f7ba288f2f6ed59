"""Marks in single cells: what a cell may hold, how it compares with its neighbours, and where it points."""

import operator
from collections.abc import Iterable, Iterator, Sequence

from gridwright.constraints import room
from gridwright.constraints.bases import CellMark
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import ListOf, Whole
from gridwright.constraints.looks import HUES
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import neighbours, pointing
from gridwright.constraints.site import Site
from gridwright.core.drawing import CELL, GREY, SHADE
from gridwright.core.frame import Cells
from gridwright.core.parts import Part, Relation
from gridwright.core.words import in_ranges
from gridwright.logic.ties.fit import Fit, Reason


@register_constraint
class Odd(CellMark):
    """Every cell is odd."""

    type, noun, trait = "odd", "odd circle", "odd-even"
    sentence = "A grey circle on its own holds an odd number."
    remainder = 1

    def parts(self) -> Iterator[Part]:
        fits = [number for number in self.frame.numbers if number % 2 == self.remainder]
        for cell in self.cells:
            yield self.restriction((cell,), fits)._replace(name=f"the {self.noun} at {self.frame.names[cell]}")

    def draw(self, pen: Pen) -> None:
        for cell in self.cells:
            pen.disc(cell, 0.36 * CELL, GREY)


@register_constraint
class Even(Odd):
    """Every cell is even."""

    type, noun = "even", "even square"
    sentence = "A grey square holds an even number."
    remainder = 0

    def draw(self, pen: Pen) -> None:
        for cell in self.cells:
            pen.figure(cell, "square", 0.4 * CELL, GREY)


@register_constraint
class Candidates(CellMark):
    """Every cell holds one of the `values`."""

    type, noun, trait = "candidates", "list of candidates", "pencil-mark"
    sentence = "A cell with a list in brackets holds one of those numbers."
    values = ListOf(Whole(1))

    def parts(self) -> Iterator[Part]:
        yield self.restriction(self.cells, self.values)

    def draw(self, pen: Pen) -> None:
        for cell in self.cells:
            pen.note(cell, f"[{' '.join(in_ranges(set(self.values), 3))}]")

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        for cell in site.free_cells():
            values = {site.solution[cell], *site.random.sample(site.frame.numbers, 3)}
            yield {"cells": (cell,), "values": tuple(sorted(values))}


@register_constraint
class Maximum(CellMark):
    """Each cell is greater than every orthogonal neighbour that is not in `cells`."""

    type, noun, trait = "maximum", "maximum", "fortress"
    sentence = "A shaded cell is greater than each neighbour that its arrowheads point out to."
    is_greater = True
    plenty = 10

    def _edges(self) -> Iterator[tuple[int, int]]:
        inside = set(self.cells)
        return ((cell, other) for cell in self.cells for other in self.frame.around(cell) if other not in inside)

    def parts(self) -> Iterator[Part]:
        machine = neighbours(operator.gt if self.is_greater else operator.lt)
        for edge in self._edges():
            yield Relation(edge, machine, f"the {self.noun} at {self.frame.names[edge[0]]}", self.type)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        shaded, other = map(fit.name, fit.cells)
        return fit.neighbours(
            f"the shaded {shaded} is {'greater' if self.is_greater else 'less'} than its neighbour {other}"
        )

    def draw(self, pen: Pen) -> None:
        pen.shade(self.cells, SHADE)
        for cell, other in self._edges():
            pen.arrowhead(cell, other, self.is_greater)

    @property
    def footprint(self) -> room.Spots:
        return frozenset((*self.cells, *(room.between(self.frame, *edge) for edge in self._edges())))


@register_constraint
class Minimum(Maximum):
    """Each cell is less than every orthogonal neighbour that is not in `cells`."""

    type, noun = "minimum", "minimum"
    sentence = "A shaded cell is less than each neighbour that its arrowheads point in from."
    is_greater = False


@register_constraint
class ColumnIndex(CellMark):
    """x in row r, column c puts c in row r, column x."""

    type, noun, trait = "column_index", "column index", "indexing"
    sentence = "A cell marked ‘col’ tells in which column its row has the number of the cell's own column."
    mark, hue = "col", "red"

    def line_through(self, cell: int) -> Cells:
        start = cell - cell % self.frame.width
        return tuple(range(start, start + self.frame.width))

    def flaw(self) -> str | None:
        if any(self.frame.blocks.intersection(self.line_through(cell)) for cell in self.cells):
            return "the field 'cells' has a cell that could point at a block"
        return None

    def parts(self) -> Iterator[Part]:
        for cell in self.cells:
            line = self.line_through(cell)
            place = line.index(cell) + 1
            cells = (cell, *line[: place - 1], *line[place:])
            yield Relation(cells, pointing(place, place), f"the {self.noun} at {self.frame.names[cell]}", self.type)

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        line, place = self.line_through(blamed[0]), numbers[blamed[0]]
        if place > len(line):
            return f"is {place}, which points outside the grid"
        target = line[place - 1]
        return f"is {place}, so {self.frame.names[target]} must be {line.index(blamed[0]) + 1}, not {numbers[target]}"

    def draw(self, pen: Pen) -> None:
        for cell in self.cells:
            pen.note(cell, self.mark, HUES[self.hue])


@register_constraint
class RowIndex(ColumnIndex):
    """x in row r, column c puts r in row x, column c."""

    type, noun = "row_index", "row index"
    sentence = "A cell marked ‘row’ tells in which row its column has the number of the cell's own row."
    mark, hue = "row", "blue"

    def line_through(self, cell: int) -> Cells:
        width = self.frame.width
        return tuple(range(cell % width, self.frame.height * width, width))
