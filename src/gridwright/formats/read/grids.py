"""Cutting a run of rows into grids. An empty line may part two grids, or only two bands of one."""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice, pairwise
from typing import Any

from gridwright.bulk.forms import form_named
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import counted, quoted
from gridwright.families.text.cells import Row, Table
from gridwright.families.text.form import Fit, Reading
from gridwright.families.text.shapes import span, used_columns, usual
from gridwright.families.text.symbols import MAX_SIZE, MIN_SIZE
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.labels import column_labels, is_lettered_heading
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import is_word, looks_like_data
from gridwright.formats.read.stacks import cuts
from gridwright.formats.read.tables import Outcome, read_table

MAX_ROWS = 2000  # of one puzzle; a list of givens or a 400×1 table is the tallest
MAX_COLUMNS = 500
MOST_CELLS_WAITING = 2_000_000  # several times the largest square
AROUND = 4  # rows that a square may have besides its own: a title, labels, sums, and one for an empty column

Items = Iterator[Found | Problem]


class Grids:
    """Takes rows as they come, and gives back the puzzles in them."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._rows: Table = []
        self._gaps: list[int] = []  # for each row, how many empty lines are before it
        self._gap = self._cells = self._since_gap = 0

    def __bool__(self) -> bool:
        return any(any(row.cells) for row in self._rows)

    def add(self, row: Row) -> Items:
        self._since_gap = 1 if self._gap or not any(row.cells) else self._since_gap + 1
        self._rows.append(row)
        self._gaps.append(self._gap)
        self._gap, self._cells = 0, self._cells + _weight(row)
        if self._cells > MOST_CELLS_WAITING and len(row.filled) > MAX_COLUMNS:
            raise TooLarge(f"{row.place}: this grid has {len(row.filled):,} columns; the limit is {MAX_COLUMNS}")
        # A stack waits for its end if it can, since only the count of its rows may show that one is missing.
        while self._cells > MOST_CELLS_WAITING or len(self._rows) > max(2 * MAX_ROWS, self._since_gap):
            yield from self._take(at_end=False)

    def add_gap(self) -> None:
        self._gap += 1

    def add_note(self, comment: str) -> Items:
        """A comment that states something of the grid above it, and so ends it."""
        self._change_last_row(note=comment)
        return self.finish()

    def add_prose(self, prose: str) -> None:
        """Text below the grid, which may speak of it."""
        self._change_last_row(prose=prose)

    def _change_last_row(self, **fields: Any) -> None:
        last = next(index for index in reversed(range(len(self._rows))) if any(self._rows[index].cells))
        self._rows[last] = self._rows[last]._replace(**fields)

    def is_continued_by(self, row: Row) -> bool:
        """Whether a row with words in it is a row of the grid before it, and not the next one's title."""
        has_number = any(cell.strip("\\/").isdigit() for cell in row.cells)
        is_like_a_title = not has_number and (len(row.filled) > 1 or any(row.cells[:2]))
        return self._could_follow(row) and (not is_like_a_title or self._starts_with_a_block(row))

    def has_blocks_like(self, row: Row) -> bool:
        """Whether a line that starts as a comment does is a row too, since the grid before it has # for a cell."""
        return self._could_follow(row) and self._starts_with_a_block(row)

    def _starts_with_a_block(self, row: Row) -> bool:
        """With one sign that the rows above have too. Before words and spaces, that is only a bullet."""
        if len(row.cells[0]) != 1 or (len(row.fields) == 1 and any(map(is_word, row.cells))):
            return False
        return any(row.cells[0] in each.cells for each in self._rows[-self._since_gap :])

    def _could_follow(self, row: Row) -> bool:
        follows = bool(self._rows) and not self._gap and any(self._rows[-1].cells)
        return follows and len(row.cells) == len(self._rows[-1].cells) > 2

    def drop_count_of_puzzles(self) -> None:
        """Collections often start with a line that says how many puzzles follow."""
        if len(self._rows) == 1 and re.fullmatch("[1-9][0-9]{0,7}", " ".join(self._rows[0].filled)):
            self._drop(1)

    def finish(self) -> Items:
        while self:
            yield from self._take(at_end=True)
        self._drop(len(self._rows))

    def _drop(self, count: int) -> None:
        self._cells -= sum(map(_weight, self._rows[:count]))
        del self._rows[:count], self._gaps[:count]

    def _take(self, at_end: bool) -> Items:
        """The first table that reads without a clash; or else a stack, or a table with clashes; or else a fault."""
        if (end := self._first_paragraph()) and (outcome := self._read(0, end)).fit is Fit.SOUND:
            yield from self._taken(0, end, outcome)
            return
        used = list(islice((index for index, row in enumerate(self._rows) if any(row.cells)), MAX_ROWS + 1))
        if not used or (len(used) == 1 and _is_only_a_heading(self._rows[used[0]])):
            self._drop(len(self._rows) if at_end else len(self._rows) - MAX_SIZE * (not used))
            return
        width = _width(self._rows[index] for index in used[:MAX_SIZE])
        ends = self._ends(used, width, at_end)
        starts = [0, used[0] + 1] if len(used) > 2 and _is_unlike(*(self._rows[index] for index in used[:2])) else [0]
        tries = [(start, end) for start in starts for end in ends if end > used[bool(start)]]
        title = 0 if _is_data(self._rows[used[0]]) else starts[-1]  # where the grid starts, if it cannot be read
        read = functools.cache(self._read)
        for fit in Fit.SOUND, Fit.CLASHING:
            if chosen := next((each for each in tries if read(*each).fit is fit), None):
                yield from self._taken(chosen[0], chosen[1], read(*chosen))
                return
            if fit is Fit.SOUND and (items := self._loose_lines(min(ends)) or self._stack(title, at_end)):
                yield from items
                return
        end = next((end for end in sorted(ends) if 3 * sum(index < end for index in used) > 2 * width), max(ends))
        start = title if end > used[min(2, len(used) - 1)] else 0
        yield from self._taken(start, end, read(start, end))

    def _first_paragraph(self) -> int:
        """Where it ends, if that is at an empty line and it is tall enough for a square. Most grids are so."""
        end = next((index for index, gap in enumerate(self._gaps[: MAX_SIZE + AROUND]) if gap and index), 0)
        rows = self._rows[:end]
        return end if end > 2 and all(any(row.cells) for row in rows) and end >= _width(rows) else 0

    def _read(self, start: int, end: int) -> Outcome:
        """The empty rows after a grid might be part of it."""
        while end < len(self._rows) and not any(self._rows[end].cells) and not self._gaps[end]:
            end += 1
        table = self._rows[start:end]
        if start:
            title, first = self._rows[start - 1], next(index for index, row in enumerate(table) if any(row.cells))
            words = " ".join(title.filled)
            table[first] = table[first]._replace(note=f"{title.note} {words}", prose=f"{title.prose}{words}\n")
        return read_table(table, self._options)

    def _taken(self, start: int, end: int, outcome: Outcome) -> Items:
        yield from self._title_fault(start)
        yield outcome.item
        empty = next((index for index in range(end, len(self._rows)) if any(self._rows[index].cells)), end)
        self._drop(max((index for index in range(end, empty + 1) if any(self._gaps[index : index + 1])), default=end))

    def _ends(self, used: list[int], width: int, at_end: bool) -> list[int]:
        """Where the first grid might end: the furthest that a square reaches first, and then the later ones."""
        gaps = {
            end + 1: following - end - 1 + sum(self._gaps[end + 1 : following + 1])
            for end, following in pairwise(used)
            if following > end + 1 or self._gaps[following]
        }
        if not gaps or (at_end and len(used) <= MAX_ROWS):
            gaps[used[-1] + 1] = MAX_ROWS
        reach = used[min(width + AROUND, len(used)) - 1] + 1
        ends = [*(end for end in reversed(gaps) if end <= reach), *islice((end for end in gaps if end > reach), 1)]
        if used[:3] == [end - 1 for end in islice(gaps, 3)]:  # every row has a gap after it, so only wider ones count
            widest = accumulate(gaps.values(), max, initial=gaps[used[0] + 1])
            ends = [*(end for (end, gap), most in zip(gaps.items(), widest, strict=False) if gap > most), *ends]
        return list(dict.fromkeys(ends))

    def _loose_lines(self, end: int) -> list[Found | Problem]:
        """Short lines that make no grid together: each is a small puzzle, or a line that was cut short."""
        rows = [row for row in self._rows[:end] if any(row.cells)]
        if any(len(row.filled) > 1 for row in rows):
            return []
        alone = [read_one_line(row.place, row.packed, self._options, is_alone=True) for row in rows[:MAX_ROWS]]
        lengths = {len(row.packed) for row in rows}
        are_bands = len(lengths) == 1 and end < len(self._rows) and len(self._rows[end].packed) in lengths
        are_sparse = any(len(row.cells) > 1 or row.line.startswith("  ") for row in rows)
        if not all(alone) and (are_bands or are_sparse or not 1 < len(rows) < max(MIN_SIZE, 2 * len(lengths))):
            return []
        self._drop(end)
        faults = ([Problem.at(row.place, InvalidInput(f"{quoted(row.packed)} is not a whole puzzle"))] for row in rows)
        return list(chain.from_iterable(items or fault for items, fault in zip(alone, faults, strict=False)))

    def _stack(self, start: int, at_end: bool) -> list[Found | Problem]:
        """Several square grids with no gap between them."""
        first = next(index for index in range(start, len(self._rows)) if any(self._rows[index].cells))
        end = next((index for index in range(first + 1, len(self._rows)) if self._gaps[index]), len(self._rows))
        rows, is_whole = self._rows[first:end], at_end or end < len(self._rows)
        lengths = (
            usual([len(row.cells) for row in rows[:MAX_SIZE]]),
            usual([len(row.packed) for row in rows[:MAX_SIZE]]),
        )
        read = functools.cache(lambda top, size: _as_one_grid(rows[top : top + size], self._options))
        for size in (size for size in lengths if 2 < size <= MAX_SIZE and len(rows) >= 2 * size - 1):
            if not any(read(top, size).fit < Fit.POOR for top in (0, size, len(rows) - size)):
                continue
            found = list(cuts(len(rows), size, lambda top: read(top, size).fit is Fit.SOUND, is_whole))  # noqa: B023
            found = found if is_whole else [cut for cut in found if 2 * cut.start < len(rows)]
            self._drop(first + found[-1].end)
            return [read(top, size).item if is_grid else _misfit(rows[top:end], size) for top, end, is_grid in found]
        return []

    def _title_fault(self, start: int) -> list[Found | Problem]:
        """The row before a grid is dropped as its title only if it does not look like data."""
        if not start or not _is_data(title := self._rows[start - 1]):
            return []
        fault = f"{quoted(' '.join(title.filled))} looks like part of a puzzle, but does not fit the grid below it"
        return [Problem.at(title.place, InvalidInput(fault))]


