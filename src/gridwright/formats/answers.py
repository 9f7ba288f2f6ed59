"""Reading the answers that `check` judges."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import IO, Any

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, number_grid
from gridwright.family import Family
from gridwright.formats.items import Found, Problem, RawItem
from gridwright.formats.reading import read_records
from gridwright.formats.tables import answer_record
from gridwright.sudoku.symbols import grid_from


def answer_in(record: Mapping[str, Any], puzzle: Family) -> Grid:
    """A record's solution if it has one, or else its givens with its entries."""

    def grid(key: str) -> Grid:
        value = record[key]
        value = grid_from(value) if isinstance(value, str) else value
        return number_grid(value, puzzle.givens.shape, None, "the answer", puzzle.cell_name)

    if record.get("solution") is not None:
        return grid("solution")
    answer = np.zeros_like(puzzle.givens)
    for key in ("givens", "entries"):
        if record.get(key) is not None:
            answer = np.where(grid(key), grid(key), answer)
    return answer


class Answers:
    """A file of answers, one for each puzzle in turn. The puzzle's shape tells cells from sums."""

    def __init__(self, stream: IO[Any]) -> None:
        self._puzzle: Family
        runs = read_records(stream, lambda table: answer_record(table, self._puzzle))
        self._items: Iterator[RawItem] = chain.from_iterable(runs)

    def next_for(self, puzzle: Family) -> Grid:
        self._puzzle = puzzle
        item = next(self._items, None)
        if isinstance(item, Problem):
            raise item.error
        if not isinstance(item, Found):
            raise InvalidInput("there are fewer answers than puzzles")
        try:
            return answer_in(item.record, puzzle)
        except InvalidInput as error:
            raise Problem.at(item.place, error).error from None

    def skip(self) -> None:
        """Pass over the answer to a puzzle that could not be read."""
        if hasattr(self, "_puzzle"):
            next(self._items, None)

    def any_left(self) -> bool:
        return hasattr(self, "_puzzle") and next(self._items, None) is not None
