"""Workbooks. Each sheet is read like a CSV file."""

import functools
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import quoted
from gridwright.formats.items import RawItem
from gridwright.formats.read.grids import TableReader
from gridwright.formats.read.text import TextReader
from gridwright.sudoku.symbols import MAX_SIZE

MAX_UNPACKED = 64 << 20  # bytes
MAX_CELLS = 4_000_000  # from A1 to the last used row and column
EXACT_FLOATS = 10**15

_UNREADABLE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_USED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>')  # a cell that is only styled closes itself


def read_workbook(data: bytes, read_table: TableReader) -> Iterator[RawItem]:
    for name, rows in _sheets(data):
        reader = TextReader(read_table)
        # A sheet has no edge: the grid's last rows and columns may be empty, and then are not in the file.
        width = max(map(len, rows), default=0) + MAX_SIZE
        for number, values in enumerate(chain(rows, [[]] * MAX_SIZE), 1):
            line = "\t".join(map(_text, values)) + "\t" * (width - max(len(values), 1))
            yield from reader.read_line(f"sheet {quoted(name)}, row {number}", line)
        yield from reader.finish()


def workbook_as_text(data: bytes) -> str:
    """A line for each row, with tabs between its cells, and an empty line after each sheet."""
    return "\n\n".join("\n".join("\t".join(map(_text, row)).rstrip() for row in rows) for _, rows in _sheets(data))


def _sheets(data: bytes) -> Iterator[tuple[str, list[list[Any]]]]:
    try:
        _require_room(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            _require_few_cells(f"sheet {quoted(name)}", *(index + 1 for index in sheet.end or (0, 0)))
            yield name, sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except InvalidInput:
        raise
    except _UNREADABLE as error:
        raise InvalidInput(f"this workbook cannot be read: {error}") from None


def _require_room(archive: zipfile.ZipFile) -> None:
    """The library lays a whole sheet out in memory, so two cells that are far apart would take gigabytes."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise TooLarge(f"a workbook may unpack to {MAX_UNPACKED >> 20} MB")
    for name in archive.namelist():
        height = width = 0
        for cell in _USED_CELL.finditer(archive.read(name) if "worksheets/" in name else b""):
            height, width = max(height, int(cell[2])), max(width, _column_number(cell[1]))
        _require_few_cells("a sheet", height, width)


@functools.cache
def _column_number(letters: bytes) -> int:
    return 26 * _column_number(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0


def _require_few_cells(sheet: str, height: int, width: int) -> None:
    if height * (width + MAX_SIZE) > MAX_CELLS:
        raise TooLarge(f"{sheet} is too large; the limit is {MAX_CELLS:,} cells")


def _text(value: object) -> str:
    """A number too long to have kept its digits stays a float, and so is refused."""
    if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_FLOATS:
        return str(int(value))
    return " ".join(str(value.value if isinstance(value, CellError) else value).split())
