"""Cutting a run of rows into grids. An empty line may part two grids, or only two bands of one."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from gridwright.core.errors import AmbiguousInput, InvalidInput, TooLarge
from gridwright.core.words import counted
from gridwright.families.family import Record
from gridwright.formats.items import Found, Problem, attempt
from gridwright.formats.read import sudoku_lines
from gridwright.formats.read.rows import Row, Table, is_word
from gridwright.formats.read.shapes import usual
from gridwright.formats.read.stacks import Stack
from gridwright.magic.puzzle import MAX_FILLED_ORDER
from gridwright.sudoku.symbols import MAX_SIZE, MIN_SIZE
from gridwright.survo.puzzle import MAX_CELLS

TableReader = Callable[[Table], Record]

MAX_ROWS = 2000  # of one puzzle; a CSPLib listing or a 400×1 Survo table is the tallest
MOST_CELLS_WAITING = 2_000_000  # several times the largest square


class Grids:
    """Takes rows as they come, and gives back the puzzles in them."""

    def __init__(self, read_table: TableReader) -> None:
        self._read_table = read_table
        self._rows: Table = []
        self._gaps: set[int] = set()  # the rows that are empty or follow an empty line, counted from the very first
        self._breaks: set[int] = set()  # those that follow an empty line
        self._taken = self._cells = 0

    def __bool__(self) -> bool:
        return any(any(row.cells) for row in self._rows)

    def add(self, row: Row) -> Iterator[Found | Problem]:
        if not any(row.cells):
            self._gaps.add(self._taken + len(self._rows))
        self._rows.append(row)
        self._cells += len(row.cells)
        if self._cells > MOST_CELLS_WAITING and len(row.filled) > MAX_FILLED_ORDER:
            raise TooLarge(f"{row.place}: this grid has {len(row.filled):,} columns; the limit is {MAX_FILLED_ORDER}")
        while len(self._rows) > 2 * MAX_ROWS or self._cells > MOST_CELLS_WAITING:
            yield from self._take_one(at_end=False)

    def is_continued_by(self, row: Row) -> bool:
        """Whether a row with words in it is a faulty row of the grid before it, and not the next one's title."""
        follows = self._rows and self._taken + len(self._rows) not in self._gaps and any(self._rows[-1].cells)
        return bool(follows) and len(row.cells) == len(self._rows[-1].cells) > 2 and any(map(str.isdigit, row.cells))

    def add_gap(self) -> None:
        for places in self._gaps, self._breaks:
            places.add(self._taken + len(self._rows))

    def drop_count_of_puzzles(self) -> None:
        """Collections often start with a line that says how many puzzles follow."""
        if len(self._rows) == 1 and re.fullmatch("[1-9][0-9]{0,8}", " ".join(self._rows[0].filled)):
            self._drop(1)

    def finish(self) -> Iterator[Found | Problem]:
        while self:
            yield from self._take_one(at_end=True)
        self._drop(len(self._rows))

    def _drop(self, count: int) -> None:
        self._cells -= sum(len(row.cells) for row in self._rows[:count])
        del self._rows[:count]
        for places in self._gaps, self._breaks:
            places.difference_update(range(self._taken, self._taken + count))
        self._taken += count

    def _take_one(self, at_end: bool) -> Iterator[Found | Problem]:
        if small := self._small_sudoku_lines():
            yield from (Found(row.place, {"kind": "sudoku", "givens": row.packed}) for row in self._rows[:small])
            self._drop(small)
            return
        ends = self._possible_ends(at_end)
        stack = self._stack(at_end)
        cut = stack.first_cut() if stack else 0
        if stack:
            ends = [end for end in ends if end != stack.size] + [cut] * (cut == stack.size)
        for start in (0, 1) if _could_be_title(self._rows) else (0,):
            for end in ends:
                reach = self._with_empty_rows(end)
                table = self._rows[start:reach]
                first = next((row for row in table if any(row.cells)), None)
                if first and _settles(item := attempt(first.place, self._read_table, table)):
                    yield item
                    self._drop(reach if self._taken + reach in self._breaks else end)
                    return
        if stack and cut > stack.size + 1:
            doubt = f"these {counted(cut, 'row')} do not make whole grids of {stack.size}; one has too many or too few"
            yield Problem.at(f"{self._rows[0].place} to {self._rows[cut - 1].place}", InvalidInput(doubt))
            self._drop(cut)
        else:
            yield from self._take_faulty(cut or self._with_empty_rows(self._end_of_faulty_grid(ends)))

    def _take_faulty(self, end: int) -> Iterator[Found | Problem]:
        table = self._rows[:end]
        self._drop(len(table))
        table = table[1:] if _could_be_title(table) else table
        used = [row for row in table if any(row.cells)]
        if _are_loose_lines(used):
            yield from (Found(row.place, {"kind": "sudoku", "givens": row.packed}) for row in used)
        elif used:
            yield attempt(used[0].place, self._read_table, table)

    def _with_empty_rows(self, end: int) -> int:
        """The empty rows after a grid might be part of it."""
        while end < len(self._rows) and not any(self._rows[end].cells) and self._taken + end not in self._breaks:
            end += 1
        return end

    def _small_sudoku_lines(self) -> int:
        """How many of the next rows are whole 4×4 puzzles, and not the rows of a 16×16 one."""
        lines = []
        for row in self._rows[: sudoku_lines.SMALLEST]:
            if len(row.filled) != 1 or len(row.packed) != sudoku_lines.SMALLEST:
                break
            lines.append(row.packed)
        numbers = ["".join(filter(str.isalnum, line)).replace("0", "") for line in lines]
        one_grid = len(lines) == sudoku_lines.SMALLEST and all(len(set(line)) == len(line) for line in numbers)
        return len(lines) if 2 * sum(map(sudoku_lines.is_small, lines)) >= len(lines) and not one_grid else 0

    def _possible_ends(self, at_end: bool) -> list[int]:
        """Where the first grid might end, the likeliest first."""
        rows = self._rows
        used = [index for index, row in enumerate(rows[: 3 * MAX_SIZE]) if any(row.cells)]
        sample = [rows[index] for index in used[:MIN_SIZE]] or rows[:1]
        sizes = usual([len(row.packed) for row in sample]), usual([len(row.cells) for row in sample])
        stacked = [used[size - 1] + 1 for size in sizes if MIN_SIZE <= size <= len(used)]
        reach = min(len(rows), MAX_ROWS)
        ends = (gap - self._taken for gap in sorted(self._gaps))
        gaps = list(islice((end for end in ends if 0 < end < reach and any(rows[end - 1].cells)), MAX_SIZE))
        whole = [len(rows)] if at_end and len(rows) <= MAX_ROWS else []
        # Grids may follow each other with nothing between, but only if no rows would be left over.
        paragraph = min(gaps + whole, default=0)
        fitting = [end for end in stacked if paragraph % end == 0]
        whole = whole if _could_be_one_puzzle(rows, *sizes) else []
        return list(dict.fromkeys([*whole, *(end for end in stacked if end in gaps), *gaps, *fitting]))

    def _stack(self, at_end: bool) -> Stack | None:
        """The first rows, if they look like several square grids with no gap between them."""
        rows = self._rows
        width = usual([len(row.cells) for row in rows[:MIN_SIZE]])
        size = usual([len(row.packed) for row in rows[:MIN_SIZE]]) if width < MIN_SIZE else width
        least = 2 * size - 1
        if not MIN_SIZE <= size <= MAX_SIZE or not self._gaps.isdisjoint(range(self._taken + 1, self._taken + least)):
            return None
        end = min((gap - self._taken for gap in self._gaps if gap > self._taken), default=len(rows))
        stacks = (Stack(rows[:end], size, at_end or end < len(rows), is_magic) for is_magic in (False, True))
        return next(filter(Stack.is_plausible, stacks), None) if end >= least else None

    def _end_of_faulty_grid(self, ends: list[int]) -> int:
        width = usual([len(row.cells) for row in self._rows[:MIN_SIZE]])
        gaps = [end for end in ends if self._taken + end in self._gaps and 3 * end > 2 * width]
        return min(gaps, default=min(len(self._rows), MAX_ROWS))


