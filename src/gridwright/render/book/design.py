"""A book's options, checked."""

import os
import re
from typing import NamedTuple

from gridwright.constraints.looks import HUES
from gridwright.core.errors import InvalidInput
from gridwright.core.values import flag
from gridwright.core.words import listed, quoted
from gridwright.render.book.paper import Paper
from gridwright.render.fonts import Fonts
from gridwright.render.language import ENGLISH, language_named
from gridwright.search.deadline import DEFAULT_TIMEOUT, seconds_allowed

MAX_TITLE, MAX_NOTICE = 120, 1000  # characters
PUZZLES_PER_PAGE, ANSWERS_PER_PAGE = (1, 2, 4, 6), (1, 2, 4, 6, 9, 12, 16, 20)
SMALLEST_CLUE = 6.0

_COLOURED_PATH = re.compile(rf"(?:(?<=\ba)n)? (?:{'|'.join(HUES)}) path")


class Sizes(NamedTuple):
    """In points."""

    text: float
    heading: float
    cell: float  # the least that is easy to write in
    clue: float  # the least for a puzzle's smallest type
    answer: float  # the least that is easy to read, for an answer's numbers
    largest_answer_cell: float  # by default; small enough that no answer outgrows its puzzle


USUAL = Sizes(text=9, heading=11.5, cell=22, clue=SMALLEST_CLUE, answer=7, largest_answer_cell=20)
LARGE_PRINT = Sizes(text=16, heading=18, cell=36, clue=12, answer=16, largest_answer_cell=36)


class Design:
    """The options are checked first, so that a wrong one costs no solving."""

    def __init__(
        self,
        title: str | None = None,
        paper: str = "a4",
        per_page: int | None = None,
        sort: bool = False,
        answers: bool = True,
        worked: bool = False,
        font: str | os.PathLike[str] | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        *,
        subtitle: str = "",
        author: str = "",
        copyright: str = "",
        margin: str | None = None,
        gutter: str | None = None,
        answers_per_page: int | None = None,
        large_print: bool = False,
        black_only: bool = False,
        hints: bool = False,
        sections: bool = False,
        language: str = ENGLISH,
    ) -> None:
        self.fonts, self.say, self.timeout = Fonts(font), language_named(language), seconds_allowed(timeout)
        self.title = self.line(self.say("Puzzles") if title is None else title, "the title")
        self.subtitle, self.author = self.line(subtitle, "the subtitle"), self.line(author, "the author")
        self.line(copyright, "the copyright notice", MAX_NOTICE)
        self.notice = [self.line(line, "the copyright notice", MAX_NOTICE) for line in copyright.splitlines()]
        self.paper = Paper.of(paper, margin, gutter)
        self.per_page = _count(per_page, PUZZLES_PER_PAGE, "puzzles")
        self.answers_per_page = _count(answers_per_page, ANSWERS_PER_PAGE, "answers")
        self.large_print, self.black_only = flag(large_print, "large_print"), flag(black_only, "black_only")
        self.sizes = LARGE_PRINT if self.large_print else USUAL
        self.answers, self.hints, self.worked = flag(answers, "answers"), flag(hints, "hints"), flag(worked, "worked")
        self.sort = flag(sort, "sort")
        self.sections = flag(sections, "sections") or bool(self.subtitle or self.author or self.notice)

    def line(self, text: object, what: str, longest: int = MAX_TITLE) -> str:
        if not isinstance(text, str) or len(text) > longest:
            raise InvalidInput(f"{what} is {quoted(text)}, but must be text of at most {longest:,} characters")
        return self.fonts.printable(text, what)

    def rules(self, instructions: str) -> str:
        """As this book prints them. With one ink, every path is grey."""
        return self.say.rules(_COLOURED_PATH.sub(" grey path", instructions) if self.black_only else instructions)


def _count(count: int | None, allowed: tuple[int, ...], what: str) -> int | None:
    if count is not None and (isinstance(count, bool) or count not in allowed):
        raise InvalidInput(f"a page holds {listed(allowed, 'or')} {what}, not {quoted(count)}")
    return count
