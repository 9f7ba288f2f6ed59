"""Many texts that differ only in their numbers. A stencil is such a text with 0 for each number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.jit import inline, kernel
from gridwright.kernels.structs import Bytes

Numbers = NDArray[np.uint16]

ZERO, SPACE = b"0 "
MOST_DIGITS = 4


def blank_rows(height: int, width: int, with_sums: bool = False) -> list[list[int]]:
    """A grid or a Survo table, for a writer to make its stencil of."""
    return [[0] * (width + 1)] * height + [[0] * width] if with_sums else [[0] * width] * height


def numbers_in(texts: list[Any], stencil: str) -> Numbers:
    """A row for each text, up to the first that does not fit. The texts are valid JSON, whose spaces mean nothing."""
    return _rows_in(b"\0".join(texts), len(texts), stencil.replace(" ", ""))


def spaced_numbers_in(texts: list[str], stencil: str) -> Numbers:
    """The same for texts without commas that must have just the stencil's spaces."""
    return _rows_in("\0".join(texts).encode().replace(b" ", b","), len(texts), stencil.replace(" ", ","))


def _rows_in(text: bytes, count: int, stencil: str) -> Numbers:
    numbers = np.empty((count, stencil.count("0")), np.uint16)
    return numbers[: _read(_as_array(text), _as_array(stencil.encode()), numbers)]


def filled(stencil: str, numbers: NDArray[Any]) -> list[str]:
    """A text for each row or grid of numbers, which have up to MOST_DIGITS digits."""
    rows = numbers.astype(np.uint16, order="C").reshape(len(numbers), stencil.count("0"))
    text = np.empty(len(rows) * (len(stencil) + 1) + rows.size * MOST_DIGITS, np.uint8)
    return str(text.data[: _write(rows, _as_array(stencil.encode("ascii")), text)], "ascii").split("\0")[:-1]


def _as_array(text: bytes) -> Bytes:
    return np.frombuffer(text + b"\0", np.uint8)


@inline
def _digit_at(text: Bytes, position: int) -> int:
    """More than 9 for any other character."""
    return (np.int64(text[np.uint64(position)]) - ZERO) & 0xFF  # type: ignore[return-value]


@kernel
def _read(text: Bytes, stencil: Bytes, numbers: Numbers) -> int:
    position = 0
    for row in range(len(numbers)):
        column = 0
        for expected in stencil:
            while text[np.uint64(position)] == SPACE:
                position += 1
            if expected != ZERO:
                if text[np.uint64(position)] != expected:
                    return row
                position += 1
                continue
            start, number = position, 0
            while _digit_at(text, position) <= 9 and position - start < MOST_DIGITS:
                position, number = position + 1, 10 * number + _digit_at(text, position)
            if position == start:
                return row
            numbers[row, np.uint64(column)], column = number, column + 1
    return len(numbers)


@inline
def _write_number(number: int, text: Bytes, position: int) -> int:
    end = position + 1 + (number > 9) + (number > 99) + (number > 999)
    for place in range(end - 1, position - 1, -1):
        text[np.uint64(place)], number = ZERO + number % 10, number // 10
    return end


@kernel
def _write(numbers: Numbers, stencil: Bytes, text: Bytes) -> int:
    position = 0
    for row in numbers:
        column = 0
        for character in stencil:
            number = row[np.uint64(column)] if character == ZERO else 0
            column += character == ZERO
            if number > 9:
                position = _write_number(number, text, position)
            else:
                text[np.uint64(position)] = character + number
                position += 1
    return position
