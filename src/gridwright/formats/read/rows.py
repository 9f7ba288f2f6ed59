"""One line of a grid: splitting it into cells, and reading a cell."""

import csv
import functools
import re
import unicodedata
from typing import NamedTuple

from gridwright.core.words import column_letters, quoted
from gridwright.formats.items import FaultyRow
from gridwright.sudoku.symbols import BLANKS, NUMBER_OF

BARS = "|¦!│┃║"
DELIMITERS = "\t;,"

_BAR = re.compile(f"[{BARS}]")
_SEPARATOR = re.compile(f"[\\s{BARS}{DELIMITERS}]+")
_RULE = re.compile(r"[\s\-=+*.:'|!_~\u2500-\u257f]*")
# 23.4.1956 is also a row of a Sudoku, and is taken for one.
_DATE_OR_NOTE = re.compile(r"\d{4}-\d\d-\d\d.*|(?![1-9.]{9}$)\d\d?[./]\d\d?[./](19|20)\d\d|\d+/\d{4}|\(.*|.*\)")
_SIZE_IN_TITLE = re.compile(r"\S+ \d+ [x×] \d+")
_ROW_LABEL = re.compile(r"row \d+", re.IGNORECASE)
_STROKE = re.compile(r"--|==|~~|__|\*\*|-\s*\+|\+\s*-|[\u2500\u2501\u2550]")
_NUMBER = re.compile(r"_*([0-9]{1,19})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.([0-9]+))?[eE]\+?0?([0-9])")  # as NumPy saves by default
_FAILED_FORMULA = re.compile(r"#N/A|#[A-Z/0]+[!?]|(?i:nan|-?inf)\b")
_COMMENT = re.compile(r"""(?:^\s*+["']?|\s(?!#[0-9]))(#|%|//|```)""")
_PLAIN_PUNCTUATION = str.maketrans({"–": "-", "—": "-", "−": "-", "\u200b": None, "\ufeff": None})
_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f·•]")
_SYMBOLS = re.compile(f"[0-9A-P{re.escape(BLANKS)}]+")


class Row(NamedTuple):
    place: str
    cells: list[str]  # "" is an empty field between delimiters

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def packed(self) -> str:
        """The row as one character a cell."""
        return "".join(self.cells)

    def number(self, cell: str) -> int:
        """The number in one of its cells, or 0 for a blank."""
        if match := _NUMBER.fullmatch(cell):
            return int(match[1])
        if not cell.strip(BLANKS):
            return 0
        match = _SCIENTIFIC.fullmatch(cell)
        if match and len(match[1] or "") >= int(match[2]) and float(cell).is_integer():  # no digit was rounded away
            return int(float(cell))
        raise FaultyRow(self.place, f"{quoted(cell)} is neither a blank nor a positive whole number")

    def numbers(self) -> list[int]:
        return [self.number(cell) for cell in self.cells]


Table = list[Row]


def split(line: str) -> list[str]:
    """The line's cells. Between delimiters or bars a cell may be empty; otherwise white space parts them."""
    delimiter = next((delimiter for delimiter in DELIMITERS if delimiter in line), None)
    if delimiter or '"' in line:
        fields = delimited_fields(line, delimiter or ",")
    else:
        fields = [field for field in _BAR.split(line.strip()) if field]
    fields = [field.strip() for field in fields]
    if len(fields) == 1 or any(_holds_several_cells(field) for field in fields if len(field) > 1):
        return [cell for field in fields for cell in _SEPARATOR.split(field) if cell]
    return fields


def delimited_fields(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a field is longer than any cell
        return [line]


def _holds_several_cells(field: str) -> bool:
    parts = _BAR.sub(" ", field).split()
    has_bars = parts != field.split() and not _FAILED_FORMULA.fullmatch(field)
    return has_bars or (len(parts) > 1 and not any(map(is_word, parts)))


def without_comment(line: str) -> str | None:
    """None if the whole line is a comment. A spreadsheet's #N/A is a cell, and so is a forum's #579."""
    comment = _COMMENT.search(line)
    if not comment or _FAILED_FORMULA.match(line, comment.start(1)):
        return line
    return line[: comment.start()] or None


def normalised(text: str) -> str:
    """With plain digits, spaces and dashes for those of word processors."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def is_rule(line: str) -> bool:
    """Whether the line is a ruling. A row of nine dashes passes too, and is told apart by its neighbours."""
    return bool(_RULE.fullmatch(line) and _STROKE.search(line))


def is_row_of_blanks(ruling: Row, neighbour: Row) -> bool:
    """Whether a ruling is as long as a row next to it, and made of that row's blanks."""
    return len(ruling.packed) == len(neighbour.packed) and set(ruling.packed) <= set(neighbour.packed) & set(BLANKS)


@functools.lru_cache(maxsize=1024)
def is_word(cell: str) -> bool:
    """Whether the cell is text. A run of Sudoku symbols is not, unless it is letters alone."""
    if _DATE_OR_NOTE.fullmatch(cell):
        return True
    if (
        not cell.strip(BLANKS)
        or not _WORD.search(cell)
        or _FAILED_FORMULA.fullmatch(cell)
        or _ROW_LABEL.fullmatch(cell)
    ):
        return False
    return (
        cell.isalpha()
        or (cell[:2].istitle() and cell[1].islower())
        or not (_SYMBOLS.fullmatch(cell) or set(cell) <= NUMBER_OF.keys())
    )


def is_label(cell: str) -> bool:
    return bool(cell.strip(BLANKS)) and not _NUMBER.fullmatch(cell) and not _SCIENTIFIC.fullmatch(cell)


def is_heading(cells: list[str]) -> bool:
    """Whether the cells are a title or a row of column labels, and not a row of a grid."""
    filled = [cell for cell in cells if cell]
    if not "".join(filled).strip("0123456789."):
        return any(map(is_word, filled))  # a date
    words = sum(map(is_word, filled))
    letters = [cell.upper().lstrip("*") for cell in filled if not is_word(cell) and cell != "*"]
    if letters and letters == list(map(column_letters, range(len(letters)))) and filled.count("*") <= 1:
        return len(letters) > 1 or len(cells) <= 3
    if len(filled) == len(cells) and _SIZE_IN_TITLE.fullmatch(" ".join(cells)) and is_word(cells[0]):
        return True
    return words > 0 and (2 * words >= len(filled) or (words > 1 and is_word(filled[0].lstrip("*"))))
