"""A file of answers as text, and their column if it is a table."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import IO

from gridwright.formats.read import streams
from gridwright.formats.read.arrays import parquet_as_text
from gridwright.formats.read.columns import named_column
from gridwright.formats.read.rows import DELIMITERS
from gridwright.formats.read.spreadsheets import sheets_as_text

Table = tuple[list[str], int, list[list[str]]]  # a header, the index of the answers' column in it, and the rows

MOST_TITLE_LINES = 10  # above a header


def texts_of(stream: IO[bytes]) -> list[str]:
    """One for each sheet of a workbook, or else just one."""
    data = b"".join(streams.unpacked(streams.pieces_of(stream)))
    if data.startswith(streams.WORKBOOKS):
        return sheets_as_text(data)
    text = parquet_as_text(data) if data.startswith(streams.PARQUET) else streams.as_utf8(data).decode()
    return [text.replace("\r\n", "\n").replace("\r", "\n")]


def column_in(texts: list[str], names: Sequence[str], count: int) -> list[str] | None:
    """The cells under the first of these names. Empty rows are left out, unless the count needs them."""
    for _, index, rows in tables_in(texts, names):
        filled = [row for row in rows if "".join(row).strip() and row != ["```"]]
        is_placed = len(filled) < count <= len(rows) and not any("".join(row).strip() for row in rows[count:])
        return ["".join(row[index : index + 1]) for row in (rows[:count] if is_placed else filled)]
    return None


def tables_in(texts: list[str], names: Sequence[str]) -> Iterator[Table]:
    return (table for text in texts for table in _tables(text, names))


def _tables(text: str, names: Sequence[str]) -> Iterator[Table]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for line, delimiter in product(islice(re.finditer(".+", text), MOST_TITLE_LINES), DELIMITERS):
        rows = csv.reader(io.StringIO(text[line.start() :]), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            header = [name.strip() for name in next(rows)]
            if name := next(filter(None, (named_column(header, name) for name in names)), None):
                body = [row for row in rows if row or len(header) == 1]
                is_title = len(header) == 1 and (name not in names or line.start() or any(row[1:] for row in body))
                if not is_title and not line[0].lstrip().startswith(("{", "[")):
                    yield header, header.index(name), body
