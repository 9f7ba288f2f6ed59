"""A puzzle or an answer in its slot: a heading, the grid, and any rules that its section has not said."""

import functools
from collections.abc import Collection
from typing import NamedTuple

from gridwright.core.drawing import CELL, INK, PAPER, PENCIL, Circle, Drawing, Label
from gridwright.logic.rating import Grade
from gridwright.render.book.design import SMALLEST_CLUE, Design
from gridwright.render.book.entries import Entry
from gridwright.render.book.page import LEADING, RIGHT, Box, Page
from gridwright.render.language import sentences
from gridwright.render.print_pictures import print_picture

SPACE = 5.0
LARGEST_CELL = 56.0  # two centimetres, so that a 3×3 grid does not fill a page
MOST_SPACE_ABOVE = 40.0
NARROWEST_PUZZLE, NARROWEST_ANSWER = 17, 12  # for the text around a small grid, in sizes of its type
RULE_LINES = 2  # room is kept for this many, so that like grids come out equally large
DOT, DOT_STEP = 0.25, 0.75  # in sizes of type


class Size(NamedTuple):
    width: float
    height: float


class Fit(NamedTuple):
    """How a puzzle lies in a slot."""

    scale: float
    width: float  # of its text
    lines: list[str]  # of its rules
    line_count: int  # that there is room for


class PuzzlePanel:
    def __init__(self, design: Design, number: int, entry: Entry, said: Collection[str], room: Size) -> None:
        """`room` is what its picture is given, so that like grids come out equally large, with any outside clues."""
        self.design, self.number, self.entry, self.room = design, number, entry, room
        self.page_number, self.scale = 0, 0.0  # once it is drawn
        self._rules = design.rules(" ".join(each for each in sentences(entry.puzzle.instructions) if each not in said))
        self._above = design.sizes.heading * LEADING + SPACE

    def _fit(self, slot: Box) -> Fit:
        size = self.design.sizes.text
        line_count = RULE_LINES if self._rules else 0
        while True:  # longer rules leave a smaller grid, and that a narrower column for the rules
            scale = _scale(self.room, slot, self._above + self._below(line_count), LARGEST_CELL)
            width = min(max(self.room.width * scale, NARROWEST_PUZZLE * size), slot.width)
            lines = self.design.fonts.wrapped(self._rules, size, width)
            if len(lines) <= line_count or self._below(line_count + 1) > slot.height / 2:
                return Fit(scale, width, lines, line_count)
            line_count += 1

    def _below(self, line_count: int) -> float:
        return line_count and SPACE + line_count * LEADING * self.design.sizes.text

    def suits(self, slot: Box) -> bool:
        """A number to a page that the user chose gives way only to the size of the clues."""
        fit, sizes = self._fit(slot), self.design.sizes
        is_roomy = fit.scale * CELL >= sizes.cell or bool(self.design.per_page and not self.design.large_print)
        return is_roomy and fit.scale * self.entry.measure.clue >= sizes.clue and len(fit.lines) <= fit.line_count

    def draw(self, page: Page, slot: Box) -> None:
        scale, width, lines, line_count = self._fit(slot)
        self.page_number, self.scale = page.number, scale
        measure, size = self.entry.measure, self.design.sizes.text
        spare = slot.height - self._above - self.room.height * scale - self._below(line_count)
        left, top = slot.left + (slot.width - width) / 2, slot.top + min(spare / 2, MOST_SPACE_ABOVE)
        self._heading(page, left, top + self.design.sizes.heading, width)
        picture = functools.partial(print_picture, self.entry.puzzle, labelled=self.design.worked)
        page.place(picture, left + (width - measure.width * scale) / 2, top + self._above, scale)
        if len(lines) > line_count:
            size *= (line_count / len(lines)) ** 0.5  # smaller type makes the lines both lower and fewer
            lines = self.design.fonts.wrapped(self._rules, size, width)
            size = min(size, self.design.sizes.text * line_count / len(lines))
        for index, line in enumerate(lines, 1):
            below = top + self._above + measure.height * scale + SPACE + index * LEADING * size
            page.write(line, left, below - size / 4, size, PENCIL)

    def _heading(self, page: Page, left: float, baseline: float, width: float) -> None:
        """The number and the name, and on the right the grade as a word and, if there is room, as filled dots."""
        say, (size, heading, *_), grade = self.design.say, self.design.sizes, self.entry.grade
        name, word = say.name(self.entry.puzzle.name), say(grade.capitalize() if grade else "Several solutions")
        if self.entry.puzzle.extra.get("unread"):  # it came from a link, less what was not understood
            word, grade = say("Rules missing"), None
        start = left + page.write(str(self.number), left, baseline, heading + 2, bold=True) + SPACE
        room = left + width - start - self.design.fonts.width(word, size) - SPACE
        dots_width = (len(Grade) * DOT_STEP + DOT) * size
        has_dots = bool(grade) and self.design.fonts.width(name, 0.8 * heading) < room - dots_width
        room, end = room - has_dots * dots_width, left + width - has_dots * dots_width
        page.write(page.shortened(name, 0.7 * heading, room), start, baseline, heading, room=room)
        page.write(word, end, baseline, size, align=RIGHT)
        for rank in range(len(Grade) * has_dots):
            centre = end + (rank + 1) * DOT_STEP * size - 0.25, baseline - 0.3 * size
            page.shapes.append(Circle(centre, DOT * size, INK, 0.5, INK if rank <= self.entry.difficulty[0] else PAPER))


