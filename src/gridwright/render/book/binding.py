"""The order of a book's pages, and how many grids go on each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge, Unprintable
from gridwright.core.words import dimensions, quoted
from gridwright.families.family import Family
from gridwright.render.book import matter
from gridwright.render.book.design import SMALLEST_CLUE, Design
from gridwright.render.book.entries import Entry, Section, prepared
from gridwright.render.book.example import Example, example_for, shared_rules
from gridwright.render.book.page import Box, Flow, Page, Pages
from gridwright.render.book.panels import AnswerPanel, PuzzlePanel, Size
from gridwright.render.pdf import pdf

Likeness = tuple[str, tuple[int, ...]]  # a puzzle's name and shape

MAX_PUZZLES, MAX_SECTIONS = 5000, 100
SLOTS = {20: (4, 5), 16: (4, 4), 12: (3, 4), 9: (3, 3), 6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # across and down
USUAL_PUZZLES, USUAL_ANSWERS = 4, 12  # the most to a page
PUZZLE_GAP, ANSWER_GAP = 20.0, 11.0

Item = TypeVar("Item")


class Chapter(NamedTuple):
    """A section, ready to be laid out."""

    title: str
    rules: Sequence[str]
    example: Example | None  # a booklet's one chapter has no opening page
    puzzles: Sequence[PuzzlePanel]


class Bound(NamedTuple):
    pdf: bytes
    page_count: int
    too_small: list[int]  # the puzzles whose clues are under the limit, though each has a page to itself


def sections_of(entries: Sequence[Entry], design: Design) -> list[Section]:
    """All in one or, if the design has sections, one for each name of puzzle."""
    by_name = defaultdict(list)
    for entry in entries:
        by_name[entry.puzzle.name if design.sections else ""].append(entry)
    return list(map(Section, by_name.values()))


def bound(sections: Sequence[Section], design: Design) -> Bound:
    sections = [section for section in sections if section.entries]
    if not sections:
        raise InvalidInput("there is no puzzle to print")
    if len(sections) > MAX_SECTIONS:
        raise TooLarge(f"a book may have {MAX_SECTIONS} sections")
    chapters = list(_chapters(sections, design))
    pages = _laid_out(chapters, design, design.paper.gutter_for(1))
    while (gutter := design.paper.gutter_for(len(pages))) > pages.gutter:  # which may in turn add pages
        pages = _laid_out(chapters, design, gutter)
    about: dict[str, Any] = {"author": design.author, "language": design.say.code, "black_only": design.black_only}
    data = pdf(map(Page.drawing, pages), design.title, design.fonts, bookmarks=pages.bookmarks, **about)
    puzzles = (puzzle for chapter in chapters for puzzle in chapter.puzzles)
    too_small = [each.number for each in puzzles if each.scale * each.entry.measure.clue < SMALLEST_CLUE]
    return Bound(data, len(pages), too_small)


def _chapters(sections: Sequence[Section], design: Design) -> Iterator[Chapter]:
    in_book, first = [entry.puzzle for section in sections for entry in section.entries], 1
    for section in sections:
        entries = sorted(section.entries, key=lambda entry: entry.difficulty[0]) if design.sort else section.entries
        rules = shared_rules(section) if design.sections else []
        rooms = _rooms(entries)
        puzzles = [
            PuzzlePanel(design, number, entry, rules, rooms[_name_and_shape(entry)])
            for number, entry in enumerate(entries, first)
        ]
        first += len(puzzles)
        if design.sections:
            example = example_for(section, in_book, design.timeout)
            yield Chapter(section.title or _title(section, sections, design), rules, example, puzzles)
        else:
            yield Chapter("", rules, None, puzzles)


def _rooms(entries: Iterable[Entry]) -> dict[Likeness, Size]:
    """The least that holds the picture of any of the like puzzles."""
    rooms: dict[Likeness, Size] = {}
    for entry in entries:
        width, height = rooms.get(_name_and_shape(entry), (0, 0))
        rooms[_name_and_shape(entry)] = Size(max(width, entry.measure.width), max(height, entry.measure.height))
    return rooms


def _title(section: Section, sections: Sequence[Section], design: Design) -> str:
    """The name, size and grade that its puzzles share. The size is told only if the name has others in the book."""
    say, first = design.say, section.entries[0]
    if any(entry.puzzle.name != first.puzzle.name for entry in section.entries):
        return say("Puzzles")

    def shapes(among: Iterable[Section]) -> set[tuple[int, ...]]:
        return {each.solution.shape for part in among for each in part.entries if each.puzzle.name == first.puzzle.name}

    title = say.name(first.puzzle.name)
    if len(shapes([section])) == 1 < len(shapes(sections)):
        title += f" {dimensions(first.solution.shape)}"
    if first.grade and all(entry.grade == first.grade for entry in section.entries):
        title += f" · {say(first.grade.capitalize())}"
    return title


def _laid_out(chapters: Sequence[Chapter], design: Design, gutter: float) -> Pages:
    pages, rows = Pages(design, gutter), []
    if design.sections:
        matter.title_pages(pages)
        rows = matter.contents_rows(pages, len(chapters) + design.hints + design.answers + design.worked)
    front = len(pages.bookmarks)
    for chapter in chapters:
        part = pages.part(chapter.title)
        if chapter.example:
            pages.finish_leaf()
            matter.opening_page(Flow(part), design, chapter.rules, chapter.example)
        _fill(part, chapter.puzzles, design.per_page or USUAL_PUZZLES, PUZZLE_GAP)
    puzzles = [puzzle for chapter in chapters for puzzle in chapter.puzzles]
    if design.hints:
        matter.hint_pages(pages, puzzles)
    if design.answers:
        if design.sections:
            pages.finish_leaf()
        answers = list(map(AnswerPanel, puzzles))
        _fill(pages.part(design.say("Answers")), answers, design.answers_per_page or USUAL_ANSWERS, ANSWER_GAP)
    if design.worked:
        matter.worked_pages(pages, puzzles)
    if design.sections:
        pages.finish_leaf()
        spans = ["–".join(dict.fromkeys(str(each.puzzles[end].number) for end in (0, -1))) for each in chapters]
        for index, (row, (name, page_number)) in enumerate(zip(rows, pages.bookmarks[front:], strict=True)):
            matter.contents_line(row, name, spans[index] if index < len(spans) else "", page_number)
    return pages


def _fill(pages: Iterator[Page], panels: Sequence[PuzzlePanel | AnswerPanel], most: int, gap: float) -> None:
    """Each page takes as many as suit it. Like puzzles are judged by the one with the smallest clues, and so match."""
    finest: dict[Likeness, PuzzlePanel | AnswerPanel] = {}
    for panel in sorted(panels, key=lambda panel: panel.entry.measure.clue / panel.entry.measure.width):
        finest.setdefault(_name_and_shape(panel.entry), panel)
    done = 0
    while done < len(panels):
        page = next(pages)
        for count in (count for count in SLOTS if count <= most):
            slots, taken = _slots(page.body, count, gap), panels[done : done + count]
            if all(each.suits(slots[0]) for each in {*taken, *(finest[_name_and_shape(each.entry)] for each in taken)}):
                break
        for slot, panel in zip(slots, taken, strict=False):
            panel.draw(page, slot)
        done += len(taken)


def _name_and_shape(entry: Entry) -> Likeness:
    return entry.puzzle.name, entry.solution.shape


def _slots(body: Box, count: int, gap: float) -> list[Box]:
    across, down = SLOTS[count]
    return list(body.slots(across, down, gap) if body.height >= body.width else body.slots(down, across, gap))


def few_enough(puzzles: Iterable[Item]) -> list[Item]:
    taken = list(islice(puzzles, MAX_PUZZLES + 1))
    if len(taken) > MAX_PUZZLES:
        raise TooLarge(f"a book may have {MAX_PUZZLES:,} puzzles")
    return taken


def to_pdf(puzzles: Iterable[Family], **options: Any) -> bytes:
    """A book of the puzzles. The options are those of `Design`."""
    design, entries = Design(**options), []
    for number, puzzle in enumerate(few_enough(puzzles if np.iterable(puzzles) else [puzzles]), 1):
        if not isinstance(puzzle, Family):
            raise InvalidInput(f"puzzle {number} is {quoted(puzzle)}, not a puzzle that has a record")
        try:
            entries.append(prepared(puzzle, design))
        except Unprintable as error:
            raise Unprintable(f"puzzle {number}: {error}") from None
    return bound(sections_of(entries, design), design).pdf
