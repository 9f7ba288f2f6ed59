"""A picture as plain data, from which any file format can be written. x runs right and y down."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
Colour = str  # as #rrggbb

INK, PENCIL, FAINT, GREY, SHADE, PAPER = "#1a1a1a", "#4d4d4d", "#a6a6a6", "#cfcfcf", "#ececec", "#ffffff"
BLACK, WHITE = "#000000", "#fefefe"  # unlike ink and paper, a dark theme does not exchange these
CELL, THIN = 60.0, 1.0  # the widths of a cell and of a ruling
DIGIT_WIDTH, DIGIT_MIDDLE = 0.6, 0.36  # as shares of the font's size


class Path(NamedTuple):
    """Straight lines through the points. It is closed if it has a fill."""

    points: Sequence[Point]
    stroke: Colour | None = None
    width: float = 1
    fill: Colour | None = None
    dash: float = 0  # the length of each dash and gap; 0 is a solid line
    rounded: bool = False  # its ends and corners


class Circle(NamedTuple):
    centre: Point
    radius: float
    stroke: Colour | None = None
    width: float = 1
    fill: Colour | None = None


class Label(NamedTuple):
    """One line of text. `at` is on its baseline, in the middle or else at the start."""

    at: Point
    text: str
    size: float
    colour: Colour
    bold: bool = False
    centred: bool = True


Shape = Path | Circle | Label


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]  # from back to front
    description: str = ""  # for those who cannot see it


def rectangle(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def centred(at: Point, text: object, size: float, colour: Colour, room: float = CELL, bold: bool = False) -> Label:
    """Text around a point, made smaller if it would not fit the room."""
    size = min(size, 0.9 * room / (DIGIT_WIDTH * len(str(text))))
    return Label((at[0], at[1] + DIGIT_MIDDLE * size), str(text), size, colour, bold)


def extremes(shape: Shape) -> list[Point]:
    """Points whose bounding box holds the shape, roughly."""
    match shape:
        case Path(points):
            return list(points)
        case Circle((x, y), radius):
            return rectangle(x - radius, y - radius, 2 * radius, 2 * radius)
        case Label((x, y), text, size):
            width = DIGIT_WIDTH * size * len(text)
            return rectangle(x - shape.centred * width / 2, y - 0.8 * size, width, size)


def moved(shape: Shape, right: float, down: float, scale: float = 1) -> Shape:
    """The shape scaled about the origin, and then shifted."""
    match shape:
        case Path(points, stroke, width, fill, dash, rounded):
            corners = [(x * scale + right, y * scale + down) for x, y in points]
            return Path(corners, stroke, width * scale, fill, dash * scale, rounded)
        case Circle((x, y), radius, stroke, width, fill):
            return Circle((x * scale + right, y * scale + down), radius * scale, stroke, width * scale, fill)
        case Label((x, y), text, size, colour, bold, centred):
            return Label((x * scale + right, y * scale + down), text, size * scale, colour, bold, centred)
