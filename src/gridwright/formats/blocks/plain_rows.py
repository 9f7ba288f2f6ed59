"""A data set's rows in bulk, as long as each is a plain puzzle and columns that are only carried along."""

import csv
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import numpy as np

from gridwright.bulk.registry import kind_named
from gridwright.families.origin import Header
from gridwright.families.text.form import BlockForm
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.blocks.plain_text import alike, from_cells
from gridwright.formats.keys import is_doubtful, puzzle_keys

LEFT_OUT_IF_EMPTY = ("id", "kind", "solution", "rules", "steps")


def rows_in(lines: list[bytes], first_line: int, delimiter: str, width: int) -> tuple[list[list[str]], list[int]]:
    """The first rows that have so many cells, none of them guarded against a spreadsheet, and where each starts."""
    texts = [f"{line}\n" for line in b"\n".join(lines).decode(errors="replace").split("\n")]
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, starts = [], [first_line]
    with suppress(csv.Error):  # the lines may end within a row
        for row in takewhile(lambda row: len(row) == width, reader):
            rows.append(row)
            starts.append(first_line + reader.line_num)
    if any("'" in text for text in texts):
        rows = list(takewhile(lambda row: not any(cell.startswith("'") for cell in row), rows))
    return rows, starts[: len(rows)]


def read_rows(
    rows: list[list[str]],
    starts: list[int],
    header: Header,
    keys: list[str],
    answers: str | None,
    form: tuple[str, BlockForm],
) -> Block | None:
    """`keys` are the record's names for the columns. That of the `answers` is carried whatever it holds."""
    kind, columns = form[0], dict(zip(keys, zip(*rows, strict=True), strict=True))
    puzzles, count = columns.pop(keys[header.puzzle]), len(rows)
    solutions = [None] * count if header.solution is None else columns[keys[header.solution]]
    of_puzzles, own_keys = {*puzzle_keys(), "rules", "steps"}, kind_named(kind).puzzle_class.own_keys
    for key, cells in list(columns.items()):
        if key == "kind":
            count = min(count, alike([cell == kind for cell in [kind, *columns.pop(key)]]) - 1)
        elif key != answers and (key in of_puzzles or key == "id" or is_doubtful(key, own_keys)):
            count = min(count, alike(cells) if key == "id" or not cells[0] else 0)
        if key != answers and (key in of_puzzles or key in LEFT_OUT_IF_EMPTY) and not cells[0]:
            columns.pop(key, None)
    block = from_cells(*form, puzzles[:count], solutions[:count], np.array(starts)) if count else None
    if not block:
        return None
    extra: dict[str, Column] = {key: column for key, column in block.extra.items() if key != "solution"}
    extra |= {key: list(cells[: len(block)]) for key, cells in columns.items()}
    extra |= {key: column for key, column in block.extra.items() if key == "solution"}
    return replace(block, extra=extra, is_bare=False, header=header, rows=rows[: len(block)])
