"""Telling the rows of a grid from the prose around them."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits

from gridwright.core.replies.markup import plain_lines_backward

Row = list[bytes]  # its cells as they were written, with any label and sum

BLANKS = b".-_*x#"
GAP: Row = []  # an empty line or a ruling, which may lie inside a grid
PROSE: Row = [b":"]  # which may not

_DASH, _TAB = b"-\t"  # as numbers, for which `in` is far quicker
_DIGITS = digits.encode()
_CHARACTERS = [bytes([byte]) for byte in range(256)]
_RULING = re.compile(rb"[\s:]*+-[\s:v-]*+|[\s.*]*+--[\s.*-]*+|[\sv]*+")  # v is a Futoshiki's sign
_ROW_IN_OTHER_LANGUAGES = b"rivi|rad|zeile|reihe|rij|ligne|fila|riga|linha"
_ROW_LABEL = re.compile(
    rb"[\s*-]*+(?:(?:[a-z]++ row|row [a-z]|(?:line|%s) ?\d++|\d{1,2})\s*+:|[a-w](?!\S)(?:\s*+:)?)"
    % _ROW_IN_OTHER_LANGUAGES
)


class RowReader:
    """For grids of one width and size. With `letters`, that many of them stand for the numbers from 10 on."""

    def __init__(self, width: int, size: int, letters: int, is_packable: bool, has_blocks: bool) -> None:
        self._width, self._size, self._is_packable, self._has_blocks = width, size, is_packable, has_blocks
        self._symbols = _DIGITS + ascii_lowercase[:letters].encode()
        self._wordless = self._symbols + BLANKS + b" \t"
        self._word = re.compile(rb"(?<!\S)[%s]*+\S++" % re.escape(self._symbols + BLANKS))
        self._not_cells = bytes(set(range(256)) - set(self._symbols + b".#"))

    def rows_backward(self, text: str) -> Iterator[Row]:
        """From the last to the first. Besides a row of the grid, one may be a lone cell or the whole grid."""
        width, wordless = self._width, self._wordless
        for line in plain_lines_backward(text, self._has_blocks):
            if not line.strip(b" \t-"):
                yield GAP
            elif line.translate(None, wordless):
                if len(line.translate(None, self._not_cells)) >= width:
                    yield from self._among_words(line)
                else:
                    yield GAP if _RULING.fullmatch(line) else PROSE
            elif len(cells := line.split()) == width and len(cells[0]) < 3 and _DASH not in line:
                yield cells
            else:
                yield self._row_in(line)

    def _among_words(self, line: bytes) -> Iterator[Row]:
        """Words may follow any row, as a remark. Before one, they are its label, or else they start a grid."""
        label = _ROW_LABEL.match(line)
        first, *others = self._word.split(line[label.end() :] if label else line)
        for part in reversed(others):
            if len(part) >= self._width and len(row := self._row_in(part)) >= self._width:
                yield from (row, PROSE)
        yield row if len(row := self._row_in(first)) >= self._width else PROSE

    def _row_in(self, line: bytes) -> Row:
        """For a line without words."""
        width, cells = self._width, line.split()
        if _RULING.fullmatch(line):
            return GAP
        if self._is_packable and (row := self._unpacked(cells)):
            return row
        if width <= len(cells) <= 2 * width or len(cells) == self._size:
            return cells
        if len(fields := line.split(b"\t" if _TAB in line else b"-")) == width > 2:
            return [field.strip() or b"." for field in fields]
        if not line.strip(b" \t*_"):
            return GAP
        return cells if len(cells) == 1 else PROSE

    def _unpacked(self, words: Row) -> Row:
        """Cells of one character with nothing between them, perhaps after a label or before a full stop."""
        width, size, whole = self._width, self._size, b"".join(words)
        if width <= len(words) <= 2 * width and len(whole) < 2 * len(words):  # they stand apart already
            return []
        for spelling in (whole, whole.removesuffix(b"."), whole[len(words[0]) :]):
            if len(spelling) == size or (len(spelling) == width and len(words) < width):
                return list(map(_CHARACTERS.__getitem__, spelling))
        grids = [word for word in words if len(word) == size]  # as in `id,puzzle,solution`
        return list(map(_CHARACTERS.__getitem__, grids[-1])) if grids else []
