"""Parquet files, which are data sets, and NumPy's own files, which hold a grid or many."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.formats.items import Found, Problem
from gridwright.formats.read import streams
from gridwright.formats.read.data_sets import DataSet
from gridwright.formats.read.grids import MAX_COLUMNS
from gridwright.formats.read.objects import items_in
from gridwright.formats.read.options import Options
from gridwright.formats.write.lines import csv_rows

ROWS_AT_ONCE = 1024
MAX_NPY = 256 << 20  # bytes

Runs = Iterator[Iterator[Found | Problem]]


def read_parquet(pieces: Iterator[bytes], options: Options) -> Runs:
    with _parquet_file(pieces) as file:
        batches = map(_rows, file.iter_batches(ROWS_AT_ONCE))
        first = next(batches, [])
        if len(first) <= MAX_COLUMNS and all(isinstance(cell, int | float | None) for row in first for cell in row):
            yield items_in("row 1", first, options)  # the table is itself a grid
            return
        data_set = DataSet(file.schema_arrow.names, options)
        for index, rows in enumerate(chain([first], batches)):
            yield (data_set.read(f"row {number}", row) for number, row in enumerate(rows, index * ROWS_AT_ONCE + 1))


def parquet_as_text(data: bytes) -> str:
    """As CSV."""
    with _parquet_file([data]) as file:
        return csv_rows([file.schema_arrow.names, *_rows(file.read())])


@contextmanager
def _parquet_file(pieces: Iterable[bytes]) -> Iterator[Any]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InvalidInput("Parquet needs pyarrow: pip install pyarrow") from None
    with tempfile.TemporaryFile() as copy:  # its index is at its end, where a pipe cannot look
        copy.writelines(pieces)
        try:
            yield pyarrow.parquet.ParquetFile(copy)
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise InvalidInput(f"this Parquet file cannot be read: {error}") from None


def _rows(batch: Any) -> list[list[Any]]:
    """Dates and their like become what JSON can hold."""
    columns = [msgspec.to_builtins(column.to_pylist(), str_keys=True, enc_hook=str) for column in batch.columns]
    if "constraints" in (names := batch.schema.names):
        index = names.index("constraints")
        columns[index] = [list(map(_own_fields, cell)) if isinstance(cell, list) else cell for cell in columns[index]]
    return list(map(list, zip(*columns, strict=True)))


def _own_fields(constraint: Any) -> Any:
    """Parquet gives each constraint the fields of all the others too, as nulls."""
    is_record = isinstance(constraint, dict)
    return {key: value for key, value in constraint.items() if value is not None} if is_record else constraint


def read_npy(pieces: Iterator[bytes], options: Options) -> Runs:
    try:
        array = np.load(io.BytesIO(streams.whole(pieces, "a NumPy file", MAX_NPY)), allow_pickle=False)
    except InvalidInput:
        raise
    except (ValueError, EOFError, MemoryError, SyntaxError) as error:
        raise InvalidInput(f"this NumPy file cannot be read: {error}") from None
    if not array.size or not array.ndim:
        return
    is_many = array.ndim == 3 or array.dtype.kind == "U" or (array.ndim == 2 and array.shape[1] == 81 != len(array))
    parts = enumerate(array if is_many else [array], 1)
    yield chain.from_iterable(items_in(f"grid {number}", part.tolist(), options) for number, part in parts)
