"""Positions in which a technique is the next step. `python -m benchmarks.examples` found the stored ones."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from gridwright.bulk.registry import kind_named
from gridwright.families.family import Family, Record
from gridwright.families.text.symbols import grid_from, text_of
from gridwright.logic.board import Board

FILE = files(__package__) / "examples.jsonl"
CLASSIC = {"kind": "sudoku"}  # the settings of a puzzle whose grids are stored as strings


class Example(NamedTuple):
    technique: str
    settings: Record  # the puzzle's kind and rules
    givens: str | list[list[int]]
    filled: str | list[list[int]]
    struck: list[int]  # the candidates that earlier steps took out, as flat indices of `Board.possible`
    easier: str = ""  # the easiest technique that has a step here too, if it comes before this one

    @classmethod
    def of(cls, technique: str, puzzle: Family, board: Board, easier: str = "") -> "Example":
        settings = {"kind": puzzle.kind, **puzzle.settings()}
        givens, filled = (
            text_of(grid) if settings == CLASSIC else grid.tolist() for grid in (puzzle.givens, board.grid)
        )
        struck = np.flatnonzero(Board.start(puzzle.rules, board.grid).possible & ~board.possible).tolist()
        return cls(technique, settings, givens, filled, struck, easier)

    def game(self) -> Family:
        """The puzzle, with the position as its entries and pencil marks."""
        givens, filled = (
            grid_from(grid) if isinstance(grid, str) else np.array(grid) for grid in (self.givens, self.filled)
        )
        record, make = self.settings | {"givens": givens}, kind_named(self.settings["kind"]).puzzle_class.from_record
        board = Board.start(make(record).rules, filled)
        board.possible.flat[self.struck] = False
        rows = np.arange(givens.size).reshape(givens.shape).tolist()
        return make(
            record | {"entries": filled - givens, "candidates": [list(map(board.candidates, row)) for row in rows]}
        )


@cache
def stored_examples() -> dict[str, list[Example]]:
    """Each technique's, the clearest first."""
    examples: dict[str, list[Example]] = {}
    for line in FILE.read_text().splitlines():
        example = Example(*json.loads(line))
        examples.setdefault(example.technique, []).append(example)
    return examples
