"""Other programs' codes for a 9×9 game. Each reader takes one field, and gives None if it is not its code."""

import re
from collections.abc import Callable

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text.cells import BLANKS
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.symbols import grid_from
from gridwright.sudoku.text.marks import game_record

CELLS, SIZE = 81, 9

MOVE = re.compile(r"([IE])([0-7][0-9]|80)0{0,2}([0-9])")  # Simple Sudoku inserts or excludes a number in a cell
_LIBRARY_LINE = re.compile(r":\d{4}[^:]*:[^:]*:([^:]{81,162}):([1-9 ]*):.*")
_OPENSUDOKU = re.compile(r"version: \d\s+((?:[-\d,]+\|)+)\s*")
_SIGNED_CELL = re.compile(r"(\+?)(.)")


def _numbers_in(mask: int) -> list[int]:
    return [bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1]


def _pairs(code: str, base: int) -> list[int]:
    return [int(code[start : start + 2], base) for start in range(0, len(code), 2)]


def _with_entries(field: str) -> Record | None:
    """HoDoKu puts + before an entry."""
    if "+" not in field or not re.fullmatch(rf"(?:\+?[\w{re.escape(BLANKS)}]){{36,}}", field):
        return None
    cells = _SIGNED_CELL.findall(field)
    givens, entries = ("".join(cell if sign == wanted else "." for sign, cell in cells) for wanted in ("", "+"))
    return {"givens": givens, "entries": grid_from(entries).tolist()}


def _sukaku(field: str) -> Record | None:
    """Nine characters for each cell."""
    if len(field) != CELLS * SIZE:
        return None
    marks = []
    for cell in range(CELLS):
        symbols, name = field[cell * SIZE :][:SIZE], row_and_column(divmod(cell, SIZE))
        marks.append([number for number, symbol in enumerate(symbols, 1) if symbol == str(number)])
        if not marks[-1] or len(marks[-1]) + sum(symbol in BLANKS for symbol in symbols) < SIZE:
            raise InvalidInput(f"{name} is {quoted(symbols)}, but needs a candidate at least, each in its own place")
    return {"candidates": in_rows(marks)}


def _sudokuwiki_s9b(field: str) -> Record | None:
    """After S9B each cell is two digits in base 36: a given, an entry plus 9, or a mask of candidates plus 18."""
    if not re.match("[A-Z]9B[0-9a-z]{20}", field):
        return None
    if field[0] != "S":
        raise InvalidInput(f"{field[:3]} is sudokuwiki's code for a variant, whose rules cannot be read")
    if not re.fullmatch(f"S9B[0-9a-zA-Z]{{{2 * CELLS}}}", field):
        raise InvalidInput(f"the code needs {2 * CELLS} letters and digits after S9B, and has {len(field) - 3}")
    values = _pairs(field[3:], 36)
    return game_record(
        [value if value <= SIZE else 0 for value in values],
        [value - SIZE if SIZE < value <= 2 * SIZE else 0 for value in values],
        [_numbers_in(max(value - 2 * SIZE, 0)) for value in values],
    )


def _sudokuwiki_packed(field: str) -> Record | None:
    """Each cell is two digits in base 32: a mask of its candidates, doubled, plus 1 for a given."""
    if not re.fullmatch(f"[0-9a-v]{{{2 * CELLS}}}", field) or field.isdigit():
        return None
    cells = [(value & 1, _numbers_in(value >> 1)) for value in _pairs(field, 32)]
    if any(is_given and len(marks) != 1 for is_given, marks in cells):
        raise InvalidInput("this is as long as sudokuwiki's code, but one of its givens is not a single number")
    return game_record(
        [marks[0] if is_given else 0 for is_given, marks in cells],
        [marks[0] if len(marks) == 1 and not is_given else 0 for is_given, marks in cells],
        [marks if len(marks) > 1 else [] for _, marks in cells],
    )


def _hodoku_library(line: str) -> Record | None:
    """A technique, a position, and the candidates already deleted from it, each as its number, row and column."""
    if not (match := _LIBRARY_LINE.fullmatch(line)):
        return None
    record: Record | None = _with_entries(match[1]) or {"givens": match[1]}
    for deleted in match[2].split():
        if len(deleted) != 3:
            raise InvalidInput(f"the deleted candidate {quoted(deleted)} must be a number, a row and a column")
        number, row, column = map(int, deleted)
        record = record and after_move(record, "E", (row - 1) * SIZE + column - 1, number)
    if record is None:
        raise InvalidInput("candidates can be deleted only from a 9×9 grid")
    return record


def _opensudoku(line: str) -> Record | None:
    """Each cell is its number, one or two notes, and whether it may be edited. A note is a list or a mask."""
    if not (match := _OPENSUDOKU.fullmatch(line)):
        return None
    fields = match[1].split("|")[:-1]
    each = len(fields) // CELLS
    cells = [fields[start : start + each] for start in range(0, each * CELLS, each or 1)]
    if each not in (3, 4) or len(fields) % CELLS or not all(re.fullmatch("[0-9]", cell[0]) for cell in cells):
        raise InvalidInput("this OpenSudoku game does not have 81 whole cells")

    def marks(notes: list[str]) -> list[int]:
        masks = [_numbers_in(int(note)) for note in notes if re.fullmatch("[0-9]{1,3}", note)]
        lists = [map(int, re.findall("[1-9]", note)) for note in notes if "," in note]
        return sorted({number for numbers in masks + lists for number in numbers})

    return game_record(
        [int(number) if editable == "0" else 0 for number, *_, editable in cells],
        [int(number) if editable != "0" else 0 for number, *_, editable in cells],
        [marks(notes) if number == "0" else [] for number, *notes, _ in cells],
    )


def after_move(record: Record, action: str, cell: int, number: int) -> Record | None:
    """The game once a number is inserted (I) or excluded (E). None unless it is a 9×9 with givens."""
    givens = record.get("givens", ())
    givens = grid_from(givens) if isinstance(givens, str) else np.array(givens)
    if givens.shape != (SIZE, SIZE):
        return None
    entries, (row, column) = np.array(record.get("entries", 0 * givens)), divmod(cell, SIZE)
    if action == "I":
        entries[row, column] = number
    record = record | ({"entries": entries.tolist()} if entries.any() else {})
    if action == "I" and "candidates" not in record:
        return record
    filled, marks = givens + entries, record.get("candidates") or [[range(1, SIZE + 1)] * SIZE] * SIZE

    def left(down: int, across: int) -> list[int]:
        box = filled[down - down % 3 :][:3, across - across % 3 :][:, :3]
        gone = {*filled[down], *filled[:, across], *box.flat, number if (down, across) == (row, column) else 0}
        return [] if filled[down, across] else [mark for mark in marks[down][across] if mark not in gone]

    return record | {"candidates": in_rows([left(*position) for position in np.ndindex(SIZE, SIZE)])}


Reader = Callable[[str], Record | None]
FIELD_CODES: tuple[Reader, ...] = (_sudokuwiki_s9b, _sudokuwiki_packed, _with_entries, _sukaku)
LINE_CODES: tuple[Reader, ...] = (_hodoku_library, _opensudoku)
