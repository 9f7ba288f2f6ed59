"""Drawing a table with a sum after each row and under each column."""

from collections.abc import Sequence

from gridwright.core.words import aligned, column_letters
from gridwright.families.text.form import Cells


def with_sums(cells: Cells, row_sums: Sequence[int], column_sums: Sequence[int], labelled: bool) -> str:
    letters, *rows, sums = aligned([list(map(column_letters, range(len(column_sums)))), *cells, column_sums])
    labels = aligned([[number] for number in range(1, len(rows) + 1)]) if labelled else [""] * len(rows)
    gap = "  " if labelled else ""
    margin = " " * len(labels[0]) + gap
    ends = aligned([[total] for total in row_sums])
    lines = [f"{label}{gap}{row} | {end}" for label, row, end in zip(labels, rows, ends, strict=True)]
    lines += [f"{margin}{'-' * len(sums)}-+", margin + sums]
    return "\n".join([margin + letters, *lines] if labelled else lines)
