"""CSV in a stream of lines: rows that go on over a line break, and the header that starts a data set."""

import re
from collections.abc import Iterator

from gridwright.families.text.cells import number_in
from gridwright.formats.items import Found, Problem
from gridwright.formats.read import rows
from gridwright.formats.read.columns import PUZZLE_NAMES, named_column
from gridwright.formats.read.data_sets import DataSet
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options

_OPEN_FIELD = re.compile(r'(?:^|[,;\t]) *"(?:[^"]|"")*+$')
_LONGEST_HEADER = 1 << 14  # characters

Line = tuple[str, str]  # its place and its text


class QuotedLines:
    """Joins the lines of a row that has line breaks within quotes."""

    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._length = 0

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, place: str, line: str) -> Iterator[Line]:
        is_odd = line.count('"') % 2
        if not self._lines and not (is_odd and _OPEN_FIELD.search(line) and not line.startswith(rows.COMMENT_STARTS)):
            yield place, line
        elif self._lines and is_odd:
            lines, self._lines, self._length = [*self._lines, (place, line)], [], 0
            yield lines[0][0], "\n".join(text for _, text in lines)
        else:
            self._lines.append((place, line))
            self._length += len(line) + 1
            if self._length > rows.MAX_FIELD:
                yield from self.finish()

    def finish(self) -> Iterator[Line]:
        """A quote that never closed was only a stray one."""
        lines, self._lines, self._length = self._lines, [], 0
        return iter(lines)


class DelimitedRows:
    """A line of names becomes a header once the next line proves to be its row."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.data_set: DataSet | None = None
        self.delimiter = ","
        self._names: tuple[str, list[str]] | None = None  # the line before, with its delimiter, if it could be a header

    def read(self, place: str, line: str) -> list[Found | Problem] | None:
        """None for a line that is neither a header nor a row."""
        if not line.strip(' ,;\t"'):
            return [] if self.data_set else None
        names, self._names = self._names, None
        if names and (data_set := self._started_by(line, *names)):
            self.data_set, self.delimiter = data_set, names[0]
        is_row = self._has_puzzle(line)
        if not is_row and (names := _names_in(line)) and not self._is_a_puzzle(place, line):
            if self._is_surely_header(names[1]):
                self.data_set, self.delimiter = DataSet(_trimmed(names[1]), self._options), names[0]
                return []
            self._names = names
        if self.data_set and (is_row or self._is_faulty_row(line)):
            return [self.data_set.read(place, rows.delimited_fields(line, self.delimiter))]
        return None

    def takes(self, line: str) -> bool:
        """If so, a cell such as `{6f96}` starts no JSON."""
        return not line.startswith('{"') and self._has_puzzle(line)

    def _is_a_puzzle(self, place: str, line: str) -> bool:
        """A game ID may be all letters and commas."""
        return any(isinstance(item, Found) for item in read_one_line(place, line, self._options.silenced()))

    def _has_puzzle(self, line: str) -> bool:
        if not self.data_set:
            return False
        cells = rows.delimited_fields(line, self.delimiter)
        return (len(cells) > 1 or len(self.data_set.names) == 1) and self.data_set.has_puzzle_in(cells)

    def _is_faulty_row(self, line: str) -> bool:
        text = rows.apart_from_comment(line)[0]
        is_one_column = self.data_set is not None and len(self.data_set.names) == 1 and " " not in text
        return bool(text.strip()) and (self.delimiter in text or is_one_column)

    def _is_surely_header(self, names: list[str]) -> bool:
        """Ours, the one that was asked for, or the same again, or another that names a puzzle's column."""
        lowered = {name.strip().lower() for name in names}
        if self._options.column is not None and named_column([name.strip() for name in names], self._options.column):
            return True
        return {"kind", "puzzle"} <= lowered or (bool(self.data_set) and not lowered.isdisjoint(PUZZLE_NAMES))

    def _started_by(self, line: str, delimiter: str, names: list[str]) -> DataSet | None:
        cells, trimmed = rows.delimited_fields(line, delimiter), _trimmed(names)
        if len(cells) != len(names) or len(_trimmed(cells)) > len(trimmed):
            return None
        if len(trimmed) == 1 and trimmed[0] not in PUZZLE_NAMES:  # a title
            return None
        data_set = DataSet(trimmed, self._options._replace(column=None))
        is_named = data_set.names_a_puzzle and len(trimmed) > 1 and None in map(number_in, cells)
        return DataSet(trimmed, self._options) if data_set.has_puzzle_in(cells) or is_named else None


def _names_in(line: str) -> tuple[str, list[str]] | None:
    if len(line) > _LONGEST_HEADER or not re.search(r"[^\W\d_]", line) or line.startswith(rows.COMMENT_STARTS):
        return None
    delimiter = rows.delimiter_of(line) or ","
    names = rows.delimited_fields(line, delimiter)
    are_names = all(len(name) < 64 and (not name.strip() or re.search(r"[^\W\d_]|^#$", name)) for name in names)
    return (delimiter, names) if are_names else None


def _trimmed(cells: list[str]) -> list[str]:
    """A sheet has empty columns after its last."""
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)]
