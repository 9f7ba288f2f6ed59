"""Puzzles in bulk, from the commonest ways to write them: among other fields on a line, and as grids.

Each pattern takes only text whose meaning is plain, and leaves the rest to the general reader.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.words import FURTHER_RULES
from gridwright.families.text.form import BlockForm, with_slashes
from gridwright.families.text.symbols import classic_grids
from gridwright.formats.blocks.block import LARGEST_CELL, Block, bare_block
from gridwright.formats.blocks.stencils import blank_rows, spaced_numbers_in

_NOTE = r"(?!.*(?:[{?]|[^ \n]{26})).*"  # with no rules, link or grid in it
_FIELD, _BETWEEN = r"\w[\w./-]{0,24}", "[ \t,;]{1,9}"
_LINE = re.compile(
    f"(?:{_FIELD}{_BETWEEN}){{0,4}}([0-9.]{{81}})(?:{_BETWEEN}([1-9]{{81}}))?"
    f"(?:{_BETWEEN}{_FIELD}){{0,16}}(?: +# {_NOTE})?",
    re.ASCII,
)
_TABLE = "[0-9][0-9 /]*+"
_TABLE_LINE = re.compile(f"({_TABLE})(?:\t([0-9]+ {_TABLE}))?(?:\t{_FIELD}){{0,16}}", re.ASCII)

_COMMENT = f"# (?!{FURTHER_RULES}|[a-z]+\n|.*#){_NOTE}\n"
_GAP = f"(?:{_COMMENT})*+(?:(?:Grid|Puzzle|Sudoku) [0-9]{{1,9}})?\n(?:{_COMMENT}|\n)*+"
_RULING = re.escape("+-------+-------+-------+\n")
_BOXED_ROWS = r"(?:(?:\| [0-9.] [0-9.] [0-9.] ){3}\|\n){3}"
_STYLES = [f"(?:{between.join(['[0-9.]'] * 9)}\n){{9}}" for between in ("", " ", ",", ";", "\t")]
_GRID = re.compile(
    f"(?<=\n){_GAP}(?:(?P<plain>{'|'.join(_STYLES)})|{_RULING}(?P<boxed>(?:{_BOXED_ROWS}{_RULING}){{3}}))(?={_GAP})"
)
_NOT_CELLS = b" ,;\t|+-\n"


def read_fields(lines: list[bytes], first_line: int, kind: str, form: BlockForm) -> Block | None:
    """One puzzle a line, perhaps with its solution after it."""
    matches = takewhile(bool, map((_TABLE_LINE if form.sum_keys else _LINE).fullmatch, _decoded(lines).split("\n")))
    parts = list(map(re.Match.groups, matches))  # type: ignore[arg-type]
    if not parts:
        return None
    puzzles, solutions = zip(*parts, strict=True)
    block = from_cells(kind, form, puzzles, solutions, np.arange(first_line, first_line + len(parts)))
    if not block or not isinstance(grids := block.extra.get("solution"), np.ndarray):
        return block
    # A map of regions has a number beside itself, and a full grid beside another is a second puzzle.
    is_solution = (grids[:, :, 1:] != grids[:, :, :-1]).all(axis=(1, 2)) & grids.all(axis=(1, 2)) & (block.blanks() > 0)
    return block if is_solution.all() else block[: is_solution.argmin()]


def from_cells(
    kind: str, form: BlockForm, puzzles: Sequence[str], solutions: Sequence[str | None], lines: NDArray[np.int64]
) -> Block | None:
    """The first puzzles, as long as they are plain and all or none of them have a solution."""
    givens, sums = _tables(puzzles, form) if form.sum_keys else (classic_grids(list(puzzles)), {})
    count, extra = min(len(givens), alike(solutions)), dict(sums)
    if count and solutions[0]:
        extra["solution"] = _grids(solutions[:count], givens.shape[1:], form)  # type: ignore[arg-type]
        count = len(extra["solution"])
    return bare_block(kind, givens, lines, **extra)[:count].while_plain() if count else None


def alike(cells: Sequence[Any]) -> int:
    """How many of the first cells are all filled, or all empty."""
    if all(cells) or not any(cells):
        return len(cells)
    return list(map(bool, cells)).index(not cells[0])


def _tables(texts: Sequence[str], form: BlockForm) -> tuple[NDArray[np.uint8], dict[str, NDArray[Any]]]:
    """Each has slashes between its rows, and the shape of the first."""
    *rows, bottom = texts[0].split(" / ")
    height, width = len(rows), bottom.count(" ") + 1
    if not 0 < height * width <= LARGEST_CELL:
        return np.empty(0, np.uint8), {}
    numbers = spaced_numbers_in(list(texts), with_slashes(blank_rows(height, width, with_sums=True)))
    body = numbers[:, :-width].reshape(-1, height, width + 1)
    sums = dict(zip(form.sum_keys, (body[..., -1], numbers[:, -width:]), strict=True))
    return body[..., :-1].clip(max=LARGEST_CELL).astype(np.uint8), sums


def _grids(texts: Sequence[str], shape: tuple[int, ...], form: BlockForm) -> NDArray[Any]:
    if form.sum_keys:
        return spaced_numbers_in(list(texts), with_slashes(blank_rows(shape[0], shape[1]))).reshape(-1, *shape)
    return classic_grids([text.replace("/", "") for text in texts] if "/" in texts[0] else list(texts))


def read_grids(lines: list[bytes], first_line: int, kind: str) -> Block | None:
    """The first run of grids with gaps between them, which need not start at the first line."""
    text, cells, starts = _decoded(lines), [], []
    match, position, line = _GRID.search(text), 0, first_line
    while match:
        start = match.start(match.lastindex or 0)
        line, position = line + text.count("\n", position, start), start
        starts.append(line)
        cells.append(text[start : match.end()].encode().translate(None, _NOT_CELLS).decode())
        match = _GRID.match(text, match.end())
    return bare_block(kind, classic_grids(cells), np.array(starts)) if cells else None


def _decoded(lines: list[bytes]) -> str:
    """Only comments may have more than ASCII in them."""
    return b"\n".join(lines).decode("ascii", "replace")
