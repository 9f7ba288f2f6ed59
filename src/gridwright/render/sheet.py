"""A grid drawn from its `Rules` alone: cells, sums and numbers, and whatever its constraints draw."""

import math
from collections.abc import Iterable, Iterator, Sequence

from gridwright.constraints.pen import Pen, Style
from gridwright.core.drawing import (
    CELL,
    FAINT,
    INK,
    PAPER,
    PENCIL,
    THIN,
    Colour,
    Drawing,
    Path,
    Point,
    Shape,
    centred,
    extremes,
    moved,
    rectangle,
)
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.values import Grid

ENTRY = "#005a8d"

MARGIN = 28.0
MOST_MARKS = 25  # in one cell


def on_paper(drawing: Drawing) -> Drawing:
    """With a white ground, without which it could not be read on a dark screen."""
    return drawing._replace(shapes=[Path(rectangle(0, 0, drawing.width, drawing.height), fill=PAPER), *drawing.shapes])


class Sheet:
    """Where everything lies, and the parts of the picture."""

    thin_colour, entry_colour = FAINT, ENTRY
    thick, cage_inset = 3.0, 3.5
    number_size, cage_sum_size, label_size = 34.0, 11.0, 13.0
    fixed_marks = MOST_MARKS  # with more numbers than this, a cell's marks close up
    mark_size = 0.7  # as a share of its room

    def __init__(self, rules: Rules) -> None:
        self.rules, self.rows, self.columns = rules, rules.frame.height, rules.frame.width
        self._pen = pen = Pen(rules.frame, Style(self.thick, self.cage_inset, self.cage_sum_size))
        pen.shade(rules.blocks, PENCIL)
        pen.border(range(rules.size))
        pen.keep_clear(pen.point(*spot) for _, spot in self._sum_spots())
        for constraint in rules.constraints:
            constraint.draw(pen)
        pen.finish()
        self.is_crowded = pen.uses_corners or pen.is_apart  # so marks must keep clear of a cell's edges
        across, down = zip(*(point for shape in (*pen.under, *pen.over) for point in extremes(shape)), strict=True)
        self.reach = min(across), min(down), max(across), max(down)  # of the grid with its outside clues
        self._left, self._top = MARGIN - self.reach[0], MARGIN - self.reach[1]
        sums = CELL if rules.rows_and_columns else MARGIN / 2
        self.width, self.height = self._left + self.reach[2] + sums, self._top + self.reach[3] + sums

    def point(self, row: float, column: float) -> Point:
        return self._left + CELL * column, self._top + CELL * row

    def _placed(self, shapes: Iterable[Shape]) -> Iterator[Shape]:
        return (moved(shape, self._left, self._top) for shape in shapes)

    def centre(self, cell: int) -> Point:
        return self.point(cell // self.columns + 0.5, cell % self.columns + 0.5)

    def shade(self, cells: Iterable[int], colour: Colour) -> Iterator[Shape]:
        for cell in cells:
            yield Path(rectangle(*self.point(*divmod(cell, self.columns)), CELL, CELL), fill=colour)

    def background(self) -> Iterator[Shape]:
        return self._placed(self._pen.ground)

    def ruling(self) -> Iterator[Shape]:
        """The lines between the cells, and the constraints."""
        yield from self._placed(self._pen.under)
        for row in range(1, 0 if self._pen.is_apart else self.rows):
            yield Path([self.point(row, 0), self.point(row, self.columns)], self.thin_colour, THIN)
        for column in range(1, 0 if self._pen.is_apart else self.columns):
            yield Path([self.point(0, column), self.point(self.rows, column)], self.thin_colour, THIN)
        yield from self._placed(self._pen.over)

    def labels(self) -> Iterator[Shape]:
        """The names of the rows and the columns. A bare number would look like one of the clues outside the grid."""
        has_outside_clues = min(self.reach[:2]) < -CELL / 4
        for kind, count in (("row", self.rows), ("column", self.columns)):
            parts: list[Group | Line] = [*self.rules.groups, *self.rules.lines]
            named = [part.name for part in parts if part.kind == kind]
            for index, name in enumerate(named[:count] if len(named) >= count else map(str, range(1, count + 1))):
                x, y = self.point(index + 0.5, index + 0.5)
                at = (MARGIN / 2, y) if kind == "row" else (x, MARGIN / 2)
                label = name.removeprefix(f"{kind} ")
                yield centred(at, kind[0] * (has_outside_clues and label.isdigit()) + label, self.label_size, PENCIL)

    def sum_places(self) -> Iterator[tuple[Line, Point]]:
        """Where the sum of each row and column of a table stands."""
        return ((line, self.point(*spot)) for line, spot in self._sum_spots())

    def _sum_spots(self) -> Iterator[tuple[Line, tuple[float, float]]]:
        rows, columns = self.rules.rows_and_columns or ((), ())
        yield from ((line, (index + 0.5, self.columns + 0.5)) for index, line in enumerate(rows))
        yield from ((line, (self.rows + 0.5, index + 0.5)) for index, line in enumerate(columns))

    def sums(self) -> Iterator[Shape]:
        for line, at in self.sum_places():
            yield centred(at, line.sum, 22, INK, bold=True)

    def numbers(self, filled: Grid) -> Iterator[Shape]:
        """Givens are bold and black, and the other numbers blue."""
        for cell, (given, number) in enumerate(zip(self.rules.givens.flat, filled.flat, strict=True)):
            if number:
                yield centred(
                    self.centre(cell), number, self.number_size, INK if given else self.entry_colour, bold=bool(given)
                )

    def position(self, filled: Grid, marks: Sequence[Sequence[int]] | None) -> Iterator[Shape]:
        """The numbers, and the marks of the cells that have none."""
        yield from self.numbers(filled)
        yield from self.marks(() if number else shown for number, shown in zip(filled.flat, marks or (), strict=False))

    def mark_place(self, cell: int, number: int, marks: Sequence[int]) -> tuple[Point, float]:
        """Where one of a cell's marks stands, and the room that it has. With few numbers, each has a fixed place."""
        order = self.rules.numbers if len(self.rules.numbers) <= self.fixed_marks else marks
        x, y = self.centre(cell)
        if len(order) > MOST_MARKS or number not in order:
            return (x, y), CELL / 2
        across = max(math.isqrt(len(order) - 1) + 1, 3)
        room = (CELL - (18 if self.is_crowded else 6)) / across
        row, column = divmod(order.index(number), across)
        middle_row = (math.ceil(len(order) / across) - 1) / 2
        return (
            x + room * (column - (across - 1) / 2),
            y + room * (row - middle_row) + 3 * self._pen.uses_corners,
        ), room

    def marks(self, marks: Iterable[Sequence[int]]) -> Iterator[Shape]:
        for cell, numbers in enumerate(marks):
            if len(numbers) > MOST_MARKS:
                yield centred(self.centre(cell), f"{len(numbers)} left", 11, PENCIL)
                continue
            for number in numbers:
                at, room = self.mark_place(cell, number, numbers)
                yield centred(at, number, self.mark_size * room, PENCIL, room)
