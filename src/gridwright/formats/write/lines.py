"""Puzzles and grids as one line, as CSV and as JSON Lines."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

import msgspec
import numpy as np

from gridwright.bulk.forms import form_of
from gridwright.core.values import Grid
from gridwright.families.family import Family, Record

_FORMULA_START = re.compile(r"[\s\0-\x1f]*[=+\-@＝＋－＠]| *[\t\r\n]")  # spreadsheets skip what is invisible
_NUMBER = re.compile(r"[+-]?[0-9]*\.?[0-9]+([eE][+-]?[0-9]+)?")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_ENCODER = msgspec.json.Encoder(enc_hook=lambda array: array.tolist())


def json_line(value: Any) -> str:
    """In ASCII, so that no text can break the line or drive a terminal. JSON has no NaN, so that becomes null."""
    try:
        return _escaped(msgspec.json.format(_ENCODER.encode(value), indent=0).decode())
    except UnicodeEncodeError:  # half a surrogate pair, which only an escape can hold
        return json.dumps(value, default=np.ndarray.tolist)


def json_lines(values: list[Any]) -> list[str]:
    """`json_line` of each value. They were read by msgspec, and so have no lone surrogates."""
    text = _ENCODER.encode_lines(values).decode()
    return list(map(json_line, values)) if "[" in text or "{" in text else _escaped(text).split("\n")[:-1]


def _escaped(text: str) -> str:
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def json_stencil(shape: tuple[int, ...]) -> str:
    return json_line(np.zeros(shape, int))


def grid_line(puzzle: Family, grid: Grid) -> str:
    return form_of(puzzle).grid_line(grid)


def puzzle_line(puzzle: Family) -> str:
    return form_of(puzzle).line(puzzle)


def further_rules(puzzle: Family) -> Record:
    return form_of(puzzle).further_rules(puzzle)


def csv_rows(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def csv_label(label: object) -> str:
    """A user's value, written so that a spreadsheet will not run it as a formula."""
    if isinstance(label, str):
        return f"'{label}" if _FORMULA_START.match(label) and not _NUMBER.fullmatch(label) else label
    return "" if label is None else json_line(label) if isinstance(label, list | dict | bool) else str(label)


def may_be_formulas(cells: Sequence[str]) -> bool:
    """A quick test of a whole column, by the first character of each cell."""
    return any(not first.isalnum() and first not in "._" for first in set(map(itemgetter(slice(1)), cells)))


def unguarded(cell: str) -> str:
    """The value that `csv_label` wrote."""
    return cell[1:] if cell.startswith("'") and _FORMULA_START.match(cell, 1) else cell


def csv_grid(line: str) -> str:
    """A grid's line. A spreadsheet would round one that looks like a number, so slashes then part its rows."""
    if line.count(".") > 1 or not _NUMBER.fullmatch(line.removesuffix(".")):
        return line
    size = math.isqrt(len(line))
    return "/".join([line[start : start + size] for start in range(0, len(line), size)])


def unique_names(names: Iterable[str], taken: Sequence[str] = ()) -> list[str]:
    """A second column of one name is `name (2)`."""
    unique = dict.fromkeys(taken)
    for name in names:
        spellings = (name if number == 1 else f"{name} ({number})" for number in range(1, len(unique) + 2))
        unique[next(spelling for spelling in spellings if spelling not in unique)] = None
    return list(unique)[len(taken) :]
