"""A data set's rows in bulk, as long as each is a plain puzzle and columns that are only carried along."""

import csv
from contextlib import suppress
from dataclasses import replace
from itertools import repeat, takewhile

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.registry import kind_named
from gridwright.families.origin import Header
from gridwright.families.text.form import BlockForm
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.blocks.plain_text import alike, from_cells
from gridwright.formats.keys import OWN_COLUMNS, is_doubtful, puzzle_keys

Columns = list[list[str]]


def columns_in(lines: list[bytes], first_line: int, delimiter: str, width: int) -> tuple[Columns, NDArray[np.int64]]:
    """The first rows that have so many cells, none of them guarded against a spreadsheet, and where each starts."""
    text = b"\n".join(lines).decode(errors="replace")
    if not any(sign in text for sign in ('"', "'", f"{delimiter} ", "\n ")) and not text.startswith(" "):
        # Splitting is far quicker than the library.
        counts = np.array(list(map(bytes.count, lines, repeat(delimiter.encode()))))
        count = int(np.argmin(np.append(counts == width - 1, False)))
        cells = text.replace("\n", delimiter).split(delimiter)
        return [cells[index : count * width : width] for index in range(width)], first_line + np.arange(count)
    texts = [f"{line}\n" for line in text.split("\n")]
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, starts = [], [first_line]
    with suppress(csv.Error):  # the lines may end within a row
        for row in takewhile(lambda row: len(row) == width and not any(cell[:1] == "'" for cell in row), reader):
            rows.append(row)
            starts.append(first_line + reader.line_num)
    return list(map(list, zip(*rows, strict=True))), np.array(starts[:-1])


def read_columns(
    table: Columns,
    starts: NDArray[np.int64],
    header: Header,
    keys: list[str],
    answers: str | None,
    form: tuple[str, BlockForm],
) -> Block | None:
    """`keys` are the record's names for the columns. That of the `answers` is carried whatever it holds."""
    kind, columns = form[0], dict(zip(keys, table, strict=True))
    puzzles, count = columns.pop(keys[header.puzzle]), len(starts)
    solutions = [None] * count if header.solution is None else columns[keys[header.solution]]
    of_puzzles, own_keys = {*puzzle_keys(), "rules", "steps"}, kind_named(kind).puzzle_class.own_keys
    for key, cells in list(columns.items()):
        if key == "kind":
            count = min(count, _how_many_are(kind, columns.pop(key)))
        elif key != answers and (key in of_puzzles or key == "id" or is_doubtful(key, own_keys)):
            count = min(count, alike(cells) if key == "id" or not cells[0] else 0)
        if key != answers and (key in of_puzzles or key in OWN_COLUMNS) and not cells[0]:
            columns.pop(key, None)
    block = from_cells(*form, puzzles[:count], solutions[:count], starts) if count else None
    if not block:
        return None
    extra: dict[str, Column] = {key: column for key, column in block.extra.items() if key != "solution"}
    extra |= {key: cells[: len(block)] for key, cells in columns.items()}
    extra |= {key: column for key, column in block.extra.items() if key == "solution"}
    return replace(block, extra=extra, is_bare=False, header=header, columns=[cells[: len(block)] for cells in table])


def _how_many_are(value: str, cells: list[str]) -> int:
    return len(cells) if cells.count(value) == len(cells) else len(list(takewhile(value.__eq__, cells)))
