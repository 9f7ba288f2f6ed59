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
    """The ends of each outer side of the cells, moved that far inwards."""
    places = set(map(frame.position, cells))
    for row, column in sorted(places):
        x, y = CELL * (column + 0.5), CELL * (row + 0.5)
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


def pieces(frame: Frame, cells: Collection[int]) -> Iterator[list[int]]:
    """The cells in sets that are joined side to side, from the top."""
    left = set(cells)
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            joined = left.intersection(frame.around(cell))
            piece += joined
            left -= joined
        yield piece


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
