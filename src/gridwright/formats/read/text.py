"""Text, a line at a time. One file may mix JSON, data sets, one-line puzzles and grids, with titles between."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from gridwright.core.errors import InvalidInput
from gridwright.core.words import FURTHER_RULES, quoted
from gridwright.families.text.cells import Row
from gridwright.families.text.symbols import MAX_SIZE
from gridwright.formats.items import Found, Problem, RawItem
from gridwright.formats.read import json_text, rows
from gridwright.formats.read.delimited import DelimitedRows, QuotedLines
from gridwright.formats.read.drawings import Drawing
from gridwright.formats.read.grids import Grids
from gridwright.formats.read.iss_lines import IssLines
from gridwright.formats.read.labels import is_lettered_heading
from gridwright.formats.read.mails import WrappedLinks, unquoted
from gridwright.formats.read.notes import LOOSE_RULES, as_note, names_a_kind, stated_in, with_note
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options

MAX_STRAY_LINES = 100
MAX_PROSE = 1000  # characters of the text around a puzzle that are searched for the name of a rule

_ANNOTATION = re.compile(r"[^\W\d][\w ]{0,40}: +\S.{0,40}|(?i:puzzle|solution|answer|regions) ?\d*:?")


class Form(Enum):
    """How a puzzle is written."""

    RECORD = auto()
    LINE = auto()
    SLASHED_ROWS = auto()
    DATA_SET_ROW = auto()
    GRID = auto()


class TextReader:
    def __init__(self, options: Options) -> None:
        self._options, self._line_number = options, 0
        self._grids, self._delimited, self._quoted = Grids(options), DelimitedRows(options), QuotedLines()
        self._iss, self._wrapped = IssLines(options), WrappedLinks()
        self._document: json_text.Document | None = None
        self._drawing: Drawing | None = None
        self._form: Form | None = None  # of the latest puzzle
        self._has_had_line = False  # whether any puzzle has had a line to itself
        self._stray: list[Problem] = []  # text in a batch: bad lines, unless they turn out to be a grid's title
        self._title = ""  # or comment, since the last row
        self._prose = ""  # all the titles and comments since then
        self._in_prose: list[Found | Problem] = []  # arrays under a title; the next line may list their numbers
        self._rules_lead = False  # whether this file puts further rules above their grids
        self._last_row: Row | None = None
        self._doubtful: list[Row] = []  # rulings and lines of spaces since that row

    def read_lines(self, lines: Iterable[bytes]) -> Iterator[RawItem]:
        for line in lines:
            self._line_number += 1
            text = line.decode(errors="replace").removeprefix("\ufeff")
            if self._quoted or self._delimited.data_set:  # cells are kept as they are
                yield from self._read(self._line_number, text)
                continue
            for number, whole in self._wrapped.add(self._line_number, unquoted(text)):
                yield from self._read(number, whole)

    def finish(self) -> Iterator[RawItem]:
        for number, line in self._wrapped.finish():
            yield from self._read(number, line)
        yield from self._end_drawing()
        yield from self._end_document()
        yield from self._release("")
        for place, line in self._quoted.finish():
            yield from self.read_row(place, line)
        yield from self._iss.finish()
        yield from self._end_grids()
        if self._title.startswith(FURTHER_RULES):
            yield Problem.at("the end", InvalidInput(LOOSE_RULES))

    def _read(self, number: int, line: str) -> Iterator[RawItem]:
        if self._in_prose:
            note = as_note(line)
            yield from self._release(note)
            line = "" if note else line
        if self._drawing and self._drawing.takes(number, line):
            return
        yield from self._end_drawing()
        if not (self._document or self._quoted or '"' in line or self._delimited.takes(line)):
            self._drawing = Drawing.begun_by(number, line, self._options.kind)
        if not self._drawing:
            yield from self._read_undrawn(number, line)

    def _end_drawing(self) -> Iterator[RawItem]:
        drawing, self._drawing = self._drawing, None
        if drawing and drawing.is_drawn:
            yield from self._whole_line([drawing.item(f"line {drawing.lines[0][0]}")], Form.GRID)
        elif drawing:
            for number, line in drawing.lines:
                yield from self._read_undrawn(number, line)

    def _read_undrawn(self, number: int, line: str) -> Iterator[RawItem]:
        if self._document and self._document.is_cut_short_by(line):
            yield from self._end_document()
        is_free = not self._document and not self._quoted
        if is_free and json_text.OPENING.match(line) and not self._delimited.takes(line):
            yield from self._iss.finish()
            yield from self._end_grids()
            self._document, self._form = json_text.Document(number), Form.RECORD
            is_kept = line.lstrip().startswith("[") or self._title.startswith(FURTHER_RULES)
            self._title = self._title if is_kept else ""
        if not self._document:
            for place, row in self._quoted.add(f"line {number}", line):
                yield from self.read_row(place, row)
        elif self._document.add(line):
            yield from self._end_document()

    def read_row(self, place: str, line: str) -> Iterator[RawItem]:
        """Read what is not JSON. It may have line breaks within quotes."""
        if (items := self._delimited.read(place, line)) is None and "\n" not in line and self._iss.takes(line):
            yield from self._end_grids()
            self._form = Form.RECORD
            yield from self._iss.add(place, line)
            return
        yield from self._iss.pass_over(line)
        if items is not None:
            self._stray = self._stray[: -1 if items and self._form is not Form.DATA_SET_ROW else None]  # the header
            yield from self._whole_line(items, Form.DATA_SET_ROW)
        elif "\n" not in line:
            yield from self._read_line(place, line)
        elif re.search(r"\d.*\n.*\d.*\n.*\d", line):  # a cell holds a whole grid, perhaps
            for part in re.split(r'[\n"]', line):
                yield from self._read_line(place, part.strip(",;\t"))
        else:
            yield from self._read_line(place, line.replace("\n", " "))

    def _read_line(self, place: str, line: str) -> Iterator[RawItem]:
        if not (items := read_one_line(place, line, self._options)):
            note = "" if FURTHER_RULES in line else as_note(line)
            is_list = note and (self._grids or "," in note)  # elsewhere one number may only count the givens
            yield from self._read_part_of_grid(place, f"# {note}" if is_list else line)
        else:
            prose = f"{self._prose}{line[-MAX_PROSE:]}"
            items = [item._replace(prose=prose) if isinstance(item, Found) else item for item in items]
            is_in_letter = self._title and "://" in line  # which is no batch, so more prose may follow
            form = Form.GRID if is_in_letter else Form.SLASHED_ROWS if " / " in line else Form.LINE
            yield from self._whole_line(items, form)

    def _read_part_of_grid(self, place: str, line: str) -> Iterator[RawItem]:
        """A row, a ruling, a gap, a title or a comment."""
        text, comment = rows.apart_from_comment(line)
        if line.startswith("#") and self._grids.has_blocks_like(rows.row_of(place, line)):
            text, comment = line, ""
        text = rows.normalised(text)
        if comment and not comment.startswith(FURTHER_RULES):
            self._keep_prose(comment)
        if line != text and not text.strip():
            if comment and not comment.startswith(FURTHER_RULES):
                self._set_title(comment)
        elif rows.is_ruling(text):
            self._doubtful = [*self._doubtful[-MAX_SIZE:], Row(place, rows.split(text), text)]
        elif text.strip(" \x1a\x0c") in ("", "*"):  # a lone asterisk is an empty line of a Survo edit field
            self._doubtful = [*self._doubtful[-MAX_SIZE:], Row(place, [], text)]
        else:
            yield from self._add_row(rows.row_of(place, text))
        if comment.startswith(FURTHER_RULES) or (text.strip() and names_a_kind(comment)):
            yield from self._add_note(place, comment)

    def _set_title(self, title: str) -> None:
        """A comment that states something of the next grid outlasts the titles below it."""
        if names_a_kind(title) or not (names_a_kind(self._title) or self._title.startswith(FURTHER_RULES)):
            self._title = title

    def _add_note(self, place: str, note: str) -> Iterator[RawItem]:
        """It is for the puzzle above, unless the file's first further rules came before any puzzle."""
        if note.startswith(FURTHER_RULES) and (self._rules_lead or self._form is None):
            yield from self._end_grids()
            self._title, self._rules_lead = note, True
        elif self._grids:
            yield from self._add_doubtful_rows(None)
            yield from self._grids.add_note(note)
        elif note.startswith(FURTHER_RULES):
            try:
                yield Found(place, stated_in(note), is_note=True)
            except InvalidInput as error:
                yield Problem.at(place, error)

    def _add_row(self, row: Row) -> Iterator[RawItem]:
        is_prose = rows.is_prose(row.cells) and not is_lettered_heading(row)
        yield from self._add_doubtful_rows(None if is_prose else row)
        if is_prose and not self._grids.is_continued_by(row):
            yield from self._add_prose(row)
            return
        if any(row.cells):
            if is_lettered_heading(row):
                self._grids.add_gap()
            row = row._replace(note=self._title, prose=self._prose)
            self._title, self._prose, self._stray, self._form = "", "", [], Form.GRID
        yield from self._grids.add(row)

    def _add_prose(self, row: Row) -> Iterator[RawItem]:
        """In a batch it keeps its place as a bad line, unless it only says something of its neighbour."""
        self._set_title(text := " ".join(row.filled))
        self._keep_prose(text)
        if self._grids:
            self._grids.add_prose(self._prose)
        if self._form in (None, Form.GRID):
            yield from self._end_grids()
        elif not _ANNOTATION.fullmatch(text):
            self._stray.append(Problem.at(row.place, InvalidInput(f"{quoted(text)} is not a puzzle")))
            if len(self._stray) > MAX_STRAY_LINES:
                yield self._stray.pop(0)

    def _keep_prose(self, text: str) -> None:
        self._prose = f"{self._prose}{text}\n"[-MAX_PROSE:]

    def _add_doubtful_rows(self, next_row: Row | None) -> Iterator[RawItem]:
        """Where the blanks are dashes or spaces, an empty row looks like a ruling or a gap."""
        doubtful, neighbours = self._doubtful, [row for row in (self._last_row, next_row) if row]
        self._doubtful, self._last_row = [], next_row
        for row in doubtful:
            if row.line and any(rows.is_row_of_blanks(row, neighbour) for neighbour in neighbours):
                yield from self._grids.add(row)
            elif not row.cells and not rows.is_ruling(row.line):
                self._grids.add_gap()

    def _whole_line(self, items: list[Found | Problem], form: Form) -> Iterator[RawItem]:
        yield from self._iss.finish()
        if self._form is Form.GRID and not self._has_had_line:
            self._grids.drop_count_of_puzzles()
        yield from self._end_grids()
        note = self._title if self._title.startswith(FURTHER_RULES) else ""
        self._form, self._title, self._prose, self._has_had_line = form, "", "", True
        yield from (with_note(item, note) for item in items)

    def _end_grids(self) -> Iterator[RawItem]:
        stray, self._stray = self._stray, []
        yield from stray
        yield from self._add_doubtful_rows(None)
        yield from self._grids.finish()

    def _release(self, note: str) -> Iterator[RawItem]:
        items, self._in_prose = self._in_prose, []
        yield from (with_note(item, note) for item in items)

    def _end_document(self) -> Iterator[RawItem]:
        document, self._document = self._document, None
        if document:
            swallowed = document.give_back_whole_lines()
            items = document.items(self._options)
            if self._title and not swallowed:  # an array in prose, which may go on to list its numbers
                self._in_prose, self._title = [with_note(item, self._title) for item in items], ""
            else:
                yield from items
            for number, line in swallowed:
                yield from self._read(number, line)
