"""Writing a square or a cube of any size, a row at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.formats.write.lines import json_line


class Style(NamedTuple):
    between: tuple[str, str, str]  # cells, rows and layers
    opening: str = ""
    closing: str = ""
    ending: str = "\n"


STYLES = {
    "text": Style((" ", "\n", "\n\n")),
    "line": Style((" ", " / ", " // ")),
    "csv": Style((",", "\r\n", "\r\n\r\n"), ending="\r\n"),
    "jsonl": Style((", ", ", ", ", "), "[", "]", "}\n"),
}


def grid_pieces(grid: Grid, format_name: str, record: Record, key: str) -> Iterator[str]:
    """The text of the grid, piece by piece. In JSON it is the record's last key."""
    style = STYLES[format_name]
    cell = _cell(grid.max(), format_name)
    row = style.opening + style.between[0].join([cell] * grid.shape[-1]) + style.closing
    if format_name == "jsonl":
        yield f"{json_line(record).removesuffix('}')}, {json_line(key)}: "
    yield from _nested(grid, row, style)
    yield style.ending


def square_pieces(arrays: Iterable[Grid], format_name: str, record: Record) -> Iterator[str]:
    """Many small squares on 1 to n². One is written as a pattern, which is far quicker to fill than to write again."""
    gap = STYLES[format_name].ending if format_name in ("text", "csv") else ""
    for index, squares in enumerate(arrays):
        largest = squares[0].size
        pattern = "".join(grid_pieces(np.full_like(squares[0], largest), format_name, record, "givens"))
        pattern = pattern.replace(str(largest), _cell(largest, format_name))
        yield gap * bool(index) + gap.join([pattern] * len(squares)) % tuple(squares.ravel().tolist())


def _cell(largest: int, format_name: str) -> str:
    return f"%{len(str(largest))}d" if format_name == "text" else "%d"


def _nested(grid: Grid, row: str, style: Style) -> Iterator[str]:
    if grid.ndim == 1:
        yield row % tuple(grid.tolist())
        return
    for index, part in enumerate(grid):
        yield style.between[grid.ndim - 1] if index else style.opening
        yield from _nested(part, row, style)
    yield style.closing
