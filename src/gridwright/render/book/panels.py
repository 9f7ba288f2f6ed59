"""A puzzle or an answer in its slot: a heading, the grid, and for a puzzle its rule."""

from gridwright.core.drawing import CELL, INK, PAPER, PENCIL, Circle, Drawing
from gridwright.logic.rating import Grade
from gridwright.render.book.entries import Entry
from gridwright.render.book.page import Box, Page
from gridwright.render.print_pictures import print_picture

HEADING, RULE, SMALL = 11.5, 8.5, 9.0  # sizes of type
LEADING = 1.25
ABOVE_GRID, BELOW_GRID = 19.0, 5.0
LARGEST_CELL = 56.0  # two centimetres, so that a 3×3 grid does not fill a page
LARGEST_ANSWER_CELL = 24.0
MOST_SPACE_ABOVE = 16.0
NARROWEST = 170.0  # for the text around a small grid
RULE_LINES = 2  # room is kept for this many, so that like grids come out equally large
DOT, DOT_STEP = 2.3, 7.0


def puzzle_panel(page: Page, slot: Box, number: int, entry: Entry, labelled: bool) -> None:
    picture, rule = print_picture(entry.puzzle, labelled=labelled), entry.puzzle.instructions
    line_count = RULE_LINES
    while True:  # a longer rule leaves a smaller grid, and that a narrower column for the rule
        scale = _scale(picture, slot, ABOVE_GRID + BELOW_GRID + line_count * LEADING * RULE, LARGEST_CELL)
        width = min(max(picture.width * scale, NARROWEST), slot.width)
        lines = page.fonts.wrapped(rule, RULE, width)
        if len(lines) <= line_count or line_count * LEADING * RULE > slot.height / 2:
            break
        line_count += 1
    spare = slot.height - ABOVE_GRID - picture.height * scale - BELOW_GRID - line_count * LEADING * RULE
    slot = slot._replace(top=slot.top + min(spare / 2, MOST_SPACE_ABOVE))
    left, baseline = slot.left + (slot.width - width) / 2, slot.top + HEADING
    _heading(page, left, baseline, width, number, entry)
    page.place(picture, left + (width - picture.width * scale) / 2, slot.top + ABOVE_GRID, scale)
    size = RULE * min(line_count / len(lines), 1)
    for index, line in enumerate(lines, 1):
        below = slot.top + ABOVE_GRID + picture.height * scale + BELOW_GRID + index * LEADING * size
        page.write(line, left, below - size / 4, size, PENCIL)


def _heading(page: Page, left: float, baseline: float, width: float, number: int, entry: Entry) -> None:
    """The number and the name, and on the right the grade as a word and as filled dots."""
    grade = entry.grade.capitalize() if entry.grade else "" if entry.is_unique else "Several solutions"
    dots = [rank <= list(Grade).index(entry.grade) for rank in range(len(Grade))] if entry.grade else []
    grade_end = left + width - len(dots) * DOT_STEP - DOT * bool(dots)
    name_start = left + page.write(str(number), left, baseline, HEADING + 2, bold=True) + DOT_STEP
    room = grade_end - page.fonts.width(grade, SMALL) - DOT_STEP - name_start
    page.write(entry.puzzle.name, name_start, baseline, HEADING, room=room)
    page.write(grade, grade_end, baseline, SMALL, ends_there=True)
    for index, filled in enumerate(dots, 1):
        centre = grade_end + index * DOT_STEP, baseline - 0.3 * SMALL
        page.shapes.append(Circle(centre, DOT, INK, 0.5, INK if filled else PAPER))


def answer_panel(page: Page, slot: Box, number: int, entry: Entry) -> None:
    picture, above = print_picture(entry.puzzle, entry.solution), SMALL + BELOW_GRID
    used = page.write(str(number), slot.left, slot.top + SMALL, SMALL + 1, bold=True) + BELOW_GRID
    name = entry.puzzle.name + ("" if entry.is_unique else ": one of several")
    page.write(name, slot.left + used, slot.top + SMALL, SMALL, PENCIL, room=slot.width - used)
    page.place(picture, slot.left, slot.top + above, _scale(picture, slot, above, LARGEST_ANSWER_CELL))


def _scale(picture: Drawing, slot: Box, text_height: float, largest_cell: float) -> float:
    return min(slot.width / picture.width, (slot.height - text_height) / picture.height, largest_cell / CELL)