def _could_be_one_puzzle(table: Table, characters: int, cells: int) -> bool:
    """Whether so many rows of this length might be one square, Survo table or listing. To find out takes longer."""
    filled = max(len(row.filled) for row in table[:MAX_SIZE])
    tallest = max(characters, cells, MAX_CELLS // max(filled - 2, 1)) + MAX_SIZE
    used = (row for row in table if any(row.cells))
    return next(islice(used, tallest, None), None) is None


def _settles(item: Found | Problem) -> bool:
    """Whether the rows made a whole grid, even if it cannot be used."""
    return isinstance(item, Found) or isinstance(item.error, AmbiguousInput | TooLarge)


def _are_loose_lines(table: Table) -> bool:
    """Whether these are one-line Sudoku that were cut short, each to be reported by itself."""
    lengths = {len(row.packed) for row in table}
    return all(len(row.filled) == 1 for row in table) and 1 < len(table) < max(MIN_SIZE, 2 * len(lengths))


def _could_be_title(table: Table) -> bool:
    """A first row such as `Sudoku 9 x 9` or `188`, which is nothing like the next."""
    if len(table) < 3:
        return False
    first, second = table[0], next((row for row in table[1:] if any(row.cells)), table[1])
    if len(first.cells) != len(second.cells):
        return len(first.cells) == 1 or any(map(is_word, first.cells))
    return len(first.cells) == 1 and 2 * len(first.packed) < len(second.packed)
