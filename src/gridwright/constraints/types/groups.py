"""Further groups that span the grid: boxes or jigsaw regions, diagonals and windows."""

from collections.abc import Iterable, Iterator, Sequence

from gridwright.constraints import room
from gridwright.constraints.bases import Region
from gridwright.constraints.constraint import Constraint, Values
from gridwright.constraints.fields import CellList, Choice, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.site import Site
from gridwright.core.drawing import FAINT, SHADE, THIN, Path
from gridwright.core.frame import Frame
from gridwright.core.parts import Part


class FullGroup(Constraint):
    """Cells that all differ. A Sudoku's instructions list its `noun` with the rows and columns."""

    @property
    def sentence(self) -> str:
        return f"Every {self.noun} holds different numbers."


@register_constraint
class Diagonal(FullGroup):
    """The numbers on it all differ. `down` starts at r1c1, and `up` at the bottom left."""

    type, noun, trait = "diagonal", "marked diagonal", "diagonal"
    direction = Choice("down", "up")
    is_global = True

    @property
    def name(self) -> str:
        return "the main diagonal" if self.direction == "down" else "the anti-diagonal"

    def flaw(self) -> str | None:
        return "the grid is not square, so it has no diagonal" if self.frame.height != self.frame.width else None

    def parts(self) -> Iterator[Part]:
        side = self.frame.width
        columns = range(side) if self.direction == "down" else reversed(range(side))
        if cells := tuple(cell for place in enumerate(columns) if (cell := self.frame.at(*place)) is not None):
            yield self.group(cells)

    def draw(self, pen: Pen) -> None:
        side = self.frame.width
        left, right = (0, side) if self.direction == "down" else (side, 0)
        pen.under.append(Path([pen.point(0, left), pen.point(side, right)], FAINT, 2 * THIN, dash=6))

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"direction": "down"}, {"direction": "up"}]

    @property
    def footprint(self) -> room.Spots:
        """Paths may cross it in a cell, but not run along it."""
        (group,) = self.parts()
        return room.along(self.frame, group.cells).difference(group.cells)


@register_constraint
class AllDifferent(Region):
    """The numbers all differ."""

    type, noun, trait = "all_different", "extra region", "extra-region"
    sentence = "A shaded region with a thin outline, and no =, holds different numbers."
    plenty = 4

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)

    def draw(self, pen: Pen) -> None:
        pen.shade(self.cells, SHADE)
        pen.cage(self.cells, dashed=False)

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        regions = site.regions(len(site.frame.numbers))
        return ({"cells": cells} for cells in regions if cells not in site.frame.boxes)


class Box(FullGroup):
    """This and its kin come from a Sudoku's own keys, and not from its list of constraints."""

    type, noun, trait = "box", "box", ""
    cells, label = CellList(), Whole()

    @property
    def name(self) -> str:
        return f"{self.noun.split()[-1]} {self.label}"

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)

    def draw(self, pen: Pen) -> None:
        pen.border(self.cells)


class JigsawRegion(Box):
    noun, trait = "outlined region", "jigsaw"


class Window(Box):
    type, noun, trait = "window", "shaded window", "window"

    def draw(self, pen: Pen) -> None:
        pen.shade(self.cells, SHADE)
