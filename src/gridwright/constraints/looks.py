"""The colours, strokes and outlines by which players tell constraints apart."""

import math
from typing import NamedTuple

from gridwright.core.drawing import GREY, Point

# All are pale, so that a number can be read over them.
HUES = {
    "grey": GREY,
    "green": "#7fd68a",
    "purple": "#e2b8f2",
    "blue": "#7dbdf0",
    "yellow": "#e8c84a",
    "orange": "#f7b077",
    "red": "#f29494",
    "teal": "#6fd0c8",
}

# The corners of each, at a distance of about 1 from its middle.
OUTLINES: dict[str, list[Point]] = {
    "square": [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    "diamond": [(0, -1.15), (1.15, 0), (0, 1.15), (-1.15, 0)],
    "house": [(-0.85, -0.5), (0, -1.15), (0.85, -0.5), (0.85, 0.85), (-0.85, 0.85)],
    **{
        name: [(math.cos(turn * math.tau / corners), math.sin(turn * math.tau / corners)) for turn in range(corners)]
        for name, corners in (("hexagon", 6), ("circle", 36))
    },
}


class Look(NamedTuple):
    """A path's stroke. Two types differ in more than their hue, which is lost in black and white."""

    hue: str
    width: float
    dash: float = 0
    is_double: bool = False

    @property
    def words(self) -> str:
        """`a dashed yellow`"""
        words = "double " * self.is_double + "dashed " * bool(self.dash) + self.hue
        return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
