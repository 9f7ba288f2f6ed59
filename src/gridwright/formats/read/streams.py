"""From a stream to its bytes: in pieces, whole, unpacked, or as whole lines of UTF-8."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from gridwright.core.errors import InvalidInput, TooLarge

PIECE = 1 << 19  # bytes; a piece and what is made of it stay in the processor's cache
MAX_WHOLE = 16 << 20  # bytes of what cannot be read in pieces
MAX_WIDE_TEXT = 256 << 20  # bytes; room for a full sheet

_GZIP = b"\x1f\x8b"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and xls files start
PARQUET, NUMPY = b"PAR1", b"\x93NUMPY"
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


def pieces_of(stream: IO[Any]) -> Iterator[bytes]:
    read_some = getattr(stream, "read1", stream.read)  # read1 returns what a pipe has, without waiting for more
    while piece := read_some(PIECE):
        yield piece.encode(errors="replace") if isinstance(piece, str) else piece


def whole(pieces: Iterable[bytes], what: str, most: int = MAX_WHOLE) -> bytes:
    data = bytearray()
    for piece in pieces:
        data += piece
        if len(data) > most:
            raise TooLarge(f"{what} may have {most >> 20} MB")
    return bytes(data)


def unpacked(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The same pieces, unless they are a gzip file."""
    first = next(pieces, b"")
    pieces = chain([first], pieces)
    try:
        if first.startswith(_GZIP):
            pieces = iter(partial(gzip.GzipFile(fileobj=io.BufferedReader(_Rejoined(pieces))).read, PIECE), b"")
        yield from pieces
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidInput(f"this gzip file is damaged: {error}") from None


def as_utf8(data: bytes) -> bytes:
    """From UTF-8, from what Windows calls ANSI, or from UTF-16 with its byte-order mark."""
    if data.isascii():
        return data
    from bs4.dammit import UnicodeDammit

    return (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or "").encode()


def whole_lines(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only after a line's end. A last carriage return waits, since a line feed may follow."""
    rest = b""
    for piece in pieces:
        end = piece.rfind(b"\n") + 1 or piece.rfind(b"\r", 0, -1) + 1
        if end:
            yield rest + memoryview(piece)[:end]
        rest = piece[end:] if end else rest + piece
        if len(rest) > MAX_WHOLE:
            raise TooLarge(f"a line has more than {MAX_WHOLE >> 20} MB; write one puzzle per line")
    yield rest


class _Rejoined(io.RawIOBase):
    """A stream again, after its first piece has been looked at."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._rest = pieces, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._pieces, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count
