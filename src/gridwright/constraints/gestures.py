"""How a setter puts a constraint on the grid. That follows from its base shape and its fields."""

import functools
import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import count, product
from typing import Any, NamedTuple

from gridwright.constraints.bases import CellMark, OutsideClue, Pair, Path, Region
from gridwright.constraints.constraint import ConstraintType, Values
from gridwright.constraints.fields import REQUIRED, CellList
from gridwright.constraints.forms import control_of, innermost
from gridwright.constraints.obeying import obeys
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells, Frame

Spot = tuple[float, float]  # rows down and columns right, from the grid's top left corner

SLANT = 0.3  # of a cell: how far a diagonal's spot leans towards its first cell, so that two in one square differ
NUMBERS_COMPARED = 12


class Gesture(StrEnum):
    PATH = "path"  # a drag through cells in order
    REGION = "region"  # a drag over a set of cells
    PIECES = "pieces"  # one drag for each of several sets
    MARK = "mark"  # a tap on a cell
    EDGE = "edge"  # a tap between two cells
    CORNER = "corner"  # a tap amid four
    OUTSIDE = "outside"  # a tap beside the grid
    SWITCH = "switch"  # a rule for the whole grid


_BY_BASE = {
    CellMark: Gesture.MARK,
    Region: Gesture.REGION,
    Pair: Gesture.EDGE,
    Path: Gesture.PATH,
    OutsideClue: Gesture.OUTSIDE,
}


class Place(NamedTuple):
    """Where a tap puts a constraint."""

    spot: Spot
    cells: Cells


def cell_keys(kind: ConstraintType) -> list[str]:
    return [key for key, field in kind.fields.items() if control_of(field) == "cells"]


def has_pieces(kind: ConstraintType, key: str) -> bool:
    return innermost(kind.fields[key])[1] > 1


def fewest_cells(kind: ConstraintType) -> int:
    return sum(getattr(innermost(kind.fields[key])[0], "least", 1) for key in cell_keys(kind))


def gesture_of(kind: ConstraintType) -> Gesture:
    """A class may name its own `gesture`."""
    if isinstance(stated := getattr(kind, "gesture", None), str):
        return Gesture(stated)
    if kind.is_global or not (keys := cell_keys(kind)):
        return Gesture.SWITCH
    if has_pieces(kind, keys[-1]):
        return Gesture.PIECES
    return next((gesture for base, gesture in _BY_BASE.items() if issubclass(kind, base)), Gesture.PATH)


@functools.lru_cache(maxsize=64)
def places(kind: ConstraintType, frame: Frame) -> Sequence[Place]:
    """Empty, unless its gesture is a tap between, amid or beside cells."""
    if issubclass(kind, OutsideClue):
        views = dict.fromkeys(ends for view in kind.views(frame) for ends in (view, view[::-1]) if view[1:])
        return [Place(next(_before(frame, cells)), cells) for cells in views]
    patterns = {Gesture.EDGE: [[(0, 1)], [(1, 0)]], Gesture.CORNER: [[(0, 1), (1, 0), (1, 1)]]}
    found = []
    for cell, offsets in product(frame.cells, patterns.get(gesture_of(kind), ())):
        if len(others := frame.around(cell, offsets)) == len(offsets):
            found.append(Place(middle(frame, (cell, *others)), (cell, *others)))
    return found


def middle(frame: Frame, cells: Sequence[int]) -> Spot:
    rows, columns = zip(*map(frame.position, cells), strict=True)
    return sum(rows) / len(cells) + 0.5, sum(columns) / len(cells) + 0.5


def _before(frame: Frame, cells: Cells) -> Iterator[Spot]:
    """Ever further back from the first of two different cells."""
    (row, column), (next_row, next_column) = middle(frame, cells[:1]), middle(frame, cells[1:2])
    down, right = next_row - row, next_column - column
    backs = (steps - SLANT * bool(down and right) for steps in count(1))
    return ((row - back * down, column - back * right) for back in backs)


def is_outside(frame: Frame, spot: Spot) -> bool:
    return not (0 <= spot[0] < frame.height and 0 <= spot[1] < frame.width)


def square_of(spot: Spot) -> tuple[int, int]:
    return math.floor(spot[0]), math.floor(spot[1])


def spot_of(kind: ConstraintType, frame: Frame, cells: Cells, taken: Collection[Spot]) -> Spot | None:
    """Where one is drawn, if that is not in its cells. Other clues have `taken` some spots."""
    gesture = gesture_of(kind)
    if gesture is Gesture.OUTSIDE and len(set(cells[:2])) == 2:
        squares = set(map(square_of, taken))  # the pen, too, moves on to the first free square outside
        free = (at for at in _before(frame, cells) if is_outside(frame, at) and square_of(at) not in squares)
        row, column = square_of(next(free))
        return row + 0.5, column + 0.5
    return middle(frame, cells) if len(cells) == {Gesture.EDGE: 2, Gesture.CORNER: 4}.get(gesture) else None


def nearest_place(kind: ConstraintType, frame: Frame, at: Spot, touched: Cells) -> Cells | None:
    """Of those within a cell's width. A drag that goes on into the grid chooses between two diagonals."""
    near = [place for place in places(kind, frame) if math.dist(place.spot, at) < 1]
    near.sort(key=lambda place: (bool(touched[1:]) and place.cells[:2] != touched[:2], math.dist(place.spot, at)))
    return near[0].cells if near else None


def usual_records(kind: ConstraintType, frame: Frame) -> list[dict[str, Any]]:
    """What a new one starts as, before it has cells."""
    defaults = {key: field.default for key, field in kind.fields.items() if field.default not in (REQUIRED, None)}
    return [
        {
            "type": kind.type,
            **{key: kind.fields[key].write(value, frame) for key, value in {**defaults, **usual}.items()},
        }
        for usual in kind.offered(frame) or [{}]
    ]


def laid(kind: ConstraintType, frame: Frame, cells: Cells) -> Values:
    """The fields that one drag fills. Each but the last takes as few cells as it can, as an arrow's bulb does."""
    keys, values = cell_keys(kind), dict[str, Any]()
    for key in keys:
        item = innermost(kind.fields[key])[0]
        share = item.least if key != keys[-1] and isinstance(item, CellList) else len(cells)
        values[key], cells = spelt(kind, key, frame, cells[:share]), cells[share:]
        values[key] = [values[key]] if has_pieces(kind, key) else values[key]
    return values


def spelt(kind: ConstraintType, key: str, frame: Frame, cells: Sequence[int]) -> list[str]:
    """Each cell once, unless the field lets one come again."""
    may_repeat = getattr(innermost(kind.fields[key])[0], "repeats", False)
    return list(map(frame.spelling, cells if may_repeat else dict.fromkeys(cells)))


def turns(kind: ConstraintType, frame: Frame, pair: Cells) -> Iterator[dict[str, Any]]:
    """What taps on one edge go through: X and then V, or a sign that points one way and then the other."""
    for usual in usual_records(kind, frame):
        yield (record := {**usual, **laid(kind, frame, pair)})
        with suppress(InvalidInput):
            if _is_directed(kind, record, frame):
                yield {**usual, **laid(kind, frame, pair[::-1])}


def _is_directed(kind: ConstraintType, record: Values, frame: Frame) -> bool:
    parts = [part for part in kind.from_record(record, frame).parts() if len(part.cells) == 2]
    pairs = product(frame.numbers[:NUMBERS_COMPARED], repeat=2)
    return any(obeys(part, pair) != obeys(part, pair[::-1]) for pair in pairs for part in parts)
