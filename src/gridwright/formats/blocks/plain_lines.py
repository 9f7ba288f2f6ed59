"""Kernels for long files of 9×9 grids, one a line, where Python would take longer to read than the lanes to solve."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.families.text.cells import BLANKS
from gridwright.formats.blocks.block import Block, bare_block
from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import inline, kernel
from gridwright.kernels.structs import Bytes
from gridwright.kernels.vectors import CHUNK_BYTES, lanes_at_most, lanes_equal, load_bytes, select, splat_bytes, store

CELLS = 81
CHUNK_STARTS = (0, CHUNK_BYTES, CELLS - CHUNK_BYTES)
OVERLAP = len(CHUNK_STARTS) * CHUNK_BYTES - CELLS  # of the last chunk with the one before
WHOLE_CHUNK = (1 << CHUNK_BYTES) - 1
ZERO, ONE, DOT, NEWLINE, RETURN, HASH, FIRST_CAPITAL, LAST_CAPITAL = b"01.\n\r#AZ"
OTHER_BLANKS = tuple(BLANKS.encode("ascii", "ignore"))
LONGEST_RUN = 25  # of digits and blanks after a puzzle or in a comment; more could be another puzzle
SIGNS_OF_RULES = tuple(b"{?")  # in a comment that states them, or in a link
AFTER_CELLS = tuple(b"\n\r\t ,;#")

# Once glibc has freed a large allocation, it keeps smaller ones for reuse. Otherwise it may hand each piece's arrays
# back to the system and fault them in again, which costs as much as reading them.
np.empty(8 << 20, np.uint8)


def read_lines(kind: str, data: bytes, first_line: int) -> tuple[Block, int, int]:
    """The plain lines at the start of the data, where the first other line starts, and how many lines that was."""
    grids, places = np.empty((len(data) // CELLS, 9, 9), np.uint8), np.empty(len(data) // CELLS, np.int64)
    count, end, lines, most_givens = _read(np.frombuffer(data, np.uint8), grids.reshape(-1), places)
    block = bare_block(kind, grids[:count], first_line + places[:count])
    return replace(block, fewest_blanks=CELLS - most_givens), end, lines


@inline
def _read_cells(data: Bytes, start: int, cells: Bytes, target: int) -> int:
    """How many are given, or 0 unless the 81 bytes are digits and blanks. Dashes alone would be a ruling."""
    understood, givens = WHOLE_CHUNK, 0
    for offset in CHUNK_STARTS:
        chunk = load_bytes(data, start + offset)
        digits = lanes_at_most(chunk - ZERO, 9)
        known = digits | lanes_equal(chunk, DOT)
        if known != WHOLE_CHUNK:
            for blank in OTHER_BLANKS:
                known |= lanes_equal(chunk, blank)
        store(cells, target + offset, select(digits, chunk - ZERO, splat_bytes(0)))
        understood &= known
        givens += popcount(lanes_at_most(chunk - ONE, 8) >> (OVERLAP if offset == CHUNK_STARTS[-1] else 0))
    return givens if understood == WHOLE_CHUNK else 0


@inline
def _next_line(data: Bytes, position: int) -> int:
    while position < len(data) and data[np.uint64(position)] != NEWLINE and data[np.uint64(position)] != RETURN:
        position += 1
    both = position + 1 < len(data) and data[position] == RETURN and data[position + 1] == NEWLINE
    return position + 1 + both


@inline
def _is_only_a_note(data: Bytes, start: int, end: int) -> bool:
    run = 0
    for position in range(start, end):
        byte = data[np.uint64(position)]
        run = run + 1 if ZERO <= byte <= ZERO + 9 or byte in OTHER_BLANKS or byte == HASH else 0
        if run > LONGEST_RUN or byte in SIGNS_OF_RULES:
            return False
    return end - start <= CELLS


@inline
def _is_comment(data: Bytes, position: int) -> bool:
    """A spreadsheet's #N/A or #REF! is none, but stands for a puzzle. Nor is an id such as #5."""
    following = data[position + 1]
    return bool(
        data[position] == HASH and not FIRST_CAPITAL <= following <= LAST_CAPITAL and not ZERO <= following <= ZERO + 9
    )


@kernel
def _read(data: Bytes, cells: Bytes, places: NDArray[np.int64]) -> tuple[int, int, int, int]:
    count = position = lines = most_givens = 0
    while position + CELLS < len(data):
        givens = _read_cells(data, position, cells, count * CELLS) if data[position + CELLS] in AFTER_CELLS else 0
        is_puzzle = givens > 0
        if not (is_puzzle or data[position] in (NEWLINE, RETURN) or _is_comment(data, position)):
            break
        note = position + CELLS * is_puzzle
        following = _next_line(data, note)
        if following - note > 2 and not _is_only_a_note(data, note, min(following, len(data))):
            break
        places[count], most_givens = lines, max(most_givens, givens)
        position, count, lines = following, count + is_puzzle, lines + 1
    return count, position, lines, most_givens


def write_lines(solutions: Bytes, counts: NDArray[Any], endings: list[str]) -> memoryview:
    """For each puzzle its solution if it has one, and then the ending that its count picks."""
    table = np.frombuffer("".join(ending.ljust(CHUNK_BYTES) for ending in endings).encode(), np.uint8)
    text = np.empty(len(counts) * (CELLS + max(map(len, endings))) + CHUNK_BYTES, np.uint8)
    return text.data[: _write(solutions.reshape(-1), counts, table, np.array(list(map(len, endings))), text)]


@kernel
def _write(cells: Bytes, counts: NDArray[Any], endings: Bytes, lengths: NDArray[np.int64], text: Bytes) -> int:
    end = 0
    for index in range(len(counts)):
        if cells[index * CELLS]:
            for offset in CHUNK_STARTS:
                store(text, end + offset, load_bytes(cells, index * CELLS + offset) + ZERO)
            end += CELLS
        store(text, end, load_bytes(endings, counts[index] * CHUNK_BYTES))
        end += lengths[counts[index]]
    return end