class AnswerPanel:
    def __init__(self, puzzle: PuzzlePanel) -> None:
        self.design, self.entry, self._puzzle = puzzle.design, puzzle.entry, puzzle
        self._above = self.design.sizes.text + SPACE

    def _scale(self, slot: Box) -> float:
        sizes, measure = self.design.sizes, self.entry.measure
        legible = CELL * sizes.answer / measure.number + 0.01
        largest = LARGEST_CELL if self.design.answers_per_page else max(sizes.largest_answer_cell, legible)
        return _scale(self._puzzle.room, slot, self._above, largest)

    def suits(self, slot: Box) -> bool:
        design = self.design
        least = SMALLEST_CLUE if design.answers_per_page and not design.large_print else design.sizes.answer
        is_wide = slot.width >= 0.55 * NARROWEST_ANSWER * design.sizes.text
        return is_wide and self._scale(slot) * self.entry.measure.number >= least

    def draw(self, page: Page, slot: Box) -> None:
        say, size = self.design.say, self.design.sizes.text
        scale, baseline = min(self._scale(slot), self._puzzle.scale), slot.top + size
        width = min(max(self._puzzle.room.width * scale, NARROWEST_ANSWER * size), slot.width)
        left = slot.left + (slot.width - width) / 2
        start = left + page.write(str(self._puzzle.number), left, baseline, size + 1, bold=True) + SPACE
        back = say("p. {number}", number=self._puzzle.page_number)
        room = left + width - start - self.design.fonts.width(back, size) - SPACE
        name = say.name(self.entry.puzzle.name) if self.entry.grade else say("one of several")
        page.write(page.shortened(name, 0.8 * size, room), start, baseline, size, PENCIL, room=room)
        page.write(back, left + width, baseline, size, PENCIL, align=RIGHT)
        page.place(functools.partial(self._picture, scale), left, slot.top + self._above, scale)

    def _picture(self, scale: float) -> Drawing:
        """Without the clues that would be too small to read."""
        picture = print_picture(self.entry.puzzle, self.entry.solution)
        least = min(self.design.sizes.clue / scale, self.entry.measure.number)
        return picture._replace(
            shapes=[each for each in picture.shapes if not isinstance(each, Label) or each.size >= least]
        )


def _scale(room: Size, slot: Box, text_height: float, largest_cell: float) -> float:
    return min(slot.width / room.width, max(slot.height - text_height, 1) / room.height, largest_cell / CELL)
