"""The pages of text before, between and after the puzzles."""

import functools
from collections.abc import Sequence

from gridwright.core.drawing import CELL, FAINT, PENCIL, Drawing, Label, Path
from gridwright.render.book.design import Design
from gridwright.render.book.example import OPENING_STEPS, Example
from gridwright.render.book.page import GAP, LEADING, MIDDLE, RIGHT, Box, Flow, Page, Pages
from gridwright.render.book.panels import PuzzlePanel
from gridwright.render.language import ENGLISH, sentences
from gridwright.render.print_pictures import print_picture

TITLE, SUBTITLE = 38.0, 18.0  # sizes of type
HINT_COLUMN, WORKED_COLUMN = 17, 24  # the least widths, in sizes of type
MOST_STEPS = 16  # of an example
EXAMPLE_CELL = 32.0  # points, if there is room

Row = tuple[Page, Box]


def title_pages(pages: Pages) -> None:
    """The title, and on its back the copyright notice."""
    design, page = pages.design, pages.blank()
    pages.bookmarks.append((design.title, page.number))
    height = page.body.height
    page.body = page.body.below(0.2 * height)
    page.paragraph(design.title, TITLE, bold=True, align=MIDDLE, most=0.35 * height)
    page.rule(page.body.top + 0.02 * height, 1.5, share=0.3)
    page.body = page.body.below(0.05 * height)
    page.paragraph(design.subtitle, SUBTITLE, align=MIDDLE, most=0.15 * height)
    page.body = page.body.below(page.body.height - 0.2 * height)
    page.paragraph(design.author, SUBTITLE, align=MIDDLE, most=0.15 * height)

    page, size = pages.blank(), design.sizes.text
    usual = [f"© {design.author or design.title}", design.say("All rights reserved.")]
    made = [design.say("Made with Gridwright.")]
    made += [design.say("The rules were translated by a language model.")] * (design.say.code != ENGLISH)
    texts = [design.title, " ", *(design.notice or usual), " ", *made]
    lines = [line for text in texts for line in design.fonts.wrapped(text or " ", size, page.body.width)]
    size = min(size, page.body.height / LEADING / (len(lines) + 1))
    for index, line in enumerate(reversed(lines)):
        page.write(line, page.body.left, page.body.bottom - size * (LEADING * index + 0.3), size)


def contents_rows(pages: Pages, count: int) -> list[Row]:
    """Room for the contents, which are written once the pages are known."""
    flow = Flow(pages.part(pages.design.say("Contents")))
    rows = (flow.take(2.2 * pages.design.sizes.heading) for _ in range(count))
    return [(flow.page, row) for row in rows]


def contents_line(row: Row, name: str, puzzles: str, page_number: int) -> None:
    page, box = row
    size, heading, *_ = page.design.sizes
    baseline = box.bottom - heading / 2
    end = box.right - page.write(str(page_number), box.right, baseline, heading, align=RIGHT) - GAP / 2
    room = end - box.left - page.design.fonts.width(puzzles, size) - GAP
    start = box.left + page.write(page.shortened(name, 0.8 * heading, room), box.left, baseline, heading, room=room)
    start += page.write(puzzles, start + GAP / 2, baseline, size, PENCIL) + GAP * (1 if puzzles else 0.5)
    page.shapes.append(Path([(start, baseline), (max(start, end), baseline)], FAINT, 0.7, dash=1.5))


def opening_page(flow: Flow, design: Design, rules: Sequence[str], example: Example) -> None:
    size = max(design.sizes.text, 10)
    if rules:
        flow.heading(design.say("Rules"))
        flow.paragraph(design.rules(" ".join(rules)), size + 1)
    flow.heading(design.say("Example"))
    if own := [sentence for sentence in sentences(example.puzzle.instructions) if sentence not in rules]:
        flow.paragraph(design.rules(" ".join(own)), size)
    _pictures(flow, design, example)
    size = design.sizes.text
    indent, line = 2.2 * size, LEADING * size
    for index, text in enumerate(" ".join(step.text.split()) for step in example.steps):
        height = line * (len(design.fonts.wrapped(text, size, flow.rest.width - indent)) + 2)
        if index >= MOST_STEPS or (index >= OPENING_STEPS and height > flow.rest.height):
            flow.paragraph(design.say("And so on."), size, indent=indent)
            break
        flow.paragraph(text, size, f"{index + 1}.", indent)


def _pictures(flow: Flow, design: Design, example: Example) -> None:
    """The puzzle and its answer: side by side if their clues can then be read, and else one above the other."""
    pictures = {design.say("Puzzle"): print_picture(example.puzzle, labelled=True)}
    if example.solution is not None:
        pictures[design.say("Answer")] = print_picture(example.puzzle, example.solution, labelled=True)
    first, caption = next(iter(pictures.values())), 2.2 * design.sizes.text
    least = design.sizes.clue / min(shape.size for shape in first.shapes if isinstance(shape, Label))
    across = len(pictures) if (flow.rest.width - GAP) / 2 >= least * first.width else 1
    room = (flow.rest.width - GAP * (across - 1)) / across
    wanted = max(EXAMPLE_CELL, design.sizes.cell) / CELL if across > 1 else 0
    scale = min(max(wanted, least), room / first.width, (flow.page.body.height - caption - GAP) / first.height)
    for index, (name, picture) in enumerate(pictures.items()):
        if index % across == 0:
            slots = flow.take(first.height * scale + caption + GAP / 2).below(GAP / 2).slots(across, 1)
        slot = next(slots)
        middle = slot.left + slot.width / 2
        flow.page.place(functools.partial(Drawing, *picture), middle - picture.width * scale / 2, slot.top, scale)
        flow.page.write(name, middle, slot.bottom - caption / 2.5, design.sizes.text, PENCIL, align=MIDDLE)


def _columns(pages: Pages, name: str, column: float) -> Flow:
    paper = pages.design.paper
    width = paper.width - paper.margin - pages.gutter
    return Flow(pages.part(name), 2 if width >= 2 * column * pages.design.sizes.text else 1)


def hint_pages(pages: Pages, puzzles: Sequence[PuzzlePanel]) -> None:
    flow, size = _columns(pages, pages.design.say("First hints"), HINT_COLUMN), pages.design.sizes.text
    flow.paragraph(pages.design.say("r2c3 is the cell in row 2 and column 3."), size)
    for puzzle in puzzles:
        flow.paragraph(puzzle.entry.hint, size, str(puzzle.number), 3 * size)


def worked_pages(pages: Pages, puzzles: Sequence[PuzzlePanel]) -> None:
    say, size = pages.design.say, pages.design.sizes.text
    flow = _columns(pages, say("Worked solutions"), WORKED_COLUMN)
    for puzzle in puzzles:
        back = say("p. {number}", number=puzzle.page_number)
        flow.heading(f"{puzzle.number}  {say.name(puzzle.entry.puzzle.name)}, {back}")
        for label, depth, text in puzzle.entry.worked:
            flow.paragraph(text, size, label, (3.5 + depth) * size)
