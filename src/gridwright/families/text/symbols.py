"""Square grids written with one character a cell: 1 to 9, then A for 10, B for 11 and so on."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import counted, quoted, row_and_column
from gridwright.families.text.cells import BLANK_WORDS, BLANKS, FAILED_FORMULA, number_in

MIN_SIZE, MAX_SIZE = 4, 25
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"

NUMBER_OF = {
    **{symbol: number for number, symbol in enumerate(SYMBOLS)},
    **{symbol: number for number, symbol in enumerate(SYMBOLS.lower())},
    **dict.fromkeys(BLANKS, 0),
}
_NO_NUMBER = 0xFF
_NUMBER_OF_BYTE = bytes(NUMBER_OF.get(chr(byte), _NO_NUMBER) for byte in range(256))
_SYMBOL_OF_BYTE = SYMBOLS.encode().ljust(256, b"\n")


def size_with(cells: int, smallest: int = MIN_SIZE) -> int | None:
    """The size of a grid with that many cells, if there is one."""
    size = math.isqrt(cells)
    return size if size * size == cells and smallest <= size <= MAX_SIZE else None


def number_of(cell: str) -> int | None:
    return NUMBER_OF.get(cell, number_in(cell))


def other_alphabet(cells: Sequence[str], size: int) -> dict[str, int]:
    """What each cell means if the grid is plainly not written as usual: in letters, from 0, or with an odd blank."""
    counts = Counter(cells)
    meanings = {cell: number_of(cell) for cell in counts}
    strange = [
        cell for cell, number in meanings.items() if number is None or cell == "#" or (number > size and cell.isalpha())
    ]
    if len(strange) == 1 and counts[strange[0]] > size and not FAILED_FORMULA.fullmatch(strange[0]):
        return {strange[0]: 0}
    if strange:
        return _in_letters(counts, size)
    if _counts_from_zero(counts, size):
        return {cell: number + 1 for cell, number in meanings.items() if number or cell == "0"}  # type: ignore[operator]
    return {}


def _in_letters(counts: Counter[str], size: int) -> dict[str, int]:
    """A for 1 and so on, or just as many other letters as there are numbers, in their order."""
    symbols = [cell for cell in counts if number_in(cell) != 0 or (cell in ("x", "X") and counts[cell] <= size)]
    letters = sorted({cell.upper() for cell in symbols})
    alphabet = letters if len(letters) == size else list(ascii_uppercase[:size])
    if len(letters) < 2 or not all(len(letter) == 1 and letter.isalpha() and letter in alphabet for letter in letters):
        return {}
    return {cell: alphabet.index(cell.upper()) + 1 for cell in symbols}


def _counts_from_zero(counts: Counter[str], size: int) -> bool:
    """Whether 0 is a number, as in 0 to F: something else is the blank, and the highest number is missing."""
    if not 0 < counts["0"] <= size or any((number_of(cell) or 0) >= size for cell in counts):
        return False
    blanks = {cell.strip().upper() for cell in counts if number_in(cell) == 0} - {"0"}
    if size <= 9:
        return not BLANK_WORDS.isdisjoint(blanks)  # small grids do mix 0 with dots
    if blanks == {""}:  # and one 0 may only mark where a sheet's grid ends
        return counts["0"] > 2 or any(map(str.isalpha, counts))
    return bool(blanks) or counts["0"] == size


def grid_from(text: str, smallest: int = MIN_SIZE) -> Grid:
    """The grid that the characters spell, row after row. White space and slashes are ignored."""
    symbols = "".join(text.replace("/", " ").split())
    size = size_with(len(symbols), smallest)
    if size is None:
        needed = "a Sudoku has 81, or another square" if smallest == MIN_SIZE else "a grid has a square number"
        raise InvalidInput(f"this has {counted(len(symbols), 'cell')}, but {needed} from {smallest**2} to 625")
    if symbols.isascii() and (size <= 9 or "0" not in symbols):
        numbers = symbols.encode().translate(_NUMBER_OF_BYTE)
        if max(numbers) <= size:
            return np.frombuffer(numbers, np.uint8).astype(np.int64).reshape(size, size)
    meanings = NUMBER_OF | other_alphabet(symbols, size)
    try:
        return np.array([meanings[symbol] for symbol in symbols], np.int64).reshape(size, size)
    except KeyError as error:
        cell = row_and_column(divmod(symbols.index(error.args[0]), size))
        raise InvalidInput(f"{cell} is {quoted(error.args[0])}, which is neither a number nor a blank") from None


def marks_text(numbers: Iterable[int]) -> str:
    return "".join([SYMBOLS[number] for number in numbers])


def classic_grids(texts: list[Any]) -> NDArray[np.uint8]:
    """The 9×9 grid that each text spells, up to the first that is anything but 81 digits and blanks."""
    whole = takewhile(lambda text: isinstance(text, str) and len(text) == 81 and text.isascii(), texts)
    grids = np.frombuffer(bytearray("".join(whole), "ascii").translate(_NUMBER_OF_BYTE), np.uint8).reshape(-1, 9, 9)
    return grids if grids.max(initial=0) <= 9 else grids[: (grids > 9).argmax() // 81]


def text_of(grid: Grid) -> str:
    return grid.astype(np.uint8).tobytes().translate(_SYMBOL_OF_BYTE).decode()


def text_lines(grids: NDArray[np.uint8]) -> bytes:
    """The text of each grid, on a line of its own."""
    cells = grids.astype(np.uint8, copy=False).reshape(-1, math.prod(grids.shape[1:]))
    return np.pad(cells, ((0, 0), (0, 1)), constant_values=len(SYMBOLS)).tobytes().translate(_SYMBOL_OF_BYTE)
