"""Text that has been cut into rows of cells, and what a cell can say."""

import functools
import re
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted

BLANKS = ".0-_*xX?·•∙⋅◦×□☐◻▢⬜○◯"
BLANK_WORDS = frozenset({"NA", "N/A", "<NA>", "NAN", "NULL", "NONE", "NIL", "-1", "-1.", "-1.0", "#", "[]"})
LABELLED_BLANK = " "  # an empty field that a label shows to be a cell

FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]|(?i:-?inf)\b")
_NUMBER = re.compile(r"_*([0-9]{1,19})(?:\.(?!000$)0*|,00?)?")  # 5.000 could be five thousand
_SCIENTIFIC = re.compile(r"[0-9](?:\.([0-9]+))?[eE]\+?0?([0-9])")  # as NumPy saves by default


class FaultyRow(InvalidInput):
    """An error that knows its place better than the reader does."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(message)
        self.place = place


class FaultyCell(FaultyRow):
    """It says more than an error about a table's shape."""


@functools.lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """0 for a blank, and None for what is neither that nor a whole number."""
    if match := _NUMBER.fullmatch(cell):
        return int(match[1])
    if not cell.strip(BLANKS + LABELLED_BLANK) or cell.upper() in BLANK_WORDS:
        return 0
    match = _SCIENTIFIC.fullmatch(cell)
    if match and len(match[1] or "") >= int(match[2]) and float(cell).is_integer():  # no digit was rounded away
        return int(float(cell))
    return None


def is_written_blank(cell: str) -> bool:
    return number_in(cell) == 0 and bool(cell.strip())


class Row(NamedTuple):
    place: str
    cells: list[str]  # "" is an empty field between delimiters
    line: str = ""  # as it was typed, if spaces may stand for blanks
    note: str = ""  # a title or a comment that goes with it
    prose: str = ""  # all the titles and comments around its grid, which change no reading
    fields: tuple[str, ...] = ()  # as they were typed, between any delimiters

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def packed(self) -> str:
        """The row as one character a cell."""
        return "".join(self.cells)

    def number(self, cell: str) -> int:
        """The number in one of its cells, or 0 for a blank."""
        if (number := number_in(cell)) is not None:
            return number
        if FAILED_FORMULA.fullmatch(cell):
            fault = "stands for a formula that failed or has no stored value; calculate the sheet and save it again"
            raise FaultyCell(self.place, f"{quoted(cell)} {fault}")
        raise FaultyCell(self.place, f"{quoted(cell)} is neither a blank nor a positive whole number")

    def numbers(self) -> list[int]:
        return list(map(self.number, self.cells))


Table = list[Row]
Numbers = list[list[int]]  # a grid as in a record


def as_table(grid: list[list[Any]], place: str = "") -> Table:
    return [Row(place, ["0" if cell is None else str(cell).strip() or "0" for cell in row]) for row in grid]
