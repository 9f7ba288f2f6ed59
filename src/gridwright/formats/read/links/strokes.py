"""Recognising drawn lines: rulings, diagonals, arrows, thermometers, and lines between two shapes."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridwright.families.family import Record
from gridwright.families.text.squares import (
    Place,
    constraint,
    names,
    region_of,
)
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.marks import CLEAR, WHITE, Mark, Spot, Stroke, is_on_ruling, place_of
from gridwright.formats.read.links.meanings import Meanings, grouped_by

BULB = 0.5  # cells across, at least
DEEPEST_BRANCH = 3
RULING = 0.03  # cells wide, at most

Route = list[Place]


def read_strokes(marks: Meanings) -> None:
    marks.drop([stroke for stroke in marks.strokes if _only_rules_the_grid(stroke, marks.draft)])
    for read in (_diagonals, _arrows, _thermometers, _paths_with_ends):
        read(marks)


def _only_rules_the_grid(stroke: Stroke, draft: Draft) -> bool:
    """Whether it cannot be seen, or just draws the cells' or the regions' borders again."""
    if stroke.colour == CLEAR or not stroke.width or (stroke.colour == WHITE and stroke.width < BULB):
        return True
    if len(stroke.points) < 2 or not all(is_on_ruling(at) for point in stroke.points for at in point):
        return False
    region = region_of(draft.regions)
    for start, end in pairwise((round(down), round(across)) for down, across in stroke.points):
        (top, left), (bottom, right) = sorted((start, end))
        edges = [((row, left - 1), (row, left)) for row in range(top, bottom)]
        edges += [((top - 1, column), (top, column)) for column in range(left, right)]
        is_inner = any(region.get(first, -1) == region.get(second, -2) for first, second in edges)
        if (top != bottom and left != right) or (is_inner and stroke.width > RULING):
            return False
    return True


def _diagonals(marks: Meanings) -> None:
    size = marks.draft.size
    for direction, corners in (("down", [(0, 0), (size, size)]), ("up", [(0, size), (size, 0)])):
        strokes = [
            stroke
            for stroke in marks.strokes
            if stroke.points
            and max(map(math.dist, sorted((stroke.points[0], stroke.points[-1])), corners)) < BULB
            and stroke.extent < 1.5 * size
        ]
        marks.choose(strokes, [constraint("diagonal", direction=direction)])


def is_bulb(spot: Spot) -> bool:
    return spot.is_round and not spot.text and min(spot.width, spot.height) >= BULB and spot.has_shape


def _grown(starts: dict[Place, Route], strokes: Sequence[Stroke], either_way: bool) -> dict[int, list[Route]]:
    """By its id, each stroke's whole routes from a start. One that branches off another begins as that does."""
    known, routes = dict(starts), dict[int, list[Route]]()
    for depth in range(DEEPEST_BRANCH + 1):
        for stroke in strokes:
            places = stroke.places
            ends = [0, -1][: 1 + either_way] if places else []
            forks = [end % len(places) for end in ends if places[end] in starts]
            forks = forks or [index for index, place in enumerate(places) if either_way and place in starts][:1]
            forks = forks or [end % len(places) for end in ends if places[end] in known and depth]
            if forks and id(stroke) not in routes:
                halves = (places[forks[0] + 1 :], places[: forks[0]][::-1])
                routes[id(stroke)] = [known[places[forks[0]]] + half for half in halves if half]
                for route in routes[id(stroke)]:
                    for end, place in enumerate(route, 1):
                        known[place] = known.get(place) or route[:end]
    return routes


def _arrows(marks: Meanings) -> None:
    """A pill may be a long rounded spot, or a wide white line on a wider one."""
    bulbs: list[tuple[Mark, Route]] = [(spot, spot.covered) for spot in marks.spots if is_bulb(spot)]
    bulbs += [(stroke, sorted(stroke.places)) for stroke in marks.strokes if stroke.width >= BULB]
    heads = [stroke for stroke in marks.strokes if stroke.has_head and stroke.places]
    first_cells = {stroke.places[0] for stroke in heads}
    bulbs = [(mark, places) for mark, places in bulbs if first_cells.intersection(places)]
    bulb_of = {place: places for _, places in sorted(bulbs, key=lambda bulb: len(bulb[1])) for place in places}
    routes = _grown({place: [place] for place in bulb_of}, heads, either_way=False)
    arrows = [
        constraint("arrow", route[1:], bulb=names(bulb_of[route[0]])) for each in routes.values() for route in each
    ]
    hollow = [mark for mark, _ in bulbs if not isinstance(mark, Spot) or mark.fill in (CLEAR, WHITE)]
    marks.choose([*(stroke for stroke in heads if id(stroke) in routes), *hollow], arrows)


def _thermometers(marks: Meanings) -> None:
    for strokes in grouped_by(lambda stroke: stroke.colour, [each for each in marks.strokes if not each.has_head]):
        on_path = {place for stroke in strokes for place in stroke.places}
        bulbs = [spot for spot in marks.spots if is_bulb(spot) and spot.fill == strokes[0].colour]
        bulbs = [spot for spot in bulbs if place_of(spot.centre) in on_path]
        routes = _grown({place_of(spot.centre): [place_of(spot.centre)] for spot in bulbs}, strokes, either_way=True)
        paths = [route for each in routes.values() for route in each]
        readings = ([constraint(type, path) for path in paths] for type in ("thermo", "slow_thermo"))
        used: list[Mark] = [*(stroke for stroke in strokes if id(stroke) in routes), *bulbs]
        marks.choose(used, *readings, colour=strokes[0].colour)


def _paths_with_ends(marks: Meanings) -> None:
    ends = {
        place_of(spot.centre): spot
        for spot in marks.spots
        if not spot.text and min(spot.height, spot.width) >= BULB - 0.1
    }
    joining = [each for each in marks.strokes if each.places and {each.places[0], each.places[-1]} <= ends.keys()]
    for strokes in grouped_by(lambda stroke: stroke.shade, joining):
        paths = [path for stroke in strokes for path in _cut_at(stroke.places, set(ends))]
        types: dict[str, Record] = {"between": {}, "double_arrow": {}, "lockout": {"difference": marks.draft.size // 2}}
        readings = ([constraint(type, path, **fields) for path in paths] for type, fields in types.items())
        spots = [ends[place] for path in paths for place in (path[0], path[-1])]
        marks.choose([*strokes, *spots], *readings, colour=strokes[0].colour)


def _cut_at(places: Route, ends: set[Place]) -> Iterator[Route]:
    cuts = [index for index, place in enumerate(places) if place in ends]
    return (places[start : end + 1] for start, end in pairwise(cuts) if end > start + 1)
