"""Generated puzzles as lines, JSON Lines and CSV. Each writer turns batches of puzzles into pieces of a file."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from gridwright.families.family import Family
from gridwright.formats.write.lines import csv_grid, csv_rows, further_rules, grid_line, json_line, puzzle_line

Batches = Iterable[list[Family]]

RATING_COLUMNS = ("grade", "score", "er", "ep", "ed", "md", "level", "hardest")
LINE_COLUMNS = ("grade", "score", "er", "md")


def jsonl_pieces(batches: Batches) -> Iterator[str]:
    for batch in batches:
        yield "".join([json_line(puzzle.record()) + "\n" for puzzle in batch])


def line_pieces(batches: Batches) -> Iterator[str]:
    """The puzzle, its solution and its rating, with tabs between."""
    for batch in batches:
        columns = [column for column in LINE_COLUMNS if batch[0].extra.get(column) is not None]
        rows = ([*_both_grids(puzzle), *(str(puzzle.extra[column]) for column in columns)] for puzzle in batch)
        yield "".join(["\t".join(row) + "\n" for row in rows])


def csv_pieces(batches: Batches) -> Iterator[str]:
    """What a line cannot hold, such as cages or steps, goes in further columns as JSON."""
    columns = None
    for batch in batches:
        if columns is None:
            record = batch[0].record()
            more = dict.fromkeys([*further_rules(batch[0]), "entries", "candidates", "steps"])
            columns = [key for key in (*RATING_COLUMNS, *more) if key in record]
            yield csv_rows([["kind", "puzzle", "solution", *columns]])
        yield csv_rows([puzzle.kind, *map(csv_grid, _both_grids(puzzle)), *_cells(puzzle, columns)] for puzzle in batch)


def _both_grids(puzzle: Family) -> tuple[str, str]:
    return puzzle_line(puzzle), grid_line(puzzle, np.array(puzzle.extra["solution"]))


def _cells(puzzle: Family, columns: list[str]) -> list[Any]:
    record = puzzle.record() if columns else {}
    return [json_line(value) if isinstance(value, list | bool) else value for value in map(record.get, columns)]
