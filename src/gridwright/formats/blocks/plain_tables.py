"""Survo tables in bulk, each on one line with slashes between its rows, as the commands write them."""

import numpy as np

from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.blocks.stencils import blank_rows, spaced_numbers_in
from gridwright.formats.write.lines import with_slashes
from gridwright.search.join.tables import fits
from gridwright.survo.puzzle import Survo


def read_tables(parts: dict[str, list[str]], first_line: int) -> Block | None:
    """The first tables, as long as they have one shape and are `survo_tables.evident`."""
    *rows, bottom = parts["table"][0].split(" / ")
    height, width = len(rows), bottom.count(" ") + 1
    if min(height, width) < 2 or not fits(height, width):
        return None
    numbers = spaced_numbers_in(parts["table"], with_slashes(blank_rows(height, width, with_sums=True)))
    body = numbers[:, :-width].reshape(-1, height, width + 1)
    givens, row_sums, column_sums = body[..., :-1], body[..., -1], numbers[:, -width:]
    cells, sums = height * width, np.hstack([row_sums, column_sums])
    total = cells * (cells + 1) // 2
    is_plain = (row_sums.sum(axis=1) == total) & (column_sums.sum(axis=1) == total) & sums.all(axis=1)
    is_plain &= (givens <= cells).all(axis=(1, 2)) & (sums != sums[:, :1]).any(axis=1)  # or it could be a magic square
    count = len(is_plain) if is_plain.all() else int(is_plain.argmin())

    extra: dict[str, Column] = {"kind": Survo.kind, "row_sums": row_sums, "column_sums": column_sums}
    if "id" in parts:
        extra["id"] = parts["id"]
    if "solution" in parts:
        solutions = spaced_numbers_in(parts["solution"], with_slashes(blank_rows(height, width)))
        extra["solution"], count = solutions.reshape(-1, height, width), min(count, len(solutions))
    return Block(givens.astype(np.uint8), first_line + np.arange(len(givens)), extra)[:count]
