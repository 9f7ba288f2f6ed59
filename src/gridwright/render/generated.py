"""Generated puzzles as text. All but the grid is in comments, so a plain puzzle can be read back."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

import numpy as np

from gridwright.core.words import FURTHER_RULES, aligned, column_letters, dimensions
from gridwright.families.family import Family
from gridwright.render.terminal import draw, in_boxes
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import marks_text

LONE_MARK = "*"  # or the cell would look filled
RATING_LABELS = {"score": "score", "er": "ER", "md": "MD", "hardest": "hardest step:"}


def text_pieces(batches: Iterable[list[Family]]) -> Iterator[str]:
    done = 0
    for batch in batches:
        yield "".join(_text(puzzle, number) for number, puzzle in enumerate(batch, done + 1))
        done += len(batch)


def _text(puzzle: Family, number: int) -> str:
    extra = puzzle.extra
    rating = [f"{label} {extra[key]}" for key, label in RATING_LABELS.items() if extra.get(key) is not None]
    title = f"Puzzle {number}: {', '.join([extra['grade'], *rating])}" if rating else f"Puzzle {number}"
    solution = " / ".join(" ".join(map(str, row)) for row in extra["solution"])
    steps = [f"{index}. {step['technique']}: {step['text']}" for index, step in enumerate(extra.get("steps", ()), 1)]
    rules = list(_further_rules(puzzle))
    notes = [*[FURTHER_RULES] * bool(rules), *rules, f"Solution: {solution}", *steps]
    lines = [f"# {title}", _grid(puzzle), *(f"# {note}" for note in notes)]
    return "\n" * (number > 1) + "\n".join(lines) + "\n"


def _further_rules(puzzle: Family) -> Iterator[str]:
    """What the drawing of the grid does not show."""
    if not isinstance(puzzle, Sudoku):
        yield from (f"{key.capitalize()}: {value}" for key, value in puzzle.settings().items() if "sums" not in key)
        return
    size, box, diagonals, windows, regions, cages = puzzle.layout
    if "box" in puzzle.settings() and not regions:
        yield "There are no boxes." if 1 in box else f"Boxes are {dimensions(box)}."
    if diagonals:
        yield "Each diagonal holds every number once."
    if windows:
        yield f"Each window holds every number once. Windows are {dimensions(box)}, with a gap of one cell all round."
    if regions:
        yield "Regions:"
        yield from aligned(np.array(list(ascii_lowercase))[np.reshape(regions, (size, size)) - 1].tolist())
    if cages:
        labels = {
            cell: f"{column_letters(index)}:{cage.sum}" for index, cage in enumerate(cages) for cell in cage.cells
        }
        yield "Cages, each with its letter and its sum:"
        yield from aligned([[labels[row + 1, column + 1] for column in range(size)] for row in range(size)])


def _grid(puzzle: Family) -> str:
    """A practice position shows its entries and its pencil marks."""
    if not isinstance(puzzle, Sudoku) or puzzle.entries is None:
        return draw(puzzle)
    filled, marks = (puzzle.givens + puzzle.entries).tolist(), puzzle.candidates or []
    cells = [
        [_cell(number, candidates) for number, candidates in zip(*rows, strict=True)]
        for rows in zip(filled, marks, strict=True)
    ]
    has_lone_marks = any(len(candidates) == 1 for row in marks for candidates in row)
    return in_boxes(cells, puzzle.layout) + f"\n# {LONE_MARK} is before an empty cell's only mark." * has_lone_marks


def _cell(number: int, candidates: list[int]) -> str:
    return LONE_MARK * (len(candidates) == 1) + marks_text(candidates or [number])
