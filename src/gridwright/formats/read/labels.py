"""Row and column labels around a grid. Column labels in letters are dropped earlier, with the titles."""

import re
from collections.abc import Sequence

from gridwright.core.words import column_letters
from gridwright.formats.read.rows import Row, Table
from gridwright.formats.read.shapes import used_columns

_PREFIX = re.compile(r"^(row|r|c)\s*(?=[0-9])|[:.]$", re.IGNORECASE)


def counts_up(labels: Sequence[str]) -> bool:
    """1, 2, 3, … or A, B, C, … or r1, r2, …, or from 0, as pandas writes them."""
    bare = [_PREFIX.sub("", label).upper() for label in labels]
    spellings = (str, lambda index: str(index + 1), column_letters)
    return any(all(label == spelled(index) for index, label in enumerate(bare)) for spelled in spellings)


def without_heading(table: Table) -> Table:
    """Without a first row of column numbers. It has no label of its own, while the rows below it do."""
    heading, *rows = [row for row in table if any(row.cells)]
    if heading.filled[0].upper() == "A" and len(heading.filled) <= 2 and 1 < len(used_columns(rows)) <= 3:
        return rows  # a Survo table of one column; elsewhere a lone A is the number 10
    numbers = list(heading.packed) if len(heading.filled) < len(heading.packed) <= 9 else heading.filled
    if len(rows) < 3 or len(numbers) < 2 or not counts_up(numbers):
        return table
    column = min(row.cells.index(row.filled[0]) for row in rows)
    labels = [row.cells[column] for row in rows[:-1] if column < len(row.cells)]  # the last row may hold sums
    starts_later = not any(heading.cells[: column + 1]) or len(heading.packed) < len(rows[0].packed) == len(numbers) + 1
    has_corner = starts_later or len(heading.cells) < len(rows[0].cells)
    return rows if has_corner and len(labels) == len(rows) - 1 and counts_up(labels) else table


def without_row_labels(table: Table, certain: bool = False) -> Table | None:
    """A square grid with a label before each row, less the labels. Unless `certain`, its last column must be in use."""
    rows = [row for row in table if any(row.cells)]
    column, size = min(row.cells.index(row.filled[0]) for row in rows), len(rows)
    if size < 3 or any(len(row.cells) <= column for row in rows) or not counts_up([row.cells[column] for row in rows]):
        return None
    bodies = [Row(row.place, row.cells[column + 1 :]) for row in rows]
    if all(len(body.packed) == size > len(body.cells) for body in bodies):
        return bodies
    if any(len(body.cells) < size or any(body.cells[size:]) for body in bodies):
        return None
    certain = certain or not rows[0].cells[column].isdigit() or any(body.cells[size - 1] for body in bodies)
    return [Row(body.place, [cell or "0" for cell in body.cells[:size]]) for body in bodies] if certain else None
