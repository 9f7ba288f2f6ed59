"""The grids in a reply, and which of them is its answer. Only their place decides, never whether they are right."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import chain, pairwise
from operator import gt, iadd
from string import ascii_lowercase

from gridwright.core.replies.rows import BLANKS, GAP, PROSE, Row, RowReader
from gridwright.core.rules import Rules

Cells = Sequence[int]  # a grid, row after row, with 0 for an empty cell or a block

MOST_SYMBOLS = 25  # 1 to 9, and then letters

_NO_NUMBER = 0xFF
_TAG = re.compile(r"<(/?)(?:final[_ ]?)?(?:answer|solution)>", re.IGNORECASE)
_NUMBER = re.compile(rb"(\d{1,16})(?:\.0*|\*)?")


def answer_cells(text: str, rules: Rules, givens: list[int]) -> Cells | None:
    """The last grid of the puzzle's shape. One that restates the puzzle counts only if there is no other."""
    text, fallback = _between_tags(text, rules.shape[-1]) or text, None
    for cells in grids_backward(text, rules):
        if any(cells) and list(cells) != givens:
            return cells
        fallback = fallback or cells
    return fallback


def grids_backward(text: str, rules: Rules) -> Iterator[Cells]:
    """Each grid of the puzzle's shape, from the last to the first."""
    width, numbers = rules.shape[-1], rules.numbers
    height = rules.size // width
    yield from _finder(height, width, numbers[0], numbers[-1], bool(rules.blocks)).grids_backward(text)
    if min(height, width) > 1 and rules.blocks and rules.blocks >= {*range(width), *range(0, rules.size, width)}:
        for inner in _finder(height - 1, width - 1, numbers[0], numbers[-1], True).grids_backward(text):
            rows = ([0, *inner[start : start + width - 1]] for start in range(0, len(inner), width - 1))
            yield [0] * width + list(chain.from_iterable(rows))  # a Kakuro, written without its border of clues


def _between_tags(text: str, width: int) -> str:
    """What the last answer tags hold that have digits enough for a row. The closing one may be missing."""
    end = len(text)
    for tag in reversed(list(_TAG.finditer(text))) if "<" in text else ():
        if not tag[1] and re.compile(rf"(?:\D*+\d){{{width}}}").match(text, tag.end(), end):
            return text[tag.end() : end]
        end = tag.start()
    return ""


class _Numbers(dict[bytes, int]):
    """The number that a cell spells. Raises `KeyError` if it spells none."""

    def __missing__(self, cell: bytes) -> int:
        if number := _NUMBER.fullmatch(cell):
            return int(number[1])
        if cell.strip(BLANKS) and cell != b"-1":
            raise KeyError(cell)
        return 0


