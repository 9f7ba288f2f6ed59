"""A book read back from its PDF, as a press would check it. It knows nothing of how the pages were laid out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2

from gridwright.families.family import Family


class Text(NamedTuple):
    words: str
    size: float
    x: float  # of its start
    y: float  # of its baseline, upwards


class Page(NamedTuple):
    width: float
    height: float
    texts: list[Text]
    boxes: list[tuple[float, float, float, float]]  # of all that is painted: left, bottom, right and top
    fonts: dict[str, bool]  # whether each is embedded


def least_gutter(page_count: int) -> float:
    """In points, by Kindle Direct Publishing's table."""
    return 72 * (0.375 + 0.125 * sum(page_count > most for most in (150, 300, 500, 700)))


def _read(page: pypdfium2.PdfPage) -> Page:
    read = Page(*page.get_size(), [], [], {})
    for item in page.get_objects(textpage=page.get_textpage()):
        read.boxes.append(item.get_bounds())
        if isinstance(item, pypdfium2.PdfTextObj):
            place, font = item.get_matrix(), item.get_font()
            read.texts.append(Text(item.extract().strip(), item.get_font_size(), place.e, place.f))
            read.fonts[font.get_base_name()] = bool(pypdfium2.raw.FPDFFont_GetIsEmbedded(font))
    return read


class Proof:
    def __init__(self, data: bytes) -> None:
        document = pypdfium2.PdfDocument(data)
        self.pages = list(map(_read, document))
        self.bookmarks = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in document.get_toc()}

    def words(self, number: int) -> str:
        return " ".join(text.words for text in self.pages[number - 1].texts)

    def loose_fonts(self) -> set[str]:
        return {name for page in self.pages for name, is_embedded in page.fonts.items() if not is_embedded}

    def smaller_than(self, size: float) -> list[Text]:
        return [text for page in self.pages for text in page.texts if text.size < size - 0.001]

    def in_margins(self, margin: float, gutter: float) -> list[tuple[int, tuple[float, ...]]]:
        found = []
        for number, page in enumerate(self.pages, 1):
            left, right = (gutter, margin) if number % 2 else (margin, gutter)
            for box in page.boxes:
                if min(box[0] - left, box[1] - margin, page.width - right - box[2], page.height - margin - box[3]) < 0:
                    found.append((number, box))
        return found

    def answers(self) -> dict[int, tuple[int, list[Text]]]:
        """For each puzzle's number, the page that its answer points back to, and the figures under that heading."""
        found = {}
        for page in self.pages:
            backs = [text for text in page.texts if re.fullmatch(r"\w+\. \d+", text.words)]
            headings = [_heading_before(back, page) for back in backs]
            for back, heading in zip(backs, headings, strict=True):
                found[int(heading.words)] = int(back.words.split()[1]), _under(heading, headings, page)
        return found

    def wrong_answers(self, puzzles: Sequence[Family]) -> list[int]:
        """Those that are missing or break a rule, or that point to a page which lacks their number or givens."""
        answers, wrong = self.answers(), []
        for number, puzzle in enumerate(puzzles, 1):
            page_number, figures = answers.get(number, (1, []))
            grid, givens = np.zeros_like(puzzle.givens), puzzle.givens[puzzle.givens > 0].tolist()
            cells = sorted(set(range(grid.size)) - set(puzzle.rules.blocks))
            numbers = _largest(figures, len(cells))
            grid.flat[cells[: len(numbers)]] = numbers
            if not puzzle.check(grid) or self._givens(page_number, number, len(givens)) != givens:
                wrong.append(number)
        return wrong

    def _givens(self, page_number: int, number: int, count: int) -> list[int] | None:
        """A puzzle's heading is a number with words after it on its line."""
        page = self.pages[page_number - 1]
        lines = {text.y for text in page.texts if len(text.words) > 2 and text.words[:3].isalpha()}
        headings = [text for text in page.texts if text.words.isdigit() and text.y in lines]
        own = [heading for heading in headings if heading.words == str(number)]
        return _largest(_under(own[0], headings, page), count) if own else None


def _heading_before(back: Text, page: Page) -> Text:
    on_line = (text for text in page.texts if text.y == back.y and text.x < back.x and text.words.isdigit())
    return max(on_line, key=lambda text: text.x)


def _under(heading: Text, headings: Sequence[Text], page: Page) -> list[Text]:
    """The figures whose nearest heading above and to the left is this one. The lowest is the page's number."""

    def owner(text: Text) -> Text | None:
        above = [each for each in headings if each.y > text.y and each.x <= text.x]
        row = [each for each in above if each.y < min(other.y for other in above) + 2.5 * each.size]
        return max(row, key=lambda each: each.x, default=None)

    bottom = min(text.y for text in page.texts)
    figures = (text for text in page.texts if text.words.isdigit() and text.y > bottom and text not in headings)
    return [text for text in figures if owner(text) == heading]


def _largest(figures: Sequence[Text], count: int) -> list[int]:
    """The cells' numbers are larger than any clue. They are given in reading order."""
    chosen = sorted(figures, key=lambda text: -text.size)[:count]
    return [int(text.words) for text in sorted(chosen, key=lambda text: (-round(text.y), text.x))]
