"""What a constraint draws with. The grid's top left corner is at (0, 0), and a cell is `CELL` wide."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from gridwright.core.drawing import (
    CELL,
    DIGIT_WIDTH,
    INK,
    PAPER,
    PENCIL,
    THIN,
    Circle,
    Colour,
    Label,
    Path,
    Point,
    Shape,
    rectangle,
)
from gridwright.core.frame import SIDES, Frame


class Style(NamedTuple):
    """Sizes that differ between paper and screen."""

    thick: float  # a box's border
    cage_inset: float
    corner_size: float  # of a clue in a cell's corner


class Pen:
    """It gathers shapes in three layers: `ground` fills cells, and `under` and `over` lie so to the grid's ruling."""

    def __init__(self, frame: Frame, style: Style) -> None:
        self.frame, self.style = frame, style
        self.ground: list[Shape] = []
        self.under: list[Shape] = []
        self.over: list[Shape] = []
        self.uses_corners = False  # so pencil marks must keep clear of them

    def point(self, row: float, column: float) -> Point:
        return CELL * column, CELL * row

    def centre(self, *cells: int) -> Point:
        """The middle of a cell, or the point amid several."""
        rows, columns = zip(*map(self.frame.position, cells), strict=True)
        return self.point(sum(rows) / len(cells) + 0.5, sum(columns) / len(cells) + 0.5)

    def shade(self, cells: Iterable[int], colour: Colour) -> None:
        self.ground += (
            Path(rectangle(*self.point(*self.frame.position(cell)), CELL, CELL), fill=colour) for cell in cells
        )

    def stroke(self, cells: Iterable[int], colour: Colour, width: float, dash: float = 0) -> None:
        """A path through the middles of the cells."""
        self.under.append(Path(list(map(self.centre, cells)), colour, width, dash=dash, rounded=True))

    def disc(self, cell: int, radius: float, fill: Colour, stroke: Colour | None = None, width: float = THIN) -> None:
        self.under.append(Circle(self.centre(cell), radius, stroke, width, fill))

    def border(self, cells: Collection[int]) -> None:
        """As round a box."""
        self.over += (Path(edge, INK, self.style.thick) for edge in self.outline(cells, 0))

    def cage(self, cells: Collection[int], clue: object = None) -> None:
        """A dashed outline, with any clue in the corner of its first cell."""
        self.under += (Path(edge, PENCIL, THIN, dash=3) for edge in self.outline(cells, self.style.cage_inset))
        if clue is not None:
            self.corner_clue(min(cells), clue)

    def corner_clue(self, cell: int, clue: object) -> None:
        (x, y), text = self.point(*self.frame.position(cell)), str(clue)
        size, edge = self.style.corner_size, self.style.thick / 2 + THIN
        self.over.append(Path(rectangle(x + edge, y + edge, 2 + DIGIT_WIDTH * size * len(text), size), fill=PAPER))
        self.over.append(Label((x + edge + 1, y + edge + 0.85 * size), text, size, INK, bold=True, centred=False))
        self.uses_corners = True

    def outline(self, cells: Collection[int], inset: float) -> Iterator[list[Point]]:
        """The ends of each outer side of the cells, moved that far inwards."""
        places = set(map(self.frame.position, cells))
        for row, column in sorted(places):
            x, y = self.point(row + 0.5, column + 0.5)
            for down, right in SIDES:
                if (row + down, column + right) in places:
                    continue
                edge = []
                for along_down, along_right in ((right, -down), (-right, down)):
                    goes_on = (row + along_down, column + along_right) in places
                    turns_out = goes_on and (row + along_down + down, column + along_right + right) in places
                    out, along = CELL / 2 - inset, CELL / 2 + inset * (turns_out - (not goes_on))
                    edge.append((x + right * out + along_right * along, y + down * out + along_down * along))
                yield edge