def _as_one_grid(rows: Table, options: Options) -> Outcome:
    """In a stack a square has just its own rows. Any smaller grid, or one with sums, comes of a wrong cut."""
    outcome = read_table(rows, options._replace(labels=False)) if any(any(row.cells) for row in rows) else None
    if outcome and isinstance(outcome.item, Problem):
        return outcome
    record = outcome.item.record if outcome and isinstance(outcome.item, Found) else None
    if outcome and record and Reading(record).shape[0] == len(rows) and form_named(record["kind"]).is_stacked:
        return outcome
    return Outcome(_misfit(rows, len(rows)), Fit.POOR)


def _misfit(rows: Table, size: int) -> Problem:
    fault = f"these {counted(len(rows), 'row')} do not make whole grids of {size}; one has too many or too few"
    return Problem.at(f"{rows[0].place} to {rows[-1].place}", InvalidInput(f"{fault}, or empty lines must part them"))


def _width(rows: Iterable[Row]) -> int:
    """Of the widest square that could have these rows, none of which is empty."""
    return max(max(len(row.packed) * (len(row.filled) < MIN_SIZE), span(used_columns([row]))) for row in rows)


def _weight(row: Row) -> int:
    """About how many cells it has."""
    return max(len(row.cells), len(row.packed) // 2, 1)


def _is_only_a_heading(row: Row) -> bool:
    """Letters that stand under a grid too, or numbers over puzzles that have a field for each cell."""
    return is_lettered_heading(row) or len(column_labels(row)) > MAX_SIZE


def _is_unlike(first: Row, second: Row) -> bool:
    """Whether a first row could be a title that is mostly numbers, such as `Sudoku 9 x 9` or `188`."""
    if any(map(is_word, first.cells)):
        return True
    return len(first.cells) == 1 and (len(second.cells) > 1 or len(first.packed) != len(second.packed))


def _is_data(row: Row) -> bool:
    return looks_like_data(row.cells) or bool(re.search("[0-9._*]{5}", row.packed) and len(row.filled) == 1)