class _Finder:
    def __init__(self, height: int, width: int, least: int, largest: int, has_blocks: bool) -> None:
        self._height, self._width, self._size, self._largest = height, width, height * width, largest
        letters = largest - 9 if least == 1 and 9 < largest == width <= MOST_SYMBOLS else 0
        self._reader = RowReader(width, self._size, letters, largest <= 9 or letters > 0, has_blocks)
        numbers = _Numbers({b"%d" % number: number for number in range(min(largest, 1000) + 1)} | {b".": 0, b"#": 0})
        numbers |= {letter.encode(): number for number, letter in enumerate(ascii_lowercase[:letters], 10)}
        self._in_order = list(range(least, least + width))
        self._number_of = numbers.__getitem__
        self._number_of_byte = bytes(numbers.get(bytes([byte]), _NO_NUMBER) for byte in range(256))

    def _numbers(self, cells: Row) -> Cells:
        """Raises `KeyError`. Cells of one character each are translated at once."""
        found = b"".join(cells).translate(self._number_of_byte)
        return found if len(found) == len(cells) and _NO_NUMBER not in found else list(map(self._number_of, cells))

    def grids_backward(self, text: str) -> Iterator[Cells]:
        """A run is rows of one length with no prose between them. `gaps` counts its rows at each gap."""
        run: list[Row] = []
        gaps: list[int] = []
        for row in chain(self._reader.rows_backward(text), [PROSE]):
            if row is GAP:
                gaps.append(len(run))
                continue
            if row is PROSE or (run and len(row) != len(run[0])):
                if run and len(run[0]) == self._size > self._width and not self._has_labels_and_sums(run):
                    yield from chain.from_iterable(map(self._whole_grid, run))
                elif len(run) >= self._height:
                    yield from self._grids_in(run, gaps)
                run, gaps = [], []
            if row is not PROSE:
                run.append(row)

    def _has_labels_and_sums(self, run: list[Row]) -> bool:
        """With those, a row of a 2×2 table is as long as the whole grid."""
        if self._size != self._width + 2 or len(run) < self._height:
            return False
        with suppress(KeyError):
            rows = [list(map(self._number_of, row)) for row in reversed(run[: self._height])]
            labels, *_, sums = zip(*rows, strict=True)
            return _counts_up(labels) and self._are_sums(sums, (row[1:-1] for row in rows))
        return False

    def _whole_grid(self, row: Row) -> list[Cells]:
        """Numbers in order, or mostly too large, are a remark: on which numbers are used, or on sums."""
        with suppress(KeyError):
            cells = self._numbers(row)
            if (any(map(gt, cells, cells[1:])) or self._size <= 4 or not cells[0]) and not self._are_large(cells):
                return [cells]
        return []

    def _grids_in(self, run: list[Row], gaps: list[int]) -> Iterator[Cells]:
        """The run is upside down. A grid lies between gaps, or in a stack of whole grids."""
        height, used = self._height if len(run[0]) >= self._width else self._size, 0
        edges = {0, *gaps, len(run)}
        if len(run) > height:
            for bottom, top in pairwise(sorted(edges)):
                edges.update(range(bottom, top, height) if (top - bottom) % height == 0 else ())
        for edge in sorted(edges):
            if used <= edge <= len(run) - height:
                bottom = edge + self._is_row_of_sums(run[edge : edge + height + 1])
                top = bottom + height
                is_whole = top in edges or (top + 1 in edges and self._is_header(run[top]))
                if is_whole and (cells := self._cells(run[bottom:top][::-1])):
                    used = top
                    yield cells

    def _cells(self, rows: list[Row]) -> Cells | None:
        """Rows that all list the same numbers in order are a check that each row has them."""
        try:
            if len(rows[0]) > self._width:
                return self._without_margins([list(map(self._number_of, row)) for row in rows])
            cells = self._numbers(reduce(iadd, rows, []))
        except KeyError:
            return None
        is_list = len(rows) > 2 and rows.count(rows[0]) == len(rows) and list(cells[: self._width]) == self._in_order
        return None if is_list else cells

    def _without_margins(self, rows: list[Cells]) -> Cells | None:
        """The cells, less columns of sums, of labels or of outside clues, and empty ones, such as a list's bullets."""
        written, width = list(zip(*rows, strict=True)), self._width
        columns = written.copy()
        if self._are_sums(columns[-1], (row[-width - 1 : -1] for row in rows)):
            del columns[-1]
        if len(columns) > width and _counts_up(columns[0]):
            del columns[0]
        for index in reversed(range(len(columns))):
            if len(columns) > width and not any(columns[index]):
                del columns[index]
        if len(columns) > width and len(written) == width + 2:
            columns = written[1:-1]
        return list(chain.from_iterable(zip(*columns, strict=True))) if len(columns) == width else None

    def _is_row_of_sums(self, rows: list[Row]) -> bool:
        """Whether the first of these has the sums of the others' columns."""
        if len(rows) <= self._height or len(rows[0]) < self._width:
            return False
        with suppress(KeyError):
            sums, *others = (list(map(self._number_of, row)) for row in rows)
            return self._are_sums(sums, zip(*others, strict=True))
        return False

    def _are_sums(self, sums: Sequence[int], lines: Iterator[Sequence[int]]) -> bool:
        """They may be the puzzle's sums beside a wrong answer, and so need not add up."""
        return self._are_large(sums) or (any(sums) and list(sums) == list(map(sum, lines)))

    def _are_large(self, numbers: Sequence[int]) -> bool:
        return max(numbers) > self._largest and 2 * sum(number > self._largest for number in numbers) >= len(numbers)

    def _is_header(self, row: Row) -> bool:
        labels = [int(cell) for cell in row if cell.isdigit() and len(cell) < 4]
        return len(labels) >= self._width and _counts_up(labels)


def _counts_up(labels: Sequence[int]) -> bool:
    return labels[0] in (0, 1) and list(labels) == list(range(labels[0], labels[0] + len(labels)))


_finder = lru_cache(maxsize=64)(_Finder)
