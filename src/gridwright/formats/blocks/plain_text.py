"""Puzzles in bulk, from the commonest ways to write them: among other fields on a line, in CSV, and as grids.

Each pattern takes only text whose meaning is plain, and leaves the rest to the general reader.
"""

import functools
import re
from itertools import takewhile

import numpy as np

from gridwright.core.words import FURTHER_RULES
from gridwright.families.family import GAME_KEYS
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.read.puzzle_rows import Header
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import classic_grids
from gridwright.survo.puzzle import Survo

MOST_COLUMNS = 100

_CELLS = "[0-9.]{81}"
_FIELD, _BETWEEN = r"\w[\w./-]{0,24}", "[ \t,;]{1,9}"
_LINE = re.compile(
    f"(?:{_FIELD}{_BETWEEN}){{0,4}}(?P<givens>{_CELLS})(?:{_BETWEEN}(?P<solution>[1-9]{{81}}))?"
    f"(?:{_BETWEEN}{_FIELD}){{0,16}}(?: +# [^?&]*)?",
    re.ASCII,
)
_TABLE = "[0-9][0-9 /]*+"
_TABLE_LINE = re.compile(f"(?P<table>{_TABLE})(?:\t{_TABLE}(?:\t{_FIELD}){{0,16}})?", re.ASCII)
_OTHER_CSV_CELL = r"[\w .>=-]{0,99}"
_CSV_CELLS = {
    **dict.fromkeys((*Sudoku.own_keys, *Survo.own_keys, *GAME_KEYS, "rules"), ""),
    "id": r"(?P<id>[\w.-]{1,99})?",
}
_CSV_CELLS_OF = {
    Sudoku.kind: {"puzzle": f"(?P<givens>{_CELLS})", "solution": f"(?P<solution>{_CELLS})?"},
    Survo.kind: {"puzzle": f"(?P<table>{_TABLE})", "solution": f"(?P<solution>{_TABLE})?"},
}

_COMMENT = f"# (?!{FURTHER_RULES}).*\n"
_GAP = f"(?:{_COMMENT})*+(?:(?:Grid|Puzzle|Sudoku) [0-9]{{1,9}})?\n(?:{_COMMENT}|\n)*+"
_RULING = re.escape("+-------+-------+-------+\n")
_BOXED_ROWS = r"(?:(?:\| [0-9.] [0-9.] [0-9.] ){3}\|\n){3}"
_STYLES = [f"(?:{between.join(['[0-9.]'] * 9)}\n){{9}}" for between in ("", " ", ",", ";", "\t")]
_GRID = re.compile(
    f"(?<=\n){_GAP}(?:(?P<plain>{'|'.join(_STYLES)})|{_RULING}(?P<boxed>(?:{_BOXED_ROWS}{_RULING}){{3}}))(?={_GAP})"
)
_NOT_CELLS = b" ,;\t|+-\n"


def read_fields(lines: list[bytes], first_line: int) -> Block | None:
    """One puzzle a line, perhaps with its solution after it."""
    block = _matching(_LINE, lines, first_line)
    if not block or not isinstance(solutions := block.extra.get("solution"), np.ndarray):
        return block
    has_every_number = np.bitwise_or.reduce(np.left_shift(1, solutions, dtype=np.int16), axis=(1, 2)) == 0b1111111110
    return block if has_every_number.all() else block[: has_every_number.argmin()]


def read_table_lines(lines: list[bytes], first_line: int) -> Block | None:
    """One Survo table a line. What follows a tab is not kept."""
    return _matching(_TABLE_LINE, lines, first_line)


def read_csv(lines: list[bytes], first_line: int, header: Header) -> Block | None:
    """One puzzle a row."""
    if not len(set(header.columns)) == len(header.columns) <= MOST_COLUMNS:
        return None
    return next(filter(None, (_matching(_csv_row(header, kind), lines, first_line) for kind in _CSV_CELLS_OF)), None)


@functools.lru_cache(maxsize=4)
def _csv_row(header: Header, kind: str) -> re.Pattern[str]:
    known = _CSV_CELLS | _CSV_CELLS_OF[kind] | {"kind": kind}
    cells = (known.get(column, _OTHER_CSV_CELL) for column in header.columns)
    return re.compile(header.delimiter.join(cells), re.ASCII)


def _matching(pattern: re.Pattern[str], lines: list[bytes], first_line: int) -> Block | None:
    """The first lines, as long as they match and have the same parts."""
    matches = list(map(re.Match.groups, takewhile(bool, map(pattern.fullmatch, _decoded(lines).split("\n")))))  # type: ignore[arg-type]
    if not matches:
        return None
    parts = dict(zip(pattern.groupindex, zip(*matches, strict=True), strict=True))
    count = min(len(list(takewhile(bool if texts[0] else _is_absent, texts))) for texts in parts.values())
    found = {key: list(texts[:count]) for key, texts in parts.items() if texts[0]}
    if "table" in found:
        from gridwright.formats.blocks.plain_tables import read_tables

        return read_tables(found, first_line)
    extra: dict[str, Column] = {"kind": Sudoku.kind}
    if "id" in found:
        extra["id"] = found["id"]
    if "solution" in found:
        extra["solution"] = classic_grids(found["solution"])
    return Block(classic_grids(found["givens"]), np.arange(first_line, first_line + count), extra)


def _is_absent(text: str | None) -> bool:
    return text is None


def read_grids(lines: list[bytes], first_line: int) -> Block | None:
    """The first run of grids with gaps between them, which need not start at the first line."""
    text, cells, starts = _decoded(lines), [], []
    match, position, line = _GRID.search(text), 0, first_line
    while match:
        start = match.start(match.lastindex or 0)
        line, position = line + text.count("\n", position, start), start
        starts.append(line)
        cells.append(text[start : match.end()].encode().translate(None, _NOT_CELLS).decode())
        match = _GRID.match(text, match.end())
    return Block(classic_grids(cells), np.array(starts)) if cells else None


def _decoded(lines: list[bytes]) -> str:
    """Only comments may have more than ASCII in them."""
    return b"\n".join(lines).decode("ascii", "replace")
