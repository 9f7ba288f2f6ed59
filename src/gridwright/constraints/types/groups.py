"""Further groups that span the grid: boxes or jigsaw regions, diagonals and windows."""

from collections.abc import Iterator

from gridwright.constraints.bases import Region
from gridwright.constraints.constraint import Constraint
from gridwright.constraints.fields import CellList, Choice, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.core.drawing import FAINT, SHADE, THIN, Path
from gridwright.core.parts import Part


class FullGroup(Constraint):
    """Cells that all differ. A Sudoku's instructions list its `noun` with the rows and columns."""

    @property
    def sentence(self) -> str:
        return f"Every {self.noun} holds different numbers."


@register_constraint
class Diagonal(FullGroup):
    type, noun, trait = "diagonal", "marked diagonal", "diagonal"
    direction = Choice("down", "up")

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


@register_constraint
class AllDifferent(Region):
    type, noun, trait = "all_different", "extra region", "extra-region"
    sentence = "A shaded region with a thin outline, and no =, holds different numbers."

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)

    def draw(self, pen: Pen) -> None:
        pen.shade(self.cells, SHADE)
        pen.cage(self.cells, dashed=False)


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
