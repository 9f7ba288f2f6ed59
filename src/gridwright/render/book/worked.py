"""Worked solutions, as text that flows through two columns."""

from collections.abc import Iterator, Sequence

from gridwright.core.drawing import PENCIL, Drawing
from gridwright.render.book.entries import Entry
from gridwright.render.book.page import Box, Page
from gridwright.render.book.panels import HEADING, LEADING, SMALL

NUMBER_ROOM, INDENT = 30.0, 9.0


def worked_pages(entries: Sequence[Entry], pages: Iterator[Page]) -> Iterator[Drawing]:
    columns, line = _Columns(pages), LEADING * SMALL
    for number, entry in enumerate(entries, 1):
        page, box = columns.take(2.5 * HEADING, keep_with=3 * line)
        page.write(f"{number}  {entry.puzzle.name}", box.left, box.bottom - 3, HEADING, bold=True, room=box.width)
        for label, depth, text in entry.worked:
            indent = min(NUMBER_ROOM + depth * INDENT, box.width / 2)
            for index, words in enumerate(page.fonts.wrapped(text, SMALL, box.width - indent)):
                page, box = columns.take(line + 2 * (index == 0))
                page.write("" if index else label, box.left + indent - 4, box.bottom, SMALL, PENCIL, ends_there=True)
                page.write(words, box.left + indent, box.bottom, SMALL, room=box.width - indent)
            yield from columns.finished_pages()
    yield from columns.finished_pages()
    yield columns.page.drawing()


class _Columns:
    """Hands out strips of two-column pages, from the top down."""

    def __init__(self, pages: Iterator[Page]) -> None:
        self._pages, self._finished = pages, list[Drawing]()
        self.page = next(pages)
        self._columns = list(self.page.body.slots(2, 1))

    def take(self, height: float, keep_with: float = 0) -> tuple[Page, Box]:
        if self._columns[0].height < height + keep_with:
            del self._columns[0]
        if not self._columns:
            self._finished.append(self.page.drawing())
            self.page = next(self._pages)
            self._columns = list(self.page.body.slots(2, 1))
        column = self._columns[0]
        self._columns[0] = column._replace(top=column.top + height, height=column.height - height)
        return self.page, column._replace(height=height)

    def finished_pages(self) -> list[Drawing]:
        finished, self._finished = self._finished, []
        return finished
