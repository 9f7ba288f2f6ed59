"""Generated puzzles as a Parquet file, written a row group at a time. A row is the puzzle's record."""

import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family, Record
from gridwright.formats.write.generated import Batches
from gridwright.formats.write.lines import json_line

AS_JSON = ("steps", "constraints")  # their shapes vary, as no column type can
ROWS_PER_GROUP = 1024  # they wait as Python lists, and more would take memory and save no space


def parquet_pieces(batches: Batches) -> Iterator[bytes]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InvalidInput("Parquet needs pyarrow: pip install pyarrow") from None
    records, sink, writer = map(_row, chain.from_iterable(batches)), _Sink(), None
    for first in records:
        writer = writer or pyarrow.parquet.ParquetWriter(sink, _schema(first), compression="zstd")
        rows = [first, *islice(records, ROWS_PER_GROUP - 1)]
        writer.write_table(pyarrow.Table.from_pylist(rows, writer.schema))
        yield sink.taken()
    if writer:
        writer.close()
        yield sink.taken()


def _row(puzzle: Family) -> Record:
    return {key: json_line(value) if key in AS_JSON else value for key, value in puzzle.record().items()}


def _schema(first: Record) -> Any:
    """The first record's types, except where luck decides them: a null, or a key that may be absent."""
    import pyarrow

    known = dict.fromkeys(first.keys() & {"score", "er", "ep", "ed", "md", "te_depth"}, pyarrow.float64())
    if "grade" in first:
        known |= dict.fromkeys(["level", "hardest"], pyarrow.string()) | {
            "lower_bounds": pyarrow.list_(pyarrow.string())
        }
    inferred = {field.name: field.type for field in pyarrow.Table.from_pylist([first]).schema}
    return pyarrow.schema(inferred | known)


class _Sink(io.RawIOBase):
    """Holds what the Parquet writer has written, until it is taken."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def taken(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)
