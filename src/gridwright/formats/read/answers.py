"""Reading the answers that `check` judges."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, number_grid
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Found, Problem, RawItem
from gridwright.formats.read.files import read_records
from gridwright.formats.read.tables import answer_record
from gridwright.formats.records import FAMILIES
from gridwright.sudoku.symbols import classic_grids, grid_from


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


def answers_in(block: Block) -> NDArray[Any] | None:
    """`answer_in` for each of its records, or None unless all are plain grids."""
    solutions = block.extra.get("solution", block.givens)
    if not isinstance(solutions, np.ndarray):
        solutions = classic_grids(list(block.values("solution")))
    return solutions if solutions.shape == block.givens.shape else None


def _one_by_one(items: Iterable[RawItem]) -> Iterator[Found | Problem]:
    for item in items:
        if not isinstance(item, Block):
            yield item
        elif (grids := answers_in(item)) is None:
            yield from (Found(puzzle.place, puzzle.record()) for puzzle in item.puzzles())
        else:
            for line, grid in zip(item.lines.tolist(), grids, strict=True):
                yield Found(f"line {line}", {"solution": grid})


class Answers:
    """A file of answers, one for each puzzle in turn. The puzzle's shape tells cells from sums."""

    def __init__(self, stream: IO[Any]) -> None:
        self._puzzle: Family
        runs = read_records(stream, lambda table: answer_record(table, self._puzzle), FAMILIES)
        self._items = _one_by_one(chain.from_iterable(runs))

    def next_for(self, puzzle: Family) -> Grid:
        self._puzzle = puzzle
        item = next(self._items, None)
        if isinstance(item, Problem):
            raise item.error
        if item is None:
            raise InvalidInput("there are fewer answers than puzzles")
        if isinstance(grid := item.record.get("solution"), np.ndarray) and grid.shape == puzzle.givens.shape:
            return grid  # from a block, and so checked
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
