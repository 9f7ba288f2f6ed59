"""Workbooks. Each visible sheet is read like a CSV file."""

import functools
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import quoted
from gridwright.families.text.symbols import MAX_SIZE
from gridwright.formats.items import RawItem
from gridwright.formats.read.options import Options
from gridwright.formats.read.text import TextReader

MAX_UNPACKED = 64 << 20  # bytes
MAX_CELLS = 4_000_000  # from A1 to the last used row and column
EXACT_FLOATS = 10**15

_UNREADABLE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_USED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>')  # a cell that is only styled closes itself
_FORMULA = re.compile(rb'<c( r="[A-Z0-9]+")[^<>]*+>\s*+<f[ >/](?:[^<]++|</f>|</?v ?/?>)*+</c>')
_STORED_VALUE = re.compile(rb"<v ?/?>([^<]*)")


def read_workbook(data: bytes, options: Options) -> Iterator[RawItem]:
    for name, rows in _sheets(data, options):
        reader = TextReader(options)
        # A sheet has no edge: the grid's last rows and columns may be empty, and then are not in the file.
        width = max(map(len, rows), default=0) + MAX_SIZE
        for number, values in enumerate(chain(rows, [[]] * MAX_SIZE), 1):
            line = "\t".join(map(_field, values)) + "\t" * (width - max(len(values), 1))
            yield from reader.read_row(f"sheet {quoted(name)}, row {number}", line)
        yield from reader.finish()


def sheets_as_text(data: bytes) -> list[str]:
    """A line for each row, with tabs between its cells."""
    sheets = (rows for _, rows in _sheets(data, Options().silenced()))
    return ["\n".join("\t".join(map(_field, row)).rstrip() for row in rows) for rows in sheets]


def _sheets(data: bytes, options: Options) -> Iterator[tuple[str, list[list[Any]]]]:
    try:
        if data.startswith(b"PK"):
            _require_room(archive := zipfile.ZipFile(io.BytesIO(data)))
            data = _with_uncalculated_marked(archive) or data
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                options.remark(f"sheet {quoted(about.name)} is hidden, and was not read")
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            _require_few_cells(f"sheet {quoted(about.name)}", *(index + 1 for index in sheet.end or (0, 0)))
            yield about.name, sheet.to_python(skip_empty_area=False, preserve_errors=True)
    except InvalidInput:
        raise
    except _UNREADABLE as error:
        raise InvalidInput(f"this workbook cannot be read: {error}") from None


def _with_uncalculated_marked(archive: zipfile.ZipFile) -> bytes | None:
    """The library gives a formula with no stored value as an empty cell, so each becomes a text that is refused."""
    parts = {name: archive.read(name) for name in archive.namelist()}
    stores_zeros = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")  # in place of the values

    def marked(cell: re.Match[bytes]) -> bytes:
        value = _STORED_VALUE.search(cell[0])
        is_stored = value and (value[1] or b' t="str"' in cell[0]) and not (stores_zeros and value[1] == b"0")
        return cell[0] if is_stored else b'<c%s t="inlineStr"><is><t>#UNCALCULATED!</t></is></c>' % cell[1]

    changed = {name: _FORMULA.sub(marked, part) if "worksheets/" in name else part for name, part in parts.items()}
    if changed == parts:
        return None
    with zipfile.ZipFile(data := io.BytesIO(), "w") as copy:
        for name, part in changed.items():
            copy.writestr(name, part)
    return data.getvalue()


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


def _field(value: object) -> str:
    """A number too long to have kept its digits stays a float, and so is refused."""
    if isinstance(value, float) and value.is_integer() and abs(value) < EXACT_FLOATS:
        return str(int(value))
    text = str(value.value if isinstance(value, CellError) else value).replace("\r", "").rstrip().lstrip("\n\t")
    return '"{}"'.format(text.replace('"', '""')) if re.search('["\t\n]', text) else text
