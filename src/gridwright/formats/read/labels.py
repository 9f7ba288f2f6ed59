"""What may surround a grid: a heading over its columns, a label before each row, and a margin of asterisks."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from gridwright.core.words import column_letters
from gridwright.families.text.cells import LABELLED_BLANK, Row, Table, number_in
from gridwright.families.text.form import Reading
from gridwright.families.text.shapes import used_rows
from gridwright.formats.read.rows import is_word
from gridwright.formats.read.spacing import by_position

_PREFIX = re.compile(r"^[^\W\d]+ ?(?=[0-9])|[:.]$")
_SPELLINGS: dict[str, tuple[Callable[[int], str], ...]] = {  # by the first label
    "0": (str,),
    "1": (lambda index: str(index + 1),),
    "A": (column_letters, lambda index: column_letters(index + (index > 7))),  # some leave out I, which looks like 1
}


class Frame(NamedTuple):
    """A table less what may be its labels."""

    table: Table
    how: tuple[str, ...] = ()
    width: int | None = None  # how many columns have a label
    height: int | None = None
    is_likely: bool = True  # enough labels count up for an error to be worded as if they were labels
    ends_unlabelled: bool = False  # so its last row can only be sums

    @property
    def is_labelled(self) -> bool:
        return bool(self.width or self.height)

    def holds(self, reading: Reading) -> bool:
        """Whether it has a row and a column for each label. A line of sums may have one too."""
        height, width = reading.shape
        if reading.square:
            return self.height in (None, height) and self.width in (None, width) and not self.ends_unlabelled
        return self.height in (None, height, height + 1) and self.width in (None, width, width + 1)


def frames(table: Table) -> list[Frame]:
    """Each way to take the table, with the likeliest first."""
    found = [
        frame
        for whole in chain(_without_margin(table), by_position(table), [table])
        for headless in (*_without_heading(whole), Frame(whole))
        for frame in (*_without_row_labels(headless), headless)
    ]
    return sorted(found, key=lambda frame: not frame.is_likely)


def counts_up(labels: Sequence[str]) -> bool:
    """1, 2, 3, … or A, B, C, … or r1, r2, …, or from 0, as pandas writes them."""
    spellings = _SPELLINGS.get(_bare(labels[0]), ())
    return any(all(_bare(label) == spelled(index) for index, label in enumerate(labels)) for spelled in spellings)


@functools.lru_cache(maxsize=1024)
def _bare(label: str) -> str:
    number = number_in(label) if label[:1].isdigit() else None
    return _PREFIX.sub("", label).upper() if number is None else str(number)


def column_labels(row: Row) -> list[str]:
    """Those of a heading, which may also have a word over the row labels and another over the sums. None otherwise."""
    cells = [cell for cell in row.filled if cell != "*"]
    cells = list("".join(cells)) if len(cells) <= 3 < len("".join(cells)) <= 9 and "".join(cells).isdigit() else cells
    for start, end in (0, len(cells)), (1, len(cells)), (0, -1), (1, -1):
        labels, around = cells[start:end], cells[:start] + cells[end:]
        if labels and counts_up(labels) and all(is_word(cell) or number_in(cell) is None for cell in around):
            is_one_column = labels == ["A"] and not (start and row.cells[0])  # "Puzzle A" is a title
            return labels if len(labels) > 1 or is_one_column else []
    return []


def is_lettered_heading(row: Row) -> bool:
    """Such a row is never cells of a grid that is written in numbers."""
    return None in map(number_in, row.cells) and None in map(number_in, column_labels(row))


def _without_margin(table: Table) -> Iterator[Table]:
    """Every line of a Survo edit field starts with an asterisk."""
    if all(len(row.cells) > 1 and row.cells[0].startswith("*") for row in table):
        yield [Row(row.place, [cell for cell in (row.cells[0][1:], *row.cells[1:]) if cell]) for row in table]


def _without_heading(table: Table) -> Iterator[Frame]:
    """Where fields may be empty, the labels show which of them are cells."""
    top, *others = used_rows(table)
    heading, rows = table[top], table[top + 1 :]
    if not others or not (labels := column_labels(heading)):
        return
    if labels[0] in heading.cells and all(len(table[index].cells) == len(heading.cells) for index in others):
        first = heading.cells.index(labels[0])
        rows = [_with_blanks(row, first, first + len(labels)) if any(row.cells) else row for row in rows]
    yield Frame(rows, ("with column labels",), len(labels), is_likely=len(labels) > 2 or not labels[0].isdigit())


def _with_blanks(row: Row, start: int, end: int) -> Row:
    cells = [cell or LABELLED_BLANK * (start <= index < end) for index, cell in enumerate(row.cells)]
    return Row(row.place, cells)


def _without_row_labels(frame: Frame) -> Iterator[Frame]:
    """The last row may hold sums, with a label or without."""
    rows = [row for row in frame.table if any(row.cells)]
    column = min(row.cells.index(row.filled[0]) for row in rows)
    firsts = [row.cells[column] if column < len(row.cells) else "" for row in rows]
    for count in len(rows), len(rows) - 1:
        labels = firsts[:count]
        are_words = len(set(labels)) == count and all(map(is_word, labels))
        if not count or not all(labels) or not (counts_up(labels) or are_words):
            continue
        bodies = [Row(row.place, row.cells[column + 1 :]) for row in rows]
        if count < len(rows) and number_in(firsts[-1]):
            bodies[-1] = Row(rows[-1].place, rows[-1].cells[column:])
        if not any(any(row.cells) for row in bodies):
            bodies = [_with_blanks(row, 0, count) for row in bodies]
        if any(any(row.cells) for row in bodies):
            is_likely = frame.is_likely and (count > 2 or frame.is_labelled or not labels[0].isdigit())
            yield Frame(bodies, (*frame.how, "with row labels"), frame.width, count, is_likely, count < len(rows))
