"""What a link draws, before it has a meaning. Lengths are in cells, and a point is (down, across) from the corner."""

import colorsys
import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gridwright.core.words import quoted, row_and_column
from gridwright.families.text.squares import (
    Place,
)

Point = tuple[float, float]

NEAR = 0.13  # so far off, a point still counts as on an edge or a middle
FARTHEST = 100
CLEAR, WHITE, GREY, BLACK = "clear", "white", "grey", "black"
_HUES = {15: "red", 45: "orange", 70: "yellow", 165: "green", 185: "teal", 255: "blue", 335: "purple", 360: "red"}


def colour_name(code: Any) -> str:
    """Of a CSS colour, as it looks on white."""
    text = str(code or "none").strip().lower()
    if not re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text):
        return CLEAR if text in ("none", "transparent") or re.fullmatch(r"rgba\(.*, ?0\)", text) else text[:20]
    pairs = [2 * digit for digit in text[1:]] if len(text) < 7 else re.findall("..", text[1:])
    *channels, opacity = [int(pair, 16) / 255 for pair in [*pairs, "ff"][:4]]
    if not opacity:
        return CLEAR
    hue, saturation, value = colorsys.rgb_to_hsv(*(1 - opacity * (1 - channel) for channel in channels))
    if saturation * value < 0.06:
        return WHITE if value > 0.97 else BLACK if value < 0.25 else GREY
    return next(name for limit, name in _HUES.items() if hue * 360 <= limit)


def point(value: Sequence[Any]) -> Point:
    down, across = map(float, value)
    if not max(abs(down), abs(across)) < FARTHEST or math.isnan(down + across):
        raise ValueError("a point far from the grid")
    return down, across


def place_of(at: Point) -> Place:
    return math.floor(at[0]), math.floor(at[1])


def is_on_ruling(coordinate: float) -> bool:
    return abs(coordinate - round(coordinate)) < NEAR


class Stroke(NamedTuple):
    points: list[Point]
    colour: str
    width: float
    has_head: bool = False
    shade: str = ""  # the colour's own code, which tells apart two of one name

    @property
    def description(self) -> str:
        start = f" from {row_and_column(place_of(self.points[0]))}" if self.points else ""
        return f"the {self.colour} {'arrow' if self.has_head else 'line'}{start}"

    @property
    def extent(self) -> float:
        """Its length."""
        return sum(map(math.dist, self.points, self.points[1:]))

    @property
    def places(self) -> list[Place]:
        """The cells that it runs through, or none unless it goes from middle to middle."""
        corners = list(map(place_of, self.points))
        if any(is_on_ruling(coordinate) for at in self.points[1:-1] for coordinate in at):
            return []
        places = corners[:1]
        for (row, column), (end_row, end_column) in pairwise(corners):
            steps = math.gcd(down := end_row - row, across := end_column - column)
            places += [(row + down * n // steps, column + across * n // steps) for n in range(1, steps + 1)]
        return places if len(places) > 1 else []


class Spot(NamedTuple):
    """A circle or a rectangle, with any text."""

    centre: Point
    height: float
    width: float
    is_round: bool = False
    fill: str = CLEAR
    border: str = CLEAR
    text: str = ""
    angle: float = 0

    @property
    def description(self) -> str:
        colour = self.border if self.fill == CLEAR else self.fill
        what = f"text {quoted(self.text)}" if self.text else f"{colour} {'circle' if self.is_round else 'square'}"
        return f"the {what} by {row_and_column(place_of(self.centre))}"

    @property
    def extent(self) -> float:
        """About how many cells it covers."""
        return min(FARTHEST, max(1, self.height)) * min(FARTHEST, max(1, self.width))

    @property
    def has_shape(self) -> bool:
        return min(self.height, self.width) > 0 and not {self.fill, self.border} <= {CLEAR, WHITE}

    @property
    def around(self) -> list[Place]:
        """The cell that it is in the middle of, the two of its edge, or the four of its corner. Otherwise none."""
        rows, columns = (
            [round(at) - 1, round(at)] if is_on_ruling(at) else [math.floor(at)] * is_on_ruling(at + 0.5)
            for at in self.centre
        )
        return [(row, column) for row in rows for column in columns]

    @property
    def covered(self) -> list[Place]:
        """The cells whose middles lie in it."""
        is_turned = round(self.angle) % 180 == 90
        sides = (self.width, self.height) if is_turned else (self.height, self.width)
        rows, columns = (
            range(math.ceil(at - min(side, FARTHEST) / 2 - 0.5), math.floor(at + min(side, FARTHEST) / 2 - 0.5) + 1)
            for at, side in zip(self.centre, sides, strict=True)
        )
        return [(row, column) for row in rows for column in columns]


class Outline(NamedTuple):
    """A cage as it is drawn."""

    places: list[Place]
    text: str = ""

    @property
    def extent(self) -> float:
        return len(self.places)

    @property
    def description(self) -> str:
        return f"the cage {quoted(self.text) + ' ' if self.text else ''}at {row_and_column(min(self.places))}"


Mark = Stroke | Spot | Outline
