"""The book's options, and the order of its pages."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, TypeVar

import numpy as np

from gridwright.core.drawing import Drawing
from gridwright.core.errors import InvalidInput, TooLarge, Unprintable
from gridwright.core.values import flag, named_choice
from gridwright.core.words import listed, quoted
from gridwright.families.family import Family
from gridwright.logic.rating import Grade
from gridwright.render.book.entries import Entry, prepared
from gridwright.render.book.page import PAPERS, Box, Page
from gridwright.render.book.panels import answer_panel, puzzle_panel
from gridwright.render.book.worked import worked_pages
from gridwright.render.fonts import Fonts
from gridwright.render.pdf import pdf
from gridwright.search.deadline import DEFAULT_TIMEOUT, seconds_allowed

MAX_PUZZLES = 5000
MAX_TITLE = 120  # characters
SLOTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # across and down, by puzzles to a page
ANSWER_SLOTS, LARGE_ANSWER_SLOTS = (3, 4), (2, 3)
LARGE_GRID = 12  # cells a side

Item = TypeVar("Item")


class Book:
    """The options are checked first, so that a wrong one costs no solving."""

    def __init__(
        self,
        title: str = "Puzzles",
        paper: str = "a4",
        per_page: int = 4,
        sort: bool = False,
        answers: bool = True,
        worked: bool = False,
        font: str | os.PathLike[str] | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        if not isinstance(title, str) or len(title) > MAX_TITLE:
            raise InvalidInput(f"the title is {quoted(title)}, but must be text of at most {MAX_TITLE} characters")
        if per_page not in list(SLOTS):
            raise InvalidInput(f"a page holds {listed(SLOTS, 'or')} puzzles, not {quoted(per_page)}")
        self._fonts, self._timeout = Fonts(font), seconds_allowed(timeout)
        self._title, self._paper = self._fonts.printable(title, "the title"), named_choice(paper, PAPERS, "the paper")
        self._slots, self._answers, self._worked = SLOTS[per_page], flag(answers, "answers"), flag(worked, "worked")
        self._sort = flag(sort, "sort")

    def entry(self, puzzle: Family) -> Entry:
        """Raises `Unprintable`."""
        return prepared(puzzle, self._worked, self._timeout)

    def pdf(self, entries: Sequence[Entry]) -> bytes:
        if not entries:
            raise InvalidInput("there is no puzzle to print")
        entries = sorted(entries, key=_rank) if self._sort else entries
        return pdf(self._pages(entries), self._title, self._fonts)

    def _pages(self, entries: Sequence[Entry]) -> Iterator[Drawing]:
        """Each page is made when the one before it is finished, so only one is held at a time."""
        page_numbers = count(1)

        def part(name: str) -> Iterator[Page]:
            for index in count():
                yield Page(self._paper, self._fonts, next(page_numbers), self._title, name, opens_part=not index)

        for page, placed in _in_slots(entries, part(""), self._slots):
            for slot, number, entry in placed:
                puzzle_panel(page, slot, number, entry, labelled=self._worked)
            yield page.drawing()
        large = any(max(entry.solution.shape) > LARGE_GRID for entry in entries)
        slots = LARGE_ANSWER_SLOTS if large else ANSWER_SLOTS
        for page, placed in _in_slots(entries if self._answers else (), part("Answers"), slots):
            for slot, number, entry in placed:
                answer_panel(page, slot, number, entry)
            yield page.drawing()
        if self._worked:
            yield from worked_pages(entries, part("Worked solutions"))


def _rank(entry: Entry) -> int:
    """A puzzle with several solutions has no grade, and comes last."""
    return [*Grade, None].index(entry.grade)


def _in_slots(
    entries: Sequence[Entry], pages: Iterator[Page], slots: tuple[int, int]
) -> Iterator[tuple[Page, Iterable[tuple[Box, int, Entry]]]]:
    for start in range(0, len(entries), slots[0] * slots[1]):
        page = next(pages)
        yield page, zip(page.body.slots(*slots), count(start + 1), entries[start : start + slots[0] * slots[1]])


def few_enough(puzzles: Iterable[Item]) -> list[Item]:
    taken = list(islice(puzzles, MAX_PUZZLES + 1))
    if len(taken) > MAX_PUZZLES:
        raise TooLarge(f"a book may have {MAX_PUZZLES:,} puzzles")
    return taken


def to_pdf(puzzles: Iterable[Family], **options: Any) -> bytes:
    """A book of the puzzles. The options are those of `Book`."""
    book, entries = Book(**options), []
    for number, puzzle in enumerate(few_enough(puzzles if np.iterable(puzzles) else [puzzles]), 1):
        if not isinstance(puzzle, Family):
            raise InvalidInput(f"puzzle {number} is {quoted(puzzle)}, not a Sudoku, Survo puzzle or magic square")
        try:
            entries.append(book.entry(puzzle))
        except Unprintable as error:
            raise Unprintable(f"puzzle {number}: {error}") from None
    return book.pdf(entries)
