"""A whole Sudoku on one line: its cells, its Sukaku candidates, or a link to sudokuwiki.org."""

import re

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted, row_and_column
from gridwright.families.family import Record
from gridwright.formats.read.pencil_marks import as_rows, game_record
from gridwright.sudoku.symbols import BLANKS, MAX_SIZE, NUMBER_OF, grid_from, size_with

CELLS, NUMBERS = 81, 9
DIGITS = "123456789"
SMALLEST = 16  # cells, which is also the length of a row of a 16×16 grid

_FIELD = re.compile(r"""[^\s,;:#"']+""")
_LINK = re.compile(r"[?&]bd=([^&\s\"']*)")
_ENTRY_SIGN = re.compile(r"(\+?)(.)")


def record(line: str) -> Record | None:
    """The puzzle on the line, among any other fields or comments. None if there is nothing like one."""
    if (link := _LINK.search(line)) and not (link.start() > CELLS and _mostly_symbols(line[:CELLS])):
        return _from_link(link[1])
    fields = _FIELD.findall(line.partition("#")[0])
    lengths = list(map(len, fields))
    if lengths == [1] * CELLS or (lengths == [NUMBERS] * NUMBERS and any(blank in line for blank in BLANKS)):
        return _from_cells("".join(fields))
    runs = [field.replace("|", "").replace("/", "") for field in fields if len(field) > MAX_SIZE]
    runs = [run for run in runs if len(run) > MAX_SIZE and _mostly_symbols(run)]
    if runs:
        grids = sorted((run for run in runs if len(run) == CELLS), key=_is_full)
        puzzle, solutions = grids[0] if grids else max(runs, key=len), list(filter(_is_full, grids[1:]))
        return _from_cells(puzzle) | ({"solution": grid_from(solutions[0]).tolist()} if solutions else {})
    if len(fields) > 1 and len(fields[0]) == SMALLEST and is_small(fields[0]):
        return _from_cells(fields[0])
    return None


def _is_full(symbols: str) -> bool:
    return set(symbols) == set(DIGITS)


def is_small(symbols: str) -> bool:
    """Whether a 4×4 Sudoku could be written with these characters."""
    return all(NUMBER_OF.get(symbol, SMALLEST) <= 4 for symbol in symbols)


def _mostly_symbols(run: str) -> bool:
    plain = sum(symbol.isdigit() or symbol in BLANKS for symbol in run)
    return 4 * plain >= 3 * len(run) or (size_with(len(run)) is not None and NUMBER_OF.keys() >= set(run))


def _from_cells(text: str) -> Record:
    if len(text) == CELLS * NUMBERS:
        return _from_sukaku(text)
    if "+" not in text:
        return {"kind": "sudoku", "givens": text}
    cells = _ENTRY_SIGN.findall(text)  # HoDoKu puts + before an entry
    givens, entries = ("".join(cell if sign == wanted else "." for sign, cell in cells) for wanted in ("", "+"))
    return {"kind": "sudoku", "givens": givens, "entries": grid_from(entries).tolist()}


def _from_sukaku(text: str) -> Record:
    marks = []
    for cell in range(CELLS):
        symbols, name = text[cell * NUMBERS :][:NUMBERS], row_and_column(divmod(cell, NUMBERS))
        marks.append([number for number, symbol in enumerate(symbols, 1) if symbol == str(number)])
        if not marks[-1] or len(marks[-1]) + sum(symbol in BLANKS for symbol in symbols) < NUMBERS:
            raise InvalidInput(f"{name} is {quoted(symbols)}, but needs a candidate at least, each in its own place")
    return {"kind": "sudoku", "candidates": as_rows(marks)}


def _from_link(code: str) -> Record:
    """After S9B each cell is two digits in base 36: a given, an entry plus 9, or a mask of candidates plus 18."""
    if not code.startswith("S9B"):
        return {"kind": "sudoku", "givens": code}
    if not re.fullmatch(f"S9B[0-9a-zA-Z]{{{2 * CELLS}}}", code):
        raise InvalidInput(
            f"the link needs {2 * CELLS} letters and digits after S9B, and has {len(code) - 3} characters"
        )
    values = [int(code[start : start + 2], 36) for start in range(3, len(code), 2)]
    masks = [max(value - 2 * NUMBERS, 0) for value in values]
    return game_record(
        [value if value <= NUMBERS else 0 for value in values],
        [value - NUMBERS if NUMBERS < value <= 2 * NUMBERS else 0 for value in values],
        [[bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1] for mask in masks],
    )
