"""Sudoku written with one character a cell: 1 to 9, then A for 10, B for 11 and so on."""

import math
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import counted, quoted, row_and_column

MIN_SIZE, MAX_SIZE = 4, 25
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
BLANKS = ".0-_*xX?·•"

NUMBER_OF = {
    **{symbol: number for number, symbol in enumerate(SYMBOLS)},
    **{symbol: number for number, symbol in enumerate(SYMBOLS.lower())},
    **dict.fromkeys(BLANKS, 0),
}
_NO_NUMBER = 0xFF
_NUMBER_OF_BYTE = bytes(NUMBER_OF.get(chr(byte), _NO_NUMBER) for byte in range(256))
_SYMBOL_OF_BYTE = SYMBOLS.encode().ljust(256, b"\n")


def size_with(cells: int) -> int | None:
    """The size of a Sudoku with that many cells, if there is one."""
    size = math.isqrt(cells)
    return size if size * size == cells and MIN_SIZE <= size <= MAX_SIZE else None


def grid_from(text: str) -> Grid:
    """The grid that the characters spell, row after row. White space is ignored."""
    symbols = "".join(text.split())
    size = size_with(len(symbols))
    if size is None:
        raise InvalidInput(
            f"this has {counted(len(symbols), 'cell')}, but a Sudoku has 81, or another square from 16 to 625"
        )
    if symbols.isascii() and _NO_NUMBER not in (numbers := symbols.encode().translate(_NUMBER_OF_BYTE)):
        return np.frombuffer(numbers, np.uint8).astype(np.int64).reshape(size, size)
    try:
        return np.array([NUMBER_OF[symbol] for symbol in symbols], np.int64).reshape(size, size)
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
