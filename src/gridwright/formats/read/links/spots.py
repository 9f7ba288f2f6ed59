"""Recognising cages, and shapes and text in cells, on edges, on corners and outside the grid."""

import math
import re
from collections.abc import Iterator

from gridwright.core.frame import Frame, pieces
from gridwright.families.family import Record
from gridwright.families.text.squares import (
    OUTSIDE_FIELDS,
    Place,
    constraint,
    names,
    outside_clue,
)
from gridwright.formats.read.links.marks import BLACK, CLEAR, WHITE, Mark, Spot, Stroke, place_of
from gridwright.formats.read.links.meanings import Meanings, grouped_by

DOT = 0.45  # cells across, at most
QUADRUPLE = 0.45  # cells from its corner to any of its numbers
_NUMBER = re.compile(r"[0-9]{1,6}")
_POINTS_TO_SECOND = dict.fromkeys(">＞›˃∨v˅⌄⋁", True) | dict.fromkeys("<＜‹˂∧^˄⌃⋀", False)


def read_spots(marks: Meanings, circles: list[Spot]) -> None:
    """`circles` are all the empty ones, since those of arrows and other lines may be counting circles too."""
    circles = [spot for spot in circles if len(spot.covered) == 1]
    marks.choose(circles, [constraint("counting_circles", sorted({spot.covered[0] for spot in circles}))])
    for read in (_cages, _quadruples, _edges, _little_killers, _outside_clues, _shapes_in_cells, _decoration):
        read(marks)


def _cages(marks: Meanings) -> None:
    cages = [cage for cage in marks.outlines if not cage.text or _NUMBER.fullmatch(cage.text)]
    different = [constraint("cage", cage.places, sum=int(cage.text) if cage.text else None) for cage in cages]
    bare = [names(cage.places) for cage in cages if not cage.text]
    equal = [constraint("equal_sum", segments=bare)] * (len(bare) > 1)
    if marks.choose(cages, different):
        marks.choose_further(equal)
    elif len(bare) == len(cages):
        marks.choose(cages, equal)
    elif not bare:
        products = [constraint("arithmetic", cage.places, op="*", value=int(cage.text)) for cage in cages]
        marks.choose(cages, [each | {"type": "sum"} for each in different], products)


def _quadruples(marks: Meanings) -> None:
    used, quadruples = list[Mark](), []
    for near in grouped_by(lambda spot: tuple(map(round, spot.centre)), marks.spots):
        circles = [spot for spot in near if len(spot.around) == 4 and spot.is_round and spot.has_shape]
        if circles := [spot for spot in circles if spot.width < 1]:
            texts = [spot for spot in near if spot.text and math.dist(spot.centre, circles[0].centre) < QUADRUPLE]
            symbols = "".join("".join(spot.text for spot in texts).replace(",", "").split())
            if symbols and all(values := list(map(marks.draft.number_in, symbols))):
                quadruples.append(constraint("quadruple", circles[0].around, values=values))
                used += [*circles, *texts]
    marks.choose(used, quadruples)


def _edges(marks: Meanings) -> None:
    found = [(spot, rule) for spot in marks.spots if len(spot.around) == 2 and (rule := _on_edge(spot))]
    for like in grouped_by(lambda pair: pair[1]["type"], found):
        marks.choose([spot for spot, _ in like], [rule for _, rule in like])


def _on_edge(spot: Spot) -> Record | None:
    pair = spot.around
    if spot.text.upper() in ("X", "V") and not spot.angle:
        return constraint("xv", pair, sum=10 if spot.text.upper() == "X" else 5)
    if spot.text in _POINTS_TO_SECOND:
        is_turned = 135 < spot.angle % 360 < 315
        return constraint("greater_than", pair if _POINTS_TO_SECOND[spot.text] != is_turned else pair[::-1])
    if spot.is_round and spot.has_shape and spot.width <= DOT and spot.fill in (WHITE, BLACK):
        type, usual = ("difference", 1) if spot.fill == WHITE else ("ratio", 2)
        if not spot.text or _NUMBER.fullmatch(spot.text):
            return constraint(type, pair, value=int(spot.text or usual))
    return None


def _outside_numbers(marks: Meanings) -> list[Spot]:
    inside = marks.draft.is_inside
    return [spot for spot in marks.spots if _NUMBER.fullmatch(spot.text) and not inside(place_of(spot.centre))]


def _little_killers(marks: Meanings) -> None:
    used, sums, numbers = list[Mark](), [], _outside_numbers(marks)
    for arrow in marks.strokes if numbers else ():
        if arrow.has_head and (places := _pointed_along(arrow, marks)):
            clue = min(numbers, key=lambda spot: math.dist(spot.centre, arrow.points[0]))
            if math.dist(clue.centre, arrow.points[0]) < 1:
                sums.append(constraint("little_killer", places, sum=int(clue.text)))
                used += [arrow, clue]
    marks.choose(used, sums)


def _pointed_along(arrow: Stroke, marks: Meanings) -> list[Place]:
    if len(arrow.points) < 2 or marks.draft.is_inside(start := place_of(arrow.points[0])):
        return []
    down, across = (end - begin for begin, end in zip(*arrow.points[-2:], strict=True))
    is_diagonal = math.isclose(abs(down), abs(across), rel_tol=0.2) and down
    return marks.draft.ray(start, (1 if down > 0 else -1, 1 if across > 0 else -1)) if is_diagonal else []


def _outside_clues(marks: Meanings) -> None:
    clues = [
        (spot, places) for spot in _outside_numbers(marks) if (places := marks.draft.seen_from(place_of(spot.centre)))
    ]
    readings = ([outside_clue(type, places, int(spot.text)) for spot, places in clues] for type in OUTSIDE_FIELDS)
    marks.choose([spot for spot, _ in clues], *readings)


def _shapes_in_cells(marks: Meanings) -> None:
    shapes = [spot for spot in marks.spots if not spot.text and len(spot.around) == 1 and len(spot.covered) == 1]
    for like in grouped_by(lambda spot: spot[1:], shapes):
        marks.choose(like, *_cell_readings(like[0], [spot.around[0] for spot in like]), colour=like[0].fill)


def _decoration(marks: Meanings) -> None:
    """Whole cells in colours that the rules never speak of, if there is a solution to confirm that."""
    text = " ".join(marks.prose.sentences)
    if marks.draft.solution and text and not re.search("colou?r|shad|highlight|gr[ae]y (?:cell|sq|area|reg)", text):
        marks.drop(spot for spot in marks.spots if _is_shading(spot) and not spot.text and spot.fill not in text)


def _is_shading(spot: Spot) -> bool:
    return not spot.is_round and min(spot.width, spot.height) > 0.9 and spot.fill not in (CLEAR, WHITE)


def _cell_readings(shape: Spot, places: list[Place]) -> Iterator[list[Record]]:
    """By custom a circle is odd and a square even."""
    types = ["odd", "counting_circles", "even"] if shape.is_round else ["even"]
    if _is_shading(shape):
        types += ["odd", "column_index", "row_index", "all_different", "maximum", "minimum"]
    yield from ([constraint(type, places)] for type in types)
    if _is_shading(shape):
        yield [constraint("all_different", area) for area in _areas(places)]


def _areas(places: list[Place]) -> Iterator[list[Place]]:
    """The cells in sets that are joined side to side."""
    side = 1 + max(map(max, places))
    frame = Frame(side, side, ())
    for piece in pieces([cell for place in places if (cell := frame.at(*place)) is not None], frame.around):
        yield list(map(frame.position, piece))
