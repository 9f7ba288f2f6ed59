"""Generated puzzles as text, lines, JSON Lines and CSV."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwright.bulk.forms import form_of
from gridwright.families.family import Family
from gridwright.families.text.form import with_slashes
from gridwright.formats.readable import as_text
from gridwright.formats.write.lines import csv_grid, csv_rows, further_rules, grid_line, json_line, puzzle_line

RATING_COLUMNS = ("grade", "score", "er", "ep", "ed", "md", "level", "hardest")
RATING_LABELS = {"score": "score", "er": "ER", "md": "MD", "hardest": "hardest step:"}
LINE_COLUMNS = ("grade", "score", "er", "md")


@dataclass
class PuzzleWriter:
    """It turns one batch after another into a piece of the file. Its fields are all that it remembers."""

    format_name: str
    written: int = 0
    columns: list[str] | None = None  # of a CSV file; its first puzzle decides

    def text_of(self, batch: list[Family]) -> str:
        first, self.written = self.written + 1, self.written + len(batch)
        if self.format_name == "text":
            return "".join(_text(puzzle, number) for number, puzzle in enumerate(batch, first))
        if self.format_name == "csv":
            return self._csv(batch) if batch else ""
        if self.format_name == "line":
            return "".join(map(_line, batch))
        return "".join([json_line(puzzle.record()) + "\n" for puzzle in batch])

    def _csv(self, batch: list[Family]) -> str:
        """What a line cannot hold, such as cages or steps, goes in further columns as JSON."""
        header = []
        if self.columns is None:
            record = batch[0].record()
            more = dict.fromkeys([*further_rules(batch[0]), "entries", "candidates", "steps"])
            self.columns = [key for key in (*RATING_COLUMNS, *more) if key in record]
            header = [["kind", "puzzle", "solution", *self.columns]]
        rows = ([puzzle.kind, *map(csv_grid, _both_grids(puzzle)), *_cells(puzzle, self.columns)] for puzzle in batch)
        return csv_rows([*header, *rows])


def _text(puzzle: Family, number: int) -> str:
    """With its rating, solution and steps in comments."""
    extra = puzzle.extra
    rating = [f"{label} {extra[key]}" for key, label in RATING_LABELS.items() if extra.get(key) is not None]
    title = f"Puzzle {number}: {', '.join([extra['grade'], *rating])}" if rating else f"Puzzle {number}"
    steps = [f"{index}. {step['technique']}: {step['text']}" for index, step in enumerate(extra.get("steps", ()), 1)]
    notes = [f"Solution: {with_slashes(extra['solution'])}", *steps]
    lines = [f"# {title}", as_text(puzzle, form_of(puzzle).draw_game(puzzle)), *(f"# {note}" for note in notes)]
    return "\n" * (number > 1) + "\n".join(lines) + "\n"


def _line(puzzle: Family) -> str:
    """The puzzle, its solution and its rating, with tabs between."""
    rating = [str(value) for value in map(puzzle.extra.get, LINE_COLUMNS) if value is not None]
    return "\t".join([*_both_grids(puzzle), *rating]) + "\n"


def _both_grids(puzzle: Family) -> tuple[str, str]:
    return puzzle_line(puzzle), grid_line(puzzle, np.array(puzzle.extra["solution"]))


def _cells(puzzle: Family, columns: list[str]) -> list[Any]:
    record = puzzle.record() if columns else {}
    return [json_line(value) if isinstance(value, list | bool) else value for value in map(record.get, columns)]
