"""One line of text: its comment, its cells, and whether it is a row, a ruling or prose."""

import csv
import functools
import re
import unicodedata
from itertools import groupby

from gridwright.families.text.cells import BLANKS, FAILED_FORMULA, Row, is_written_blank, number_in
from gridwright.families.text.symbols import NUMBER_OF

BARS = "|¦!│┃║"
DELIMITERS = "\t;,"
COMMENT_STARTS = ("# ", "%", "//")  # of lines that are surely comments
MAX_FIELD = 1 << 21  # characters; room for the largest magic square, or a long link
LONGEST_CLUE = 6  # characters
SHORTEST_RUN = 3  # of cells side by side, that words around them do not make into prose

csv.field_size_limit(max(csv.field_size_limit(), MAX_FIELD))

BAR = re.compile(f"[{BARS}]")
_SEPARATOR = re.compile(f"[\\s{BARS}{DELIMITERS}]+")
_RULING = re.compile(r"[\s\-=+*.:'|!_~\u2500-\u257f]*")
_STROKE = re.compile(r"--|==|~~|__|\*\*|-\s*\+|\+\s*-|[\u2500\u2501\u2550]")
# 23.4.1956 is also a row of a Sudoku, and is taken for one.
_DATE_OR_NOTE = re.compile(r"\d{4}-\d\d-\d\d.*|(?![1-9.]{9}$)\d\d?[./]\d\d?[./](19|20)\d\d|\d+/\d{4}|\(.*|.*\)")
_CELL_NAME = re.compile(r"\br\d+c\d", re.IGNORECASE)
_SIZE_IN_TITLE = re.compile(r"\S+ \d+ [x×] \d+")
_NUMBERED_LABEL = re.compile(r"(row|col|column) ?\d+:?", re.IGNORECASE)
_SPELT_LABEL = re.compile(r"^\s*row (\d+):?(?=\s)|\[(\d+),\]|\[,(\d+)\]", re.IGNORECASE)  # the last two are R's
_BRACKETED = re.compile(r"\s*[\[({]+([^\[\](){}]*[, ][^\[\](){}]*)[\])}]+[,;]?\s*")
_COMMENT = re.compile(r"""(?:^\s*+["']?|\s(?!#[0-9]))(#|%|//|```)""")
# A line starts with # as a puzzle's id, as a forum's mark on a cell, or as one of 81 cells.
_HASH_BEFORE_DATA = re.compile(r"\s*#(\d{1,9}[\s,;:]+\S{36}|\d+(\s+\S*\d\S*|\s+\|){8}|[#\d]{80}\s*$)")
_SPLIT_CELL = re.compile(r"[0-9-]{0,2} *\\+ *[0-9-]{0,2}|(?=.*[0-9])[0-9-]{0,2}/[0-9-]{0,2}")  # 17 \ 24
_PLAIN_PUNCTUATION = str.maketrans("–—−∧˄⋀∨˅⋁", "---^^^vvv", "\u200b\ufeff")
_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f■█▓▒░⬛]")
_SYMBOLS = re.compile(f"[0-9A-P{re.escape(BLANKS)}]+|(?:[^\\W\\d_a-z]*+[._]){{2,}}[^\\W\\d_a-z]*")


def row_of(place: str, line: str) -> Row:
    delimiter = delimiter_of(line)
    return Row(place, split(line), "" if delimiter else line, fields=tuple(line.split(delimiter or "\n")))


def split(line: str) -> list[str]:
    """The line's cells. Between delimiters or bars a cell may be empty; otherwise white space parts them."""
    line = _SPELT_LABEL.sub(lambda label: f"r{''.join(label.groups(''))}", line)
    if bracketed := _BRACKETED.fullmatch(line):
        line = bracketed[1].replace("'", '"')
    delimiter = delimiter_of(line)
    if delimiter or '"' in line:
        fields = delimited_fields(line, delimiter or " " * ('" ' in line) or ",")
    else:
        fields = [field for field in BAR.split(line.strip()) if field]
    fields = [field.strip() for field in fields]
    if len(fields) == 1 or any(_holds_several_cells(field) for field in fields if len(field) > 1):
        return [cell for field in fields for cell in _SEPARATOR.split(field) if cell]
    return fields


def delimiter_of(line: str) -> str | None:
    unquoted = re.sub('"[^"]*"', "", line) if '"' in line else line
    return next((delimiter for delimiter in DELIMITERS if delimiter in unquoted), None)


