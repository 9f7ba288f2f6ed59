"""A grid drawn from its `Rules` alone: cells, boxes, cages, sums and numbers."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from gridwright.core.drawing import Colour, Drawing, Label, Path, Point, Shape, rectangle
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.values import Grid

INK, PENCIL, FAINT, PAPER, SHADE = "#1a1a1a", "#4d4d4d", "#a6a6a6", "#ffffff", "#ececec"
ENTRY = "#005a8d"

CELL = 60.0
MARGIN = 28.0
THIN = 1.0
MOST_MARKS = 25  # in one cell
DIGIT_WIDTH, DIGIT_MIDDLE = 0.6, 0.36  # as shares of the font's size

_SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # steps in rows and columns, clockwise from the top


def centred(at: Point, text: object, size: float, colour: Colour, room: float = CELL, bold: bool = False) -> Label:
    """Text around a point, made smaller if it would not fit the room."""
    size = min(size, 0.9 * room / (DIGIT_WIDTH * len(str(text))))
    return Label((at[0], at[1] + DIGIT_MIDDLE * size), str(text), size, colour, bold)


def on_paper(drawing: Drawing) -> Drawing:
    """With a white ground, without which it could not be read on a dark screen."""
    return drawing._replace(shapes=[Path(rectangle(0, 0, drawing.width, drawing.height), fill=PAPER), *drawing.shapes])


class Sheet:
    """Where everything lies, and the parts of the picture."""

    thin_colour, entry_colour = FAINT, ENTRY
    thick, cage_inset = 3.0, 3.5
    number_size, cage_sum_size = 34.0, 11.0
    fixed_marks = MOST_MARKS  # with more numbers than this, a cell's marks close up
    mark_size = 0.7  # as a share of its room

    def __init__(self, rules: Rules) -> None:
        self.rules, (self.rows, self.columns) = rules, rules.shape
        self._cages = [line for line in rules.lines if line.kind == "cage"]
        sums = CELL if rules.table else MARGIN / 2
        self.width, self.height = MARGIN + CELL * self.columns + sums, MARGIN + CELL * self.rows + sums

    def point(self, row: float, column: float) -> Point:
        return MARGIN + CELL * column, MARGIN + CELL * row

    def centre(self, cell: int) -> Point:
        return self.point(cell // self.columns + 0.5, cell % self.columns + 0.5)

    def shade(self, cells: Iterable[int], colour: Colour) -> Iterator[Shape]:
        for cell in cells:
            yield Path(rectangle(*self.point(*divmod(cell, self.columns)), CELL, CELL), fill=colour)

    def background(self) -> Iterator[Shape]:
        for group in self.rules.groups:
            if group.kind == "window":
                yield from self.shade(group.cells, SHADE)
        for group in self.rules.groups:
            if group.kind == "diagonal":
                left, right = (0, self.columns) if 0 in group.cells else (self.columns, 0)
                yield Path([self.point(0, left), self.point(self.rows, right)], FAINT, 2 * THIN, dash=6)

    def ruling(self) -> Iterator[Shape]:
        for row in range(1, self.rows):
            yield Path([self.point(row, 0), self.point(row, self.columns)], self.thin_colour, THIN)
        for column in range(1, self.columns):
            yield Path([self.point(0, column), self.point(self.rows, column)], self.thin_colour, THIN)
        boxes = [group.cells for group in self.rules.groups if group.kind == "box"]
        if any(cells == group.cells for cells in boxes[:1] for group in self.rules.groups if group.kind != "box"):
            boxes = []  # a Latin square
        for cells in [*boxes, range(self.rules.size)]:
            yield from (Path(edge, INK, self.thick) for edge in self._outline(set(cells), 0))
        for cage in self._cages:
            yield from (Path(edge, PENCIL, THIN, dash=3) for edge in self._outline(set(cage.cells), self.cage_inset))

    def _outline(self, cells: Collection[int], inset: float) -> Iterator[list[Point]]:
        places = {divmod(cell, self.columns) for cell in cells}
        for row, column in sorted(places):
            x, y = self.point(row + 0.5, column + 0.5)
            for down, right in _SIDES:
                if (row + down, column + right) in places:
                    continue
                edge = []
                for along_down, along_right in ((right, -down), (-right, down)):
                    goes_on = (row + along_down, column + along_right) in places
                    turns_out = goes_on and (row + along_down + down, column + along_right + right) in places
                    out, along = CELL / 2 - inset, CELL / 2 + inset * (turns_out - (not goes_on))
                    edge.append((x + right * out + along_right * along, y + down * out + along_down * along))
                yield edge

    def labels(self) -> Iterator[Shape]:
        """The names of the rows and the columns."""
        for kind, count in (("row", self.rows), ("column", self.columns)):
            parts: list[Group | Line] = [*self.rules.groups, *self.rules.lines]
            named = [part.name for part in parts if part.kind == kind]
            for index, name in enumerate(named[:count]):
                x, y = self.point(index + 0.5, index + 0.5)
                at = (MARGIN / 2, y) if kind == "row" else (x, MARGIN / 2)
                yield centred(at, name.removeprefix(f"{kind} "), 13, PENCIL)

    def sum_places(self) -> Iterator[tuple[Line, Point]]:
        """Where the sum of each row and column of a table stands."""
        rows, columns = self.rules.table or ((), ())
        yield from ((line, self.point(index + 0.5, self.columns + 0.5)) for index, line in enumerate(rows))
        yield from ((line, self.point(self.rows + 0.5, index + 0.5)) for index, line in enumerate(columns))

    def sums(self) -> Iterator[Shape]:
        for line, at in self.sum_places():
            yield centred(at, line.sum, 22, INK, bold=True)
        for cage in self._cages:
            x, y = self.point(*divmod(min(cage.cells), self.columns))
            size, edge = self.cage_sum_size, self.thick / 2 + THIN
            yield Path(rectangle(x + edge, y + edge, 2 + DIGIT_WIDTH * size * len(str(cage.sum)), size), fill=PAPER)
            yield Label((x + edge + 1, y + edge + 0.85 * size), str(cage.sum), size, INK, bold=True, centred=False)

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
        room = (CELL - (18 if self._cages else 6)) / across
        row, column = divmod(order.index(number), across)
        middle_row = (math.ceil(len(order) / across) - 1) / 2
        return (x + room * (column - (across - 1) / 2), y + room * (row - middle_row) + 3 * bool(self._cages)), room

    def marks(self, marks: Iterable[Sequence[int]]) -> Iterator[Shape]:
        for cell, numbers in enumerate(marks):
            if len(numbers) > MOST_MARKS:
                yield centred(self.centre(cell), f"{len(numbers)} left", 11, PENCIL)
                continue
            for number in numbers:
                at, room = self.mark_place(cell, number, numbers)
                yield centred(at, number, self.mark_size * room, PENCIL, room)
