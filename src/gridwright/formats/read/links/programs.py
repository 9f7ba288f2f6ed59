"""Links and JSON of the setters' programs: f-puzzles, SudokuPad and SudokuMaker."""

import re
from urllib.parse import unquote

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Record
from gridwright.formats.read.links.addresses import has_grid_beside_link
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import COMMENT_STARTS

_PAYLOAD = re.compile(r"(?:^|(?<=[/=\s\"'(<])|(?<=scl)|(?<=ctc)|(?<=fpuz)|(?<=fpuzzles))N4[\w+/=$ -]*+", re.ASCII)
_BARE = re.compile(r"\s*(?:scl|ctc|fpuz|fpuzzles)?N4[IS][\w+/%$-]{20}")
_HOSTS = re.compile(r"f-puzzles\.com|sudokupad\.|crackingthecryptic\.com|sudokumaker\.app", re.IGNORECASE)
_UNCOMPRESSED = re.compile(r"\{(?:id|ce|cs|metadata):(?:.*\}|.*)", re.DOTALL)
_SHORT_LINK = (
    "this is a short link, whose puzzle is kept on a server, and Gridwright makes no network request. Open it in a "
    "browser and copy the long link, which has the puzzle in it: Export in f-puzzles, Share in SudokuMaker, or "
    "the text at sudokupad.app/api/puzzle/ID"
)


def read_text(text: str, options: Options) -> list[Record] | None:
    is_link = bool(_HOSTS.search(text)) and not text.lstrip().startswith(("#", *COMMENT_STARTS))
    if not is_link and not _BARE.match(text):
        return None
    if not _PAYLOAD.search(unquote(text)) and has_grid_beside_link(text, options):
        return None  # the short link only says where the grid is from
    links = [part for part in re.split(r"(?=https?://)", text) if _HOSTS.search(part)]
    return [_read_link(unquote(link), options) for link in links or [text]]


def _read_link(text: str, options: Options) -> Record:
    from gridwright.formats.read.links.unpacking import parsed, unpacked

    if zipped := _UNCOMPRESSED.search(text):
        value = parsed(zipped[0])
    elif payload := _PAYLOAD.search(text):
        value = unpacked(payload[0])
    else:
        raise InvalidInput(_SHORT_LINK)
    if not isinstance(value, dict) or (record := read_object(value, options)) is None:
        raise InvalidInput("this link holds no puzzle of f-puzzles, SudokuPad or SudokuMaker")
    return record


def read_object(value: Record, options: Options) -> Record | None:
    if value.keys().isdisjoint(("grid", "cells", "formatVersion")):
        return None
    from gridwright.formats.read.links import fpuzzles, sudokumaker, sudokupad

    for name, program in (("f-puzzles", fpuzzles), ("SudokuPad", sudokupad), ("SudokuMaker", sudokumaker)):
        if program.is_puzzle(value):
            try:
                record: Record = program.read(value, options)
            except InvalidInput:
                raise
            except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)[:80]
                raise InvalidInput(f"this is not laid out as {name} writes a puzzle: {cause}") from None
            return record
    return None
