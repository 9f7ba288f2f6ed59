"""What a constraint draws with. The grid's top left corner is at (0, 0), and a cell is `CELL` wide."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from gridwright.constraints.geometry import chevron, clue_direction, outline, towards
from gridwright.constraints.looks import HUES, OUTLINES, Look
from gridwright.core.drawing import (
    BLACK,
    CELL,
    DIGIT_WIDTH,
    FAINT,
    INK,
    PAPER,
    PENCIL,
    THIN,
    WHITE,
    Circle,
    Colour,
    Label,
    Path,
    Point,
    Shape,
    centred,
    rectangle,
)
from gridwright.core.frame import Frame, pieces
from gridwright.core.words import column_letters

BULB, DOT, NUMBERED_DOT = 0.39 * CELL, 7.0, 9.5  # radii
SHAFT, DOUBLE_STROKE = 2.5, 3.0  # widths
SMALL_TEXT, OUTSIDE_TEXT = 12.0, 26.0
LANES = ((0, 0), (9, -5), (-9, 5), (5, 10))  # where paths that share a step run, aside from the cells' middles
SIGN, OWN_SQUARE = 6.5, 0.43 * CELL  # radii: of an inequality, and of a cell that stands apart
NESTING = 3.0  # how much further in a cage lies than one that it overlaps


class Style(NamedTuple):
    """Sizes that differ between paper and screen."""

    thick: float  # a box's border
    cage_inset: float
    corner_size: float  # of a clue in a cell's corner


class Pen:
    """It gathers shapes in three layers: `ground` fills cells, and `under` and `over` lie so to the grid's ruling.

    It keeps things apart that would hide each other, so some shapes appear only after `finish`.
    """

    def __init__(self, frame: Frame, style: Style) -> None:
        self.frame, self.style = frame, style
        self.ground: list[Shape] = []
        self.under: list[Shape] = []
        self.over: list[Shape] = []
        self.is_apart = False  # each cell is a square of its own, and there is no ruling
        self._inequalities: list[tuple[Point, ...]] = []
        self.uses_corners = False  # so pencil marks must keep clear of them
        self.dotted, self.signed = set[Point](), set[Point]()  # the edges with such marks
        self._paths: list[tuple[float, list[Shape]]] = []
        self._marks: list[Shape] = []  # above all else
        self._lanes = defaultdict[frozenset[int], set[int]](set)
        self._depths = defaultdict[int, set[int]](set)
        self._tags: list[tuple[list[Point], str, Colour]] = []
        self._exempt: list[tuple[Point, set[Point]]] = []
        self._corner_clues, self._notes = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
        self._note_colours: dict[int, Colour] = {}
        self._crowds = Counter[object]()

    def finish(self) -> None:
        self.under[:0] = (shape for _, shapes in sorted(self._paths, key=lambda path: -path[0]) for shape in shapes)
        for at in dict.fromkeys(at for at, marked in self._exempt if at not in marked):
            self._marks.append(Path(_outline_at(self._beside_others(at), "square", 5), fill=FAINT))
        for places, tag, colour in self._tags:
            at = min(places, key=self._crowds.__getitem__)
            self._marks += _plate(self._beside_others(at), tag, SMALL_TEXT, colour)
        for cell, clues in self._corner_clues.items():
            self._write_in_corner(cell, ", ".join(clues))
        for cell, notes in self._notes.items():
            x, y = self.centre(cell)
            ground = self._note_colours.get(cell, PAPER)
            self.under += _plate((x, y + 0.35 * CELL), " ".join(notes), SMALL_TEXT, None, ground)
        self._draw_inequalities()
        self.over += self._marks

    def point(self, row: float, column: float) -> Point:
        return CELL * column, CELL * row

    def centre(self, *cells: int) -> Point:
        """The middle of a cell, or the point amid several."""
        rows, columns = zip(*map(self.frame.position, cells), strict=True)
        return self.point(sum(rows) / len(cells) + 0.5, sum(columns) / len(cells) + 0.5)

    def letter(self, series: str) -> str:
        """A, then B, and so on, for each series of labels."""
        self._crowds[series] += 1
        return column_letters(self._crowds[series] - 1)

    # In cells

    def shade(self, cells: Iterable[int], colour: Colour) -> None:
        self.ground += (
            Path(rectangle(*self.point(*self.frame.position(cell)), CELL, CELL), fill=colour) for cell in cells
        )

    def disc(
        self, cell: int, radius: float, fill: Colour | None, stroke: Colour | None = None, width: float = THIN
    ) -> None:
        self.under.append(Circle(self.centre(cell), radius, stroke, width, fill))

    def figure(
        self,
        cell: int,
        shape: str,
        radius: float,
        fill: Colour | None,
        stroke: Colour | None = None,
        width: float = THIN,
    ) -> None:
        """The `shape` is one of `OUTLINES`."""
        self.under.append(Path(_outline_at(self.centre(cell), shape, radius), stroke, width, fill, rounded=True))

    def corner_clue(self, cell: int, clue: object) -> None:
        self._corner_clues[cell].append(str(clue))
        self.uses_corners = True

    def _write_in_corner(self, cell: int, text: str) -> None:
        (x, y), edge = self.point(*self.frame.position(cell)), self.style.thick / 2 + THIN
        size = min(self.style.corner_size, (CELL - 2 * edge) / (DIGIT_WIDTH * len(text)))
        self.over.append(Path(rectangle(x + edge, y + edge, 2 + DIGIT_WIDTH * size * len(text), size), fill=PAPER))
        self.over.append(Label((x + edge + 1, y + edge + 0.85 * size), text, size, INK, bold=True, centred=False))

    def note(self, cell: int, text: str, ground: Colour | None = None) -> None:
        """Small print at the foot of a cell."""
        self._notes[cell].append(text)
        if ground:
            self._note_colours[cell] = ground

    def arrowhead(self, cell: int, neighbour: int, outwards: bool) -> None:
        """Just inside the cell, by the edge that it shares with the neighbour."""
        at = towards(self.centre(cell), self.centre(neighbour), 0.4 * CELL)
        self.over.append(Path(chevron(at, self.centre(neighbour if outwards else cell), 5, 7), PENCIL, 2, rounded=True))

    # Round cells

    def border(self, cells: Collection[int]) -> None:
        """As round a box."""
        self.over += (Path(edge, INK, self.style.thick) for edge in outline(self.frame, cells, 0))

    def room(self, cells: Collection[int], clue: object) -> None:
        """A border, with the clue in the corner of its first cell."""
        self.border(cells)
        self._label_pieces(cells, clue)

    def cage(self, cells: Collection[int], clue: object = None, dashed: bool = True) -> None:
        """An outline just inside the cells, with any clue in the corner of the first."""
        inset = self.style.cage_inset + NESTING * min(_claim([self._depths[cell] for cell in cells]), 3)
        self.under += (Path(edge, PENCIL, THIN, dash=3 * dashed) for edge in outline(self.frame, cells, inset))
        self._label_pieces(cells, clue)

    def _label_pieces(self, cells: Collection[int], clue: object) -> None:
        """Pieces that do not touch get a small letter, which shows that they belong together."""
        first, *others = pieces(cells, self.frame.around)
        letter = self.letter("pieces").lower() if others else ""
        if text := f"{'' if clue is None else clue}{letter}":
            self.corner_clue(min(first), text)
        for piece in others:
            self.corner_clue(min(piece), letter)

    # Through cells

    def stroke(self, cells: Iterable[int], colour: Colour, width: float, dash: float = 0) -> None:
        """A plain line through the middles of the cells."""
        self._paths.append((width, [Path(list(map(self.centre, cells)), colour, width, dash=dash, rounded=True)]))

    def path(self, cells: Sequence[int], look: Look, tag: str = "") -> None:
        points, colour = self._route(cells), HUES[look.hue]
        shapes: list[Shape] = [Path(points, colour, look.width, dash=look.dash, rounded=True)]
        if look.is_double:
            shapes.append(Path(points, PAPER, look.width - 2 * DOUBLE_STROKE, rounded=True))
        self._paths.append((look.width, shapes))
        if tag:
            steps = [towards(*step, math.dist(*step) / 2) for step in pairwise(points)]
            self._tags.append((steps, tag, colour))

    def _route(self, cells: Sequence[int]) -> list[Point]:
        """The middles of the cells, moved aside if an earlier path takes one of the same steps."""
        right, down = LANES[_claim([self._lanes[frozenset(step)] for step in pairwise(cells)]) % len(LANES)]
        return [(x + right, y + down) for x, y in map(self.centre, cells)]

    def ends(self, cells: Iterable[int], shape: str, look: Look) -> None:
        for cell in cells:
            self.figure(cell, shape, BULB, PAPER, HUES[look.hue], 3)

    def arrow(self, bulb: Sequence[int], shaft: Sequence[int]) -> None:
        start = min(bulb, key=lambda cell: math.dist(self.centre(cell), self.centre(shaft[0])))
        *points, tip = map(self.centre, (start, *shaft))
        head = chevron(towards(tip, points[-1], -4), towards(tip, points[-1], -CELL), 10, 8)
        self._paths.append((SHAFT, [Path(line, FAINT, SHAFT, rounded=True) for line in ([*points, head[1]], head)]))
        if len(bulb) == 1:
            self.disc(start, BULB, PAPER, FAINT, SHAFT)
        for colour, width in ((FAINT, 2 * BULB + SHAFT), (PAPER, 2 * BULB - SHAFT)) * (len(bulb) > 1):
            self.under.append(Path(list(map(self.centre, bulb)), colour, width, rounded=True))

    # Between cells

    def _on_edge(self, pair: Sequence[int]) -> Point:
        """Where a mark between two cells goes. If they are not side by side, a thin line joins them."""
        if pair[1] not in self.frame.around(pair[0]):
            self.stroke(pair, FAINT, 1.5 * THIN, dash=2)
        return self._beside_others(self.centre(*pair))

    def _beside_others(self, at: Point) -> Point:
        """The point itself or, if it has marks already, the next free place along its edge."""
        crowd = self._crowds[at]
        self._crowds[at] += 1
        shift = 17 * ((crowd + 1) // 2) * (-1) ** crowd
        return (at[0], at[1] + shift) if at[0] % CELL == 0 else (at[0] + shift, at[1])

    def dot(self, pair: Sequence[int], fill: Colour, text: object = "") -> None:
        at = self._on_edge(pair)
        self.dotted.add(self.centre(*pair))
        self._marks.append(Circle(at, DOT if text == "" else NUMBERED_DOT, INK, 1.5 * THIN, fill))
        if text != "":
            colour = {INK: PAPER, BLACK: WHITE, WHITE: BLACK}.get(fill, INK)
            self._marks.append(centred(at, text, 14, colour, 2 * NUMBERED_DOT, bold=True))

    def sign(self, pair: Sequence[int], text: str) -> None:
        self.signed.add(self.centre(*pair))
        self._marks += _plate(self._on_edge(pair), text, 20 if len(text) == 1 else 13, None)

    def inequality(self, pair: Sequence[int]) -> None:
        """It points at the second cell."""
        self._inequalities.append((self._on_edge(pair), *map(self.centre, pair)))

    def _draw_inequalities(self) -> None:
        """They break the ruling. A Latin square with nothing else is a Futoshiki, whose cells stand apart instead."""
        is_alone = self._inequalities and not (self.ground or self.under or self._marks or self.frame.has_boxes)
        if is_alone and self.frame.is_latin and len(self.over) == len([*outline(self.frame, self.frame.cells, 0)]):
            squares = (_outline_at(self.centre(cell), "square", OWN_SQUARE) for cell in self.frame.cells)
            self.over = [Path(square, INK, 1.5 * THIN, rounded=True) for square in squares]
            self.is_apart = True
        for (x, y), (from_x, from_y), (to_x, to_y) in self._inequalities:
            self._marks += [Circle((x, y), 1.4 * SIGN, fill=PAPER)] * (not self.is_apart)
            sign = chevron((x, y), (x + to_x - from_x, y + to_y - from_y), 1.3 * SIGN, SIGN)
            self._marks.append(Path(sign, INK, SIGN / 3, rounded=True))

    def exempt(self, pair: Sequence[int], marked: set[Point]) -> None:
        """A small grey square on the edge, unless that turns out to be among the `marked`."""
        self._exempt.append((self.centre(*pair), marked))

    def circled(self, cells: Sequence[int], numbers: Sequence[int]) -> None:
        """On the corner amid the cells, in one or two rows."""
        (x, y), across = self.centre(*cells), max(2, (len(numbers) + 1) // 2)
        self._crowds[x, y] += 1
        rows = [" ".join(map(str, numbers[start : start + across])) for start in range(0, len(numbers), across)]
        self._marks.append(Circle((x, y), 17, INK, 1.5 * THIN, PAPER))
        for index, row in enumerate(rows):
            self._marks.append(centred((x, y + 13 * (index - (len(rows) - 1) / 2)), row, 14, INK, 34, bold=True))

    # Outside the grid

    def keep_clear(self, places: Iterable[Point]) -> None:
        """Of clues that come later, since something else is written there."""
        self._crowds.update(places)

    def outside(self, cells: Sequence[int], clue: int, shape: str = "", points: bool = False) -> None:
        """Before the first cell, or further out if that place is taken. If it `points`, it has an arrow.

        Cells that do not run straight across the grid get a thin line, which the clue is linked to.
        """
        (x, y), (down, right, is_straight) = self.centre(cells[0]), clue_direction(self.frame, cells, points)
        places = ((x - right * CELL * steps, y - down * CELL * steps) for steps in count(1))
        width, height = self.point(self.frame.height, self.frame.width)
        place = next(at for at in places if not (0 < at[0] < width and 0 < at[1] < height) and not self._crowds[at])
        self._crowds[place] += 1
        if not is_straight:
            self.under.append(Path([place, *map(self.centre, cells)], PENCIL, THIN, dash=2))
        if points:
            tail, tip = (towards(place, (x, y), share * CELL * math.hypot(down, right)) for share in (0.22, 0.44))
            head = chevron(towards(tip, tail, 3), (x, y), 6, 5)
            self.over += (Path(line, INK, 2, rounded=True) for line in ([tail, tip], head))
        if shape:
            self.over.append(Path(_outline_at(place, shape, 0.36 * CELL), PENCIL, 1.5 * THIN, PAPER))
        self.over.append(centred(place, clue, OUTSIDE_TEXT - 4 * bool(shape or points), INK, 0.7 * CELL, bold=True))


def _plate(at: Point, text: str, size: float, stroke: Colour | None, fill: Colour = PAPER) -> list[Shape]:
    """Text on a ground of its own."""
    label = centred(at, text, size, INK, 0.85 * CELL, bold=True)
    width, height = (DIGIT_WIDTH * len(text) + 0.55) * label.size, label.size * (1.25 if stroke else 0.95)
    return [Path(rectangle(at[0] - width / 2, at[1] - height / 2, width, height), stroke, 1.5, fill), label]


def _outline_at(at: Point, shape: str, radius: float) -> list[Point]:
    corners = OUTLINES[shape]
    return [(at[0] + radius * x, at[1] + radius * y) for x, y in (*corners, corners[0])]


def _claim(taken: Sequence[set[int]]) -> int:
    """The least number that is in none of the sets. It is put in them all."""
    free = next(number for number in count() if not any(number in numbers for numbers in taken))
    for numbers in taken:
        numbers.add(free)
    return free
