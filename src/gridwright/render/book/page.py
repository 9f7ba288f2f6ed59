"""One page, with its title above and its number below. Lengths are in points."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwright.core.drawing import INK, PENCIL, Drawing, Label, Path, Shape, moved
from gridwright.render.fonts import Fonts

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
SIDE_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 42.0, 44.0, 58.0
MASTHEAD, SECTION, RUNNING_HEAD = 30.0, 20.0, 9.5  # sizes of type
GUTTER, ROW_GAP = 24.0, 16.0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def slots(self, across: int, down: int) -> Iterator["Box"]:
        """Equal parts, in reading order."""
        width, height = (self.width - GUTTER * (across - 1)) / across, (self.height - ROW_GAP * (down - 1)) / down
        for row in range(down):
            for column in range(across):
                yield Box(self.left + column * (width + GUTTER), self.top + row * (height + ROW_GAP), width, height)


class Page:
    """The first page of a part has a large heading, and the others a running head."""

    def __init__(self, paper: str, fonts: Fonts, number: int, title: str, part: str, opens_part: bool) -> None:
        self.fonts, self.shapes = fonts, list[Shape]()
        self._width, self._height = PAPERS[paper]
        room, rule = self._width - 2 * SIDE_MARGIN, TOP_MARGIN + MASTHEAD
        if opens_part:
            heading, size = (part, SECTION) if part else (title, MASTHEAD)
            self.write(heading, SIDE_MARGIN, rule - 9, size, bold=True, room=room)
        else:
            self.write(title, SIDE_MARGIN, rule - 6, RUNNING_HEAD, bold=True, room=0.75 * room)
            self.write(part, SIDE_MARGIN + room, rule - 6, RUNNING_HEAD, PENCIL, ends_there=True)
        self.shapes.append(Path([(SIDE_MARGIN, rule), (SIDE_MARGIN + room, rule)], INK, 2 if opens_part else 0.5))
        self.shapes.append(Label((self._width / 2, self._height - BOTTOM_MARGIN / 2 - 4), str(number), 9.5, PENCIL))
        self.body = Box(SIDE_MARGIN, rule + ROW_GAP, room, self._height - BOTTOM_MARGIN - rule - ROW_GAP)

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        colour: str = INK,
        bold: bool = False,
        room: float | None = None,
        ends_there: bool = False,
    ) -> float:
        """One line, in smaller type if it would not fit the room. Returns its width."""
        width = self.fonts.width(text, size, bold)
        if room is not None and width > room:
            size, width = size * room / width, room
        self.shapes.append(Label((x - width * ends_there, baseline), text, size, colour, bold, centred=False))
        return width

    def place(self, picture: Drawing, left: float, top: float, scale: float) -> None:
        self.shapes += (moved(shape, left, top, scale) for shape in picture.shapes)

    def drawing(self) -> Drawing:
        return Drawing(self._width, self._height, self.shapes)
