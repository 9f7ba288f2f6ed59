"""Recognising coloured paths, whose meaning only the rules' words give."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from gridwright.families.family import Record
from gridwright.families.text.squares import (
    Place,
    constraint,
    names,
    region_of,
)
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.marks import Mark, place_of
from gridwright.formats.read.links.meanings import Meanings, grouped_by
from gridwright.formats.read.links.strokes import BULB, Route


def read_paths(marks: Meanings) -> None:
    drawn = [stroke for stroke in marks.strokes if stroke.places and not stroke.has_head]
    classes = grouped_by(lambda stroke: stroke.shade, drawn)
    for strokes in classes:
        paths, colour = [stroke.places for stroke in strokes], strokes[0].colour
        middles = {path[len(path) // 2] for path in paths}  # where a zipper has a bead
        beads = [spot for spot in marks.spots if spot.fill == colour and not spot.text and spot.width < 1.5 * BULB]
        beads = [spot for spot in beads if place_of(spot.centre) in middles and marks.prose.about("zipper")]
        used: list[Mark] = [*strokes, *beads]
        marks.choose(used, *_readings(paths, marks), colour=colour)
    for strokes in classes:
        marks.choose_further(*_readings([stroke.places for stroke in strokes], marks))


def _readings(paths: list[Route], marks: Meanings) -> Iterator[list[Record]]:
    """The rules that a solution is least likely to obey by chance come first."""
    joined, size = _joined(paths), marks.draft.size
    for type in ("renban", "nabner"):  # a branching path of these is one set
        yield from ([constraint(type, path) for path in each] for each in (joined, paths))
    if len(joined) < len(paths):
        yield _equal_pieces(joined, marks.draft)
    for type in ("palindrome", "region_sum", "zipper", "entropic", "modular"):
        yield [constraint(type, path) for path in paths]
    for difference in sorted(marks.prose.whisper_differences(size), reverse=True):
        yield [constraint("whisper", path, difference=difference) for path in paths]
    loops = [path[0] == path[-1] for path in paths]
    yield [constraint("sum_line", path[loop:], sum=10, loop=loop) for path, loop in zip(paths, loops, strict=True)]
    sets = [list(dict.fromkeys(path)) for path in joined]
    for total in re.findall(r"line.*sums? to (\d\d?)\b", "\n".join(marks.prose.about("sum"))):
        yield [constraint("sum", places, sum=int(total)) for places in sets]
    yield [constraint("equal_sum", segments=list(map(names, sets)))] * (len(sets) > 1)
    steps = [[number + up, number + 1 - up] for number in range(1, size) for up in (0, 1)]
    yield [constraint("pair_table", path, allowed=steps) for path in paths]
    yield [constraint("parity_line", path) for path in paths]
    yield [constraint("all_different", places) for places in sets]


def _equal_pieces(paths: list[Route], draft: Draft) -> list[Record]:
    """Region sum lines that branch: the borders cut each into pieces."""
    region = region_of(draft.regions)
    rules = []
    for path in paths:
        steps = [[first, second] for first, second in pairwise(path) if region.get(first) == region.get(second)]
        pieces: list[set[Place]] = list(map(set, _joined([*steps, *([place] for place in set(path))])))
        rules.append(constraint("equal_sum", segments=sorted(names(sorted(piece)) for piece in pieces)))
    return rules


def _joined(paths: list[Route]) -> list[Route]:
    """Paths that share a cell as one, which goes back along itself to each branch."""
    neighbours: dict[Place, list[Place]] = {place: [] for path in paths for place in path}
    for first, second in (step for path in paths for step in pairwise(path)):
        neighbours[first].append(second)
        neighbours[second].append(first)
    unseen = set(neighbours)
    return [_tour(start, neighbours, unseen) for start in neighbours if start in unseen]


def _tour(start: Place, neighbours: Mapping[Place, list[Place]], unseen: set[Place]) -> Route:
    """It takes the cells that it visits out of `unseen`."""
    tour, way_back, end = [start], [start], 1
    unseen.remove(start)
    while way_back:
        if onward := next(filter(unseen.__contains__, neighbours[way_back[-1]]), None):
            unseen.remove(onward)
            way_back.append(onward)
            end = len(tour) + 1
        else:
            way_back.pop()
        tour += way_back[-1:]
    return tour[:end]
