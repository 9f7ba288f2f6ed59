"""Points and outlines for the pen."""

import functools
import math
from collections.abc import Collection, Iterator, Sequence
from itertools import count, takewhile
from typing import cast

from gridwright.core.drawing import CELL, Point
from gridwright.core.frame import SIDES, Cells, Frame, Offset

CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


def towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def chevron(middle: Point, goal: Point, length: float, spread: float) -> list[Point]:
    """The three points of a > that points at the goal."""
    (x, y), ahead = towards(middle, goal, -length / 2), towards(middle, goal, spread)
    right, down = ahead[0] - middle[0], ahead[1] - middle[1]
    return [(x - down, y + right), towards(middle, goal, length / 2), (x + down, y - right)]


def outline(frame: Frame, cells: Collection[int], inset: float) -> Iterator[list[Point]]:
    """The ends of each straight stretch of the cells' outer sides, moved that far inwards."""
    places = set(map(frame.position, cells))
    for down, right in SIDES:
        facing = sorted((row, column) for row, column in places if (row + down, column + right) not in places)
        along_down, along_right = abs(right), abs(down)
        left = set(facing)
        for row, column in filter(left.__contains__, facing):
            first = last = row, column
            while (following := (last[0] + along_down, last[1] + along_right)) in left:
                left.remove(last := following)
            yield [
                _end_of_side(places, first, (down, right), (-along_down, -along_right), inset),
                _end_of_side(places, last, (down, right), (along_down, along_right), inset),
            ]


def _end_of_side(places: Collection[Offset], place: Offset, out: Offset, along: Offset, inset: float) -> Point:
    """The outline turns outwards there if the cells go on, and otherwise inwards."""
    row, column = place
    goes_on = (row + along[0], column + along[1]) in places
    across, ahead = CELL / 2 - inset, CELL / 2 + (inset if goes_on else -inset)
    x, y = CELL * (column + 0.5), CELL * (row + 0.5)
    return x + out[1] * across + along[1] * ahead, y + out[0] * across + along[0] * ahead


def clue_direction(frame: Frame, cells: Sequence[int], is_diagonal: bool) -> tuple[int, int, bool]:
    """The step from an outside clue to its first cell, and whether such steps cover just these cells, edge to edge."""
    places = list(map(frame.position, cells))
    row, column = places[0]

    def ray(down: int, right: int) -> list[tuple[int, int]]:
        steps = ((row + down * step, column + right * step) for step in range(max(frame.height, frame.width)))
        return [place for place in steps if 0 <= place[0] < frame.height and 0 <= place[1] < frame.width]

    for down, right in CORNERS * is_diagonal + SIDES:
        if ray(down, right) == places and len(ray(-down, -right)) == 1:
            return down, right, True
    down, right = min(SIDES, key=lambda side: len(ray(-side[0], -side[1])))
    return down, right, False


@functools.lru_cache(maxsize=16)
def rays(frame: Frame, directions: tuple[Offset, ...]) -> list[Cells]:
    """The runs of several cells that go straight across the grid in those directions."""
    runs = []
    for down, right in directions:
        for row, column in map(frame.position, frame.cells):
            if frame.at(row - down, column - right) is None:
                cells = (frame.at(row + down * step, column + right * step) for step in count())
                runs.append(cast(Cells, tuple(takewhile(lambda cell: cell is not None, cells))))
    return [run for run in runs if len(run) > 1]


def shifted(frame: Frame, cells: Cells, first: int) -> Cells | None:
    """The same shape with another first cell, if it fits in the grid."""
    down, right = (to - start for to, start in zip(frame.position(first), frame.position(cells[0]), strict=True))
    moved = tuple(other for cell in cells for other in frame.around(cell, [(down, right)]))
    return moved if len(moved) == len(cells) else None
