"""A puzzle or a grid in one value: a cell of a data set, or what a JSON key holds."""

import json
import re
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any

from gridwright.core.errors import InvalidInput
from gridwright.core.words import FURTHER_RULES
from gridwright.families.text.cells import Numbers, Row, Table, as_table, number_in
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.symbols import grid_from, size_with
from gridwright.formats.items import Found, Problem
from gridwright.formats.read import rows
from gridwright.formats.read.drawings import MOST_LINES, Drawing
from gridwright.formats.read.links import is_iss_text
from gridwright.formats.read.notes import as_note
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options
from gridwright.formats.read.tables import read_table

_INNERMOST_LIST = re.compile(r"\[([^\[\]]*)\]")


def puzzles_in_value(place: str, value: Any, options: Options) -> list[Found | Problem]:
    """None of them is a companion of the puzzle before it."""
    items = _items(place, value, options)
    return [
        Found(item.place, item.record, item.origin) if isinstance(item, Found) else Problem(item.error)
        for item in items
    ]


def _items(place: str, value: Any, options: Options) -> list[Found | Problem]:
    value = str(value) if isinstance(value, int) and value.bit_length() in range(100, 3000) else value
    if isinstance(value, str):
        if re.match(r'\s*\{\s*"', value):
            with suppress(ValueError, RecursionError):
                return [Found(place, json.loads(value))]
        if "\n" in value.strip() and not is_iss_text(value):
            return _in_lines(place, value.strip("\r\n").splitlines(), options)
        if items := read_one_line(place, value, options, True):
            return items
    table = table_in(place, value)
    if table and isinstance(value, dict):
        options.remark(f"{place}: the outer keys were taken for columns, as pandas writes them by default")
    return [read_table(table, options).item] if len(table) > 1 else []


def _in_lines(place: str, lines: list[str], options: Options) -> list[Found | Problem]:
    """A drawing or a grid, and any further rules with it."""
    drawing = Drawing.begun_by(0, lines[0], options.kind) if len(lines) <= MOST_LINES else None
    if drawing and list(takewhile(partial(drawing.takes, 0), lines[1:])) and drawing.is_drawn:
        return [drawing.item(place)]
    notes = [rows.apart_from_comment(line)[1] if FURTHER_RULES in line else as_note(line) for line in lines]
    if len(table := table_in(place, "\n".join(line for line, note in zip(lines, notes, strict=True) if not note))) < 2:
        return []
    table[-1] = table[-1]._replace(note=next(filter(None, notes), ""))
    return [read_table(table, options).item]


def table_in(place: str, value: Any) -> Table:
    """Its rows, if it is lists, lines, or lists as a program prints them."""
    if isinstance(value, dict):  # as pandas writes a table: each column maps row numbers to cells
        columns = [numbered(column) for column in numbered(value)]
        value = list(map(list, zip(*columns, strict=True))) if len(set(map(len, columns))) == 1 else []
    if isinstance(value, list):
        return _listed(place, [numbered(row) or row for row in value])
    if not isinstance(value, str):
        return []
    if value.count("[") > 1 and "[1,]" not in value:
        lines = [" ".join(row.split()).rstrip(",").replace("'", '"') for row in _INNERMOST_LIST.findall(value)]
    else:
        lines = [line for line in re.split(r"\n|\s/\s", rows.normalised(value)) if rows.apart_from_comment(line)[0]]
    table = [
        rows.row_of(place, line)._replace(line=line) for line in lines if line.strip() and not rows.is_ruling(line)
    ]
    return [row for row in table if any(row.cells) and not rows.is_prose(row.cells)]


def numbered(value: Any) -> list[Any]:
    """Its values, if its keys count up from 0."""
    is_numbered = isinstance(value, dict) and list(value) == list(map(str, range(len(value))))
    return list(value.values()) if is_numbered else []


def _listed(place: str, items: list[Any]) -> Table:
    if all(isinstance(row, list) and row and not any(isinstance(cell, list | dict) for cell in row) for row in items):
        return as_table(items, place)
    if any(isinstance(item, list | dict) for item in items):
        return []
    if size_with(len(items)) and all(len(str(item)) <= 4 for item in items):
        return as_table(in_rows(items), place)
    are_rows = all(isinstance(item, str) and len(rows.split(item)) + len(item) >= len(items) for item in items)
    table = [Row(place, rows.split(item)) for item in items] if are_rows else []
    return table if all(len(items) in (len(row.cells), len(row.packed)) for row in table) else []


def grid_in(value: Any) -> Numbers | None:
    """A bare grid of any kind, such as a solution. None if the value is something else."""
    if isinstance(value, str) and "[" not in value and all(len(part) > 3 for part in value.replace("/", " ").split()):
        with suppress(InvalidInput):
            return grid_from(value).tolist()  # type: ignore[no-any-return]
    grid = [list(map(number_in, row.cells)) for row in table_in("", value)]
    is_grid = len(grid) > 1 and all(len(row) == len(grid[0]) and None not in row for row in grid)
    return grid if is_grid else None  # type: ignore[return-value]
