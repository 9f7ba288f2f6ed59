"""Reading puzzles from a file, a stream or a string. The format is known by its content."""

import codecs
import io
import os
import re
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block
from gridwright.formats.blocks.long_text import LongTextReader
from gridwright.formats.items import Found, Problem, RawItem
from gridwright.formats.read.grids import TableReader
from gridwright.formats.read.json_text import MAX_DOCUMENT
from gridwright.formats.read.opensudoku import read_collection
from gridwright.formats.read.tables import puzzle_record
from gridwright.formats.records import FAMILIES, checked_kind, puzzle_from

Item = Family | Problem | Block

PIECE = 1 << 19  # bytes; a piece and what is made of it stay in the processor's cache
_WORKBOOK = b"PK\x03\x04"
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<[?!a-z]")


def read(source: str | os.PathLike[str] | IO[Any], kind: str | None = None) -> Iterator[Family]:
    """The puzzles in a file, read as they are asked for. Raises `InvalidInput` on reaching a bad one."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as stream:
            yield from puzzles_in(read_items(stream, kind))
    else:
        yield from puzzles_in(read_items(source, kind))


def parse(text: str, kind: str | None = None) -> Iterator[Family]:
    """The puzzles in a string, as `read` would find them in a file."""
    return read(io.StringIO(text), kind)


def puzzles_in(runs: Iterable[Iterable[Item]]) -> Iterator[Family]:
    for item in one_by_one(chain.from_iterable(runs)):
        if isinstance(item, Problem):
            raise item.error
        yield item


def one_by_one(items: Iterable[Item]) -> Iterator[Family | Problem]:
    for item in items:
        yield from item.puzzles() if isinstance(item, Block) else [item]


def read_items(stream: IO[Any], kind: str | None) -> Iterator[Iterator[Item]]:
    """The puzzles and problems, in runs. Each run is at hand without waiting for more input, and must be used up."""
    kind = None if kind is None else checked_kind(kind)
    sdx = str(getattr(stream, "name", "")).lower().endswith(".sdx")
    for run in read_records(stream, partial(puzzle_record, kind=kind, sdx=sdx), [kind] if kind else FAMILIES):
        yield (_built(item, kind) if isinstance(item, Found) else item for item in run)


def _built(found: Found, kind: str | None) -> Family | Problem:
    try:
        puzzle = puzzle_from(found.record, kind)
    except InvalidInput as error:
        return Problem.at(found.place, error, found.record)
    puzzle.place = found.place
    return puzzle


def read_records(stream: IO[Any], read_table: TableReader, blocks: Collection[str] = ()) -> Iterator[Iterator[RawItem]]:
    """Runs of unchecked records, and `blocks` of those kinds.

    Raises `InvalidInput` if nothing more can be read, or if there was nothing.
    """
    empty = True

    def noting(items: Iterable[RawItem]) -> Iterator[RawItem]:
        nonlocal empty
        for item in items:
            empty = False
            yield item

    yield from map(noting, _runs(_pieces(stream), read_table, blocks))
    if empty:
        raise InvalidInput("there is no puzzle in this input")


def _runs(pieces: Iterator[bytes], read_table: TableReader, blocks: Collection[str]) -> Iterator[Iterable[RawItem]]:
    first = next(pieces, b"")
    if first.startswith(_WORKBOOK):
        from gridwright.formats.read.spreadsheets import read_workbook

        yield read_workbook(_whole(first, pieces), read_table)
    elif _XML.match(first):
        yield read_collection(_whole(first, pieces).removeprefix(codecs.BOM_UTF8).lstrip())
    elif b"\0" in first:
        raise InvalidInput("this is neither UTF-8 text nor an xlsx workbook; save it as one of those")
    else:
        reader = LongTextReader(read_table, blocks)
        yield from map(reader.feed, _whole_lines(chain([first], pieces)))
        yield reader.finish()


def _pieces(stream: IO[Any]) -> Iterator[bytes]:
    read_some = getattr(stream, "read1", stream.read)  # read1 returns what a pipe has, without waiting for more
    while piece := read_some(PIECE):
        yield piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece


def _whole(first: bytes, pieces: Iterator[bytes]) -> bytes:
    data = bytearray(first)
    for piece in pieces:
        data += piece
        if len(data) > MAX_DOCUMENT:
            raise TooLarge(f"a workbook or XML file may have {MAX_DOCUMENT >> 20} MB")
    return bytes(data)


def _whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only after a line's end. A last carriage return waits, since a line feed may follow."""
    rest = b""
    for piece in pieces:
        end = piece.rfind(b"\n") + 1 or piece.rfind(b"\r", 0, -1) + 1
        if end:
            yield rest + memoryview(piece)[:end]
        rest = piece[end:] if end else rest + piece
        if len(rest) > MAX_DOCUMENT:
            raise TooLarge(f"a line has more than {MAX_DOCUMENT >> 20} MB; write one puzzle per line")
    yield rest