def delimited_fields(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a field is longer than any cell, or has a line break without quotes
        return [line]


def _holds_several_cells(field: str) -> bool:
    parts = BAR.sub(" ", field).split()
    has_bars = parts != field.split() and not FAILED_FORMULA.fullmatch(field)
    return has_bars or (len(parts) > 1 and not any(map(is_word, parts)) and not _SPLIT_CELL.fullmatch(field))


def apart_from_comment(line: str) -> tuple[str, str]:
    """The text and the comment. A spreadsheet's #N/A is a cell, and so are a forum's #579 and # among other cells."""
    comment = _COMMENT.search(line)
    if comment and _HASH_BEFORE_DATA.match(line):
        comment = _COMMENT.search(line, comment.end())
    if not comment or FAILED_FORMULA.match(line, comment.start(1)):
        return line, ""
    cells = _SEPARATOR.split(line.strip().replace('"', ""))
    has_many = cells.count("#") + cells.count("##") > 1 and re.search("[0-9.]", line)
    could_be_row = max(map(len, cells)) <= LONGEST_CLUE and (len(cells) > 2 or delimiter_of(line))
    is_among_cells = has_many or (could_be_row and any(map(_SPLIT_CELL.fullmatch, cells)))
    if is_among_cells and not any(map(is_word, cells)):
        return line, ""
    words = line[comment.end() :].rstrip(f"{DELIMITERS} ")  # a sheet's empty cells may follow
    if '"' in comment[0] and words.endswith('"'):  # it is a quoted cell
        words = words[:-1].replace('""', '"')
    return line[: comment.start()], words.replace("\xa0", " ").strip()


def normalised(text: str) -> str:
    """With plain digits, spaces, dashes and signs for those of word processors."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def is_ruling(line: str) -> bool:
    """A row of nine dashes passes too, and is told apart by its neighbours."""
    return bool(_RULING.fullmatch(line) and _STROKE.search(line))


def is_row_of_blanks(doubtful: Row, neighbour: Row) -> bool:
    """Whether a ruling or a line of spaces is as long as a row next to it, and made of that row's blanks."""
    if not doubtful.packed:
        has_spaces_for_blanks = "  " in neighbour.line and not any(map(is_written_blank, neighbour.cells[1:]))
        return len(doubtful.line) == len(neighbour.line) and has_spaces_for_blanks
    blanks = set(neighbour.packed) & set(BLANKS)
    return len(doubtful.packed) == len(neighbour.packed) and set(doubtful.packed) <= blanks


@functools.lru_cache(maxsize=1024)
def is_word(cell: str) -> bool:
    """Whether the cell is text. A run of Sudoku symbols is not, unless it could be a word."""
    if _DATE_OR_NOTE.fullmatch(cell) or _CELL_NAME.search(cell):
        return True
    if not _WORD.search(cell) or number_in(cell) is not None:
        return False
    if FAILED_FORMULA.fullmatch(cell) or _NUMBERED_LABEL.fullmatch(cell):
        return False
    if cell.isalpha():
        return len(cell) < 9 or max(ord(letter) - ord("A") for letter in cell.upper()) >= len(set(cell))
    is_capitalised = cell[:2].istitle() and cell[1].islower() and "xx" not in cell
    return is_capitalised or not (_SYMBOLS.fullmatch(cell) or set(cell) <= NUMBER_OF.keys())


def looks_like_data(cells: list[str]) -> bool:
    """Whether several cells stand side by side, or one word stands again and again for a blank."""
    filled = [cell for cell in cells if cell]
    words = list(filter(is_word, filled))
    if any(len(word) == 81 and 5 * sum(map(str.isdigit, word)) > len(word) and "/" not in word for word in words):
        return True  # a line of cells, in some unknown spelling
    if len(words) >= SHORTEST_RUN and len(set(words)) == 1:
        return True
    if len(words) == 1 and "" in cells and _is_spoilt_row(cells, words[0]):
        return True
    runs = [len(list(run)) for is_cell, run in groupby(filled, lambda cell: number_in(cell) is not None) if is_cell]
    return max(runs, default=0) >= max(SHORTEST_RUN, len(words)) and not _SIZE_IN_TITLE.fullmatch(" ".join(cells))


def _is_spoilt_row(cells: list[str], word: str) -> bool:
    """A title's number stands next to it, but a sparse row has empty fields between its cells."""
    return any(cell.isdigit() and abs(index - cells.index(word)) > 1 for index, cell in enumerate(cells))


def is_prose(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    words = sum(map(is_word, filled))
    if not words or looks_like_data(cells):
        return False
    return words > 1 or 2 * words >= len(filled) or bool(_SIZE_IN_TITLE.fullmatch(" ".join(cells)))
