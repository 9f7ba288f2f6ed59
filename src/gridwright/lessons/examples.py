"""Positions in which a technique is the next step. `python -m benchmarks.examples` found the stored ones."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from gridwright.bulk.registry import kind_named
from gridwright.core.values import Grid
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
            text_of(each) if settings == CLASSIC else each.tolist() for each in (puzzle.givens, board.grid)
        )
        struck = np.flatnonzero(Board.start(puzzle.rules, board.grid).possible & ~board.possible).tolist()
        return cls(technique, settings, givens, filled, struck, easier)

    def game(self) -> Family:
        """The puzzle, with the position as its entries and pencil marks."""
        givens, filled = _grid(self.givens), _grid(self.filled)
        puzzle = kind_named(self.settings["kind"]).puzzle_class.from_record(self.settings | {"givens": givens})
        board = Board.start(puzzle.rules, filled)
        board.possible.flat[self.struck] = False
        marks = [list(map(board.candidates, row)) for row in np.arange(givens.size).reshape(givens.shape)]
        return puzzle.from_record(puzzle.record() | {"entries": filled - givens, "candidates": marks})


def _grid(stored: str | list[list[int]]) -> Grid:
    return grid_from(stored) if isinstance(stored, str) else np.array(stored)


@cache
def stored_examples() -> dict[str, list[Example]]:
    """Each technique's, the clearest first."""
    examples: dict[str, list[Example]] = {}
    for line in FILE.read_text().splitlines():
        example = Example(*json.loads(line))
        examples.setdefault(example.technique, []).append(example)
    return examples
