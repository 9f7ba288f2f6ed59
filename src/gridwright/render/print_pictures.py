"""Puzzles as a newspaper prints them: in black and grey, and with nothing around the grid that it does not need."""

import textwrap
from collections.abc import Callable, Iterator

from gridwright.core.drawing import (
    CELL,
    DIGIT_WIDTH,
    INK,
    PENCIL,
    SHADE,
    THIN,
    Drawing,
    Label,
    Path,
    Shape,
    moved,
    rectangle,
)
from gridwright.core.errors import InvalidInput, Unprintable
from gridwright.core.results import Status
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.core.words import quoted
from gridwright.families.puzzle import Puzzle
from gridwright.logic.board import Board
from gridwright.render.sheet import MARGIN, Sheet, on_paper
from gridwright.render.svg import svg

NUMBER_SIZE, CAPTION_SIZE, CAPTION_LINE = 38.0, 12.0, 17.0


class _PrintSheet(Sheet):
    """On paper a grid is small and has no colour, so its lines and its small figures must be stronger."""

    thin_colour = entry_colour = PENCIL
    cage_inset, number_size, cage_sum_size, label_size = 6.0, NUMBER_SIZE, 17.0, 19.0

    def __init__(self, rules: Rules) -> None:
        self.thick = min(max(max(rules.shape) / 2, 2), 6)  # equally thick once grids are scaled to one size
        super().__init__(rules)


def print_picture(puzzle: Puzzle, solution: Grid | None = None, labelled: bool = False) -> Drawing:
    """The puzzle, or its answer. A table whose sums are clues always has its labels too."""
    sheet, has_sums = _PrintSheet(puzzle.rules), puzzle.sums_are_clues
    filled = Board.start(puzzle.rules, puzzle.apparent_entries()).filled if solution is None else solution.ravel()
    shapes = [*sheet.background(), *(_sum_cells(sheet) if has_sums else ()), *sheet.ruling()]
    shapes += sheet.position(filled, puzzle.marks)
    shapes += sheet.sums() if has_sums else ()
    shapes += sheet.labels() if has_sums or labelled else ()
    crop = 0 if has_sums or labelled else MARGIN - sheet.thick / 2
    left, top, right, bottom = sheet.reach
    around = MARGIN + CELL * has_sums + sheet.thick / 2 - crop
    shapes = [moved(shape, -crop, -crop) for shape in shapes]
    return Drawing(right - left + around, bottom - top + around, shapes, puzzle.name)


def _sum_cells(sheet: Sheet) -> Iterator[Shape]:
    corners = [(row, sheet.columns) for row in range(sheet.rows)]
    for corner in corners + [(sheet.rows, column) for column in range(sheet.columns)]:
        yield Path(rectangle(*sheet.point(*corner), CELL, CELL), PENCIL, THIN, SHADE)


def to_svg(puzzle: Puzzle, solved: bool = False, labelled: bool = False) -> str:
    """One puzzle as an SVG picture, empty or solved. `labelled` names the rows and columns."""
    if not isinstance(puzzle, Puzzle):
        raise InvalidInput(f"{quoted(puzzle)} is not a puzzle")
    solution = None
    if solved:
        result = puzzle.solve()
        if result.status is not Status.UNIQUE:
            raise Unprintable(f"there is no one answer to draw: {result.reason or 'the time ran out'}")
        solution = result.solution
    return lone_svg(puzzle, solution, labelled)


def lone_svg(puzzle: Puzzle, solution: Grid | None, labelled: bool) -> str:
    def lines(text: str, size: float, room: float) -> list[str]:
        return textwrap.wrap(text, max(int(room / (DIGIT_WIDTH * size)), 1))

    return svg(lone_picture(puzzle, solution, labelled, lines))


def lone_picture(
    puzzle: Puzzle, solution: Grid | None, labelled: bool, wrapped: Callable[[str, float, float], list[str]]
) -> Drawing:
    """With no page around it to give the instructions, it has them below if the grid would mislead without them."""
    picture = print_picture(puzzle, solution, labelled)
    if puzzle.needs_instructions and solution is None:
        lines = wrapped(puzzle.instructions, CAPTION_SIZE, picture.width)
        places = [(0, picture.height + CAPTION_LINE * number) for number in range(1, len(lines) + 1)]
        caption = [Label(at, line, CAPTION_SIZE, INK, centred=False) for at, line in zip(places, lines, strict=True)]
        picture = picture._replace(height=places[-1][1] + CAPTION_LINE / 2, shapes=[*picture.shapes, *caption])
    return on_paper(picture)
