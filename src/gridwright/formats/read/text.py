"""Text, a line at a time. One file may mix records, one-line Sudoku and grids, with titles and comments between."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import FURTHER_RULES, quoted
from gridwright.formats.items import Found, Problem, RawItem, attempt
from gridwright.formats.read import json_text, puzzle_rows, rows, sudoku_lines
from gridwright.formats.read.grids import MAX_ROWS, Grids, TableReader
from gridwright.formats.read.rows import Row
from gridwright.sudoku.symbols import MAX_SIZE

MAX_LINE = 1 << 16  # characters in each row that a line holds, unless it is JSON
MAX_LINE_OF_ROWS = 1 << 21  # room for the largest magic square
MAX_STRAY_LINES = 100

_ROW_BREAK = re.compile(r"\s/\s")


class Form(Enum):
    """How a puzzle is written."""

    RECORD = auto()
    LINE = auto()
    SLASHED_ROWS = auto()
    CSV_ROW = auto()
    GRID = auto()


class TextReader:
    def __init__(self, read_table: TableReader) -> None:
        self._grids, self._line_number = Grids(read_table), 0
        self._form = Form.GRID  # of the latest puzzle
        self._document: json_text.Document | None = None
        self._in_batch = False  # whether the latest puzzle had one line to itself
        self._stray: list[Problem] = []  # text in a batch: bad lines, unless they turn out to be a grid's title
        self._is_first = True  # until a puzzle has had a line to itself
        self._header: puzzle_rows.Header | None = None  # once one has announced one puzzle a row
        self._last_row: Row | None = None
        self._rulings: list[Row] = []  # since that row

    def read_lines(self, lines: Iterable[bytes]) -> Iterator[RawItem]:
        for line in lines:
            self._line_number += 1
            yield from self._read(self._line_number, line.decode(errors="surrogateescape").removeprefix("\ufeff"))

    def finish(self) -> Iterator[RawItem]:
        yield from self._end_document()
        yield from self._end_grids()

    def _read(self, number: int, line: str) -> Iterator[RawItem]:
        if self._document and self._document.is_cut_short_by(line):
            yield from self._end_document()
        if not self._document and json_text.OPENING.match(line) and not self._is_csv_row(line):
            yield from self._end_grids()
            self._document, self._in_batch, self._form = json_text.Document(number), True, Form.RECORD
        if not self._document:
            yield from self.read_line(f"line {number}", line)
        elif self._document.add(line):
            yield from self._end_document()

    def read_line(self, place: str, line: str) -> Iterator[RawItem]:
        """Read a line that is not JSON."""
        if self._header and self._is_csv_row(line):
            yield from self._read_csv_row(place, self._header, line)
            return
        if line.rstrip() == f"# {FURTHER_RULES}" and self._grids:
            yield from list(self._grids.finish())[:-1]  # without them, the grid above would be another puzzle
            yield Problem.at(place, InvalidInput("further rules cannot be read from text; use --format jsonl or csv"))
        uncommented = rows.without_comment(line)
        if uncommented is None:
            return
        line = uncommented
        if len(line) > MAX_LINE and not _is_many_rows(line):
            limit = f"a line may have {MAX_LINE:,} characters, or {MAX_LINE_OF_ROWS:,} with ' / ' between a grid's rows"
            yield from self._whole_line(Problem.at(place, TooLarge(limit)))
            return
        line = rows.normalised(line)
        if rows.is_rule(line):
            self._rulings = [*self._rulings[-MAX_SIZE:], Row(place, rows.split(line))]
        elif not line.strip(" *\x1a\x0c"):
            yield from self._read_asterisks(place, line)
        else:
            yield from self._read_content(place, line)

    def _is_csv_row(self, line: str) -> bool:
        """If so, a cell such as `#5` or `50 %` starts no comment, which would take the later cells with it."""
        return self._header is not None and len(line) <= MAX_LINE and self._header.finds_kind_in(line)

    def _read_csv_row(self, place: str, header: puzzle_rows.Header, line: str) -> Iterator[RawItem]:
        self._form = Form.CSV_ROW
        yield from self._whole_line(attempt(place, puzzle_rows.record, place, header, line))

    def _read_asterisks(self, place: str, line: str) -> Iterator[RawItem]:
        """No more than one is an empty line, in a Survo edit field; more are a row of blanks."""
        if line.count("*") > 1:
            yield from self._read_content(place, line)
        else:
            self._grids.add_gap()

    def _read_content(self, place: str, line: str) -> Iterator[RawItem]:
        if header := puzzle_rows.header_in(line):
            self._header, self._form = header, Form.CSV_ROW
            return
        if self._header and self._header.delimiter in line and line.strip(f'{self._header.delimiter} "'):
            yield from self._read_csv_row(place, self._header, line)
            return
        try:
            record = sudoku_lines.record(line)
        except InvalidInput as error:
            yield from self._whole_line(Problem.at(place, error))
            return
        if record:
            self._form = Form.LINE
            yield from self._whole_line(Found(place, record))
            return
        parts = [rows.split(part) for part in _ROW_BREAK.split(line.partition("\t")[0])]
        if len(parts) > 1 and not any(map(rows.is_heading, parts)):
            yield from self._end_grids()
            for cells in parts:
                yield from self._grids.add(Row(place, cells))
            yield from self._grids.finish()
            self._in_batch, self._form = True, Form.SLASHED_ROWS
        else:
            yield from self._add_row(Row(place, rows.split(line)))

    def _add_row(self, row: Row) -> Iterator[RawItem]:
        if not rows.is_heading(row.cells) or self._grids.is_continued_by(row):
            if any(row.cells):
                self._stray, self._in_batch, self._form = [], False, Form.GRID
            yield from self._add_rulings_like(row)
            yield from self._grids.add(row)
        elif not self._in_batch:
            yield from self._end_grids()
        else:
            self._stray.append(Problem.at(row.place, InvalidInput(f"{quoted(' '.join(row.filled))} is not a puzzle")))
            if len(self._stray) > MAX_STRAY_LINES:
                yield self._stray.pop(0)

    def _add_rulings_like(self, next_row: Row | None) -> Iterator[RawItem]:
        """Where the blanks are dashes, an empty row looks like a ruling."""
        rulings, neighbours = self._rulings, [row for row in (self._last_row, next_row) if row]
        self._rulings, self._last_row = [], next_row
        for ruling in rulings:
            if any(rows.is_row_of_blanks(ruling, row) for row in neighbours):
                yield from self._grids.add(ruling)

    def _whole_line(self, item: Found | Problem) -> Iterator[RawItem]:
        if self._is_first:
            self._grids.drop_count_of_puzzles()
        self._is_first = False
        yield from self._end_grids()
        self._in_batch = True
        yield item

    def _end_grids(self) -> Iterator[RawItem]:
        stray, self._stray = self._stray, []
        yield from stray
        yield from self._add_rulings_like(None)
        yield from self._grids.finish()

    def _end_document(self) -> Iterator[RawItem]:
        document, self._document = self._document, None
        if document:
            swallowed = document.give_back_whole_lines()
            yield from document.items()
            for number, line in swallowed:
                yield from self._read(number, line)


def _is_many_rows(line: str) -> bool:
    if len(line) > MAX_LINE_OF_ROWS:
        return False
    parts = _ROW_BREAK.split(line)
    return len(parts) <= MAX_ROWS and max(map(len, parts)) <= MAX_LINE
