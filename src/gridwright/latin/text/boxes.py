"""A grid drawn in boxes, with marks on its edges, labels in its cells and clues around it; and the way back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted, quoted
from gridwright.families.text.cells import Numbers, Row
from gridwright.families.text.form import Cells

WALL, OPEN, GREATER, LESS = "_", "o", ">", "<"  # the signs speak of the cell to the left, or above
NARROWEST, NARROWEST_LABELLED = 3, 5  # cells, in characters

_BESIDE = {WALL: "|", OPEN: " ", GREATER: ">", LESS: "<"}
_BELOW = {WALL: "-", OPEN: " ", GREATER: "v", LESS: "^"}


class Marks(NamedTuple):
    edges: str = ""  # one mark for each of `squares.edges`, or none if all are walls
    labels: Sequence[str] = ()  # one for each cell, or none
    outside: Sequence[str] = ()  # one for each of `squares.views`, or none


def drawn(cells: Cells, marks: Marks) -> str:
    size = len(cells)
    width = max([NARROWEST_LABELLED, *map(len, marks.labels)]) | 1 if marks.labels else NARROWEST + (size > 9)
    edges, outside = marks.edges or WALL * 2 * size * (size - 1), marks.outside or [""] * 4 * size
    above, below, left, right = (outside[side * size : (side + 1) * size] for side in range(4))
    margin = max(len(clue) + bool(clue) for clue in left)

    def ruling(row: int) -> str:
        inner = edges[size * (size - 1) + row - 1 :: size - 1] if 0 < row < size else WALL * size
        return " " * margin + "+" + "".join(_BELOW[mark].center(width, "- "[mark == OPEN]) + "+" for mark in inner)

    def between_bars(row: int, texts: Sequence[str]) -> str:
        bars = [*map(_BESIDE.__getitem__, edges[row * (size - 1) : (row + 1) * (size - 1)]), "|"]
        return "|" + "".join(text + bar for text, bar in zip(texts, bars, strict=True))

    def beyond(clues: Sequence[str]) -> list[str]:
        return [" " * (margin + 1) + " ".join(clue.center(width) for clue in clues)] * any(clues)

    lines = beyond(above)
    for row, numbers in enumerate(cells):
        lines.append(ruling(row))
        if labels := marks.labels[row * size : (row + 1) * size]:
            lines.append(between_bars(row, [label.ljust(width) for label in labels]))
        lines.append(f"{left[row]:{margin}}{between_bars(row, [text.center(width) for text in numbers])} {right[row]}")
    return "\n".join(line.rstrip() for line in [*lines, ruling(size), *beyond(below)])


def read_drawn(lines: Sequence[str]) -> tuple[Numbers, Marks]:
    """The corners of the first ruling show where the columns are. The marks come whole, with no list left out."""
    rulings = [index for index, line in enumerate(lines) if line.lstrip().startswith("+")]
    corners = [index for index, character in enumerate(lines[rulings[0]]) if character == "+"]
    if (size := len(rulings) - 1) != len(corners) - 1 or size < 2:
        raise InvalidInput(f"this drawing has {counted(size, 'row')} of {counted(len(corners) - 1, 'cell')}")
    lines = [line.ljust(corners[-1] + 1) for line in lines]

    def fields(line: str) -> list[str]:
        return [line[start + 1 : end].strip() for start, end in pairwise(corners)]

    def beyond(rest: Sequence[str]) -> list[str]:
        clues = fields(rest[0]) if rest else [""] * size
        if list(filter(None, clues)) != " ".join(rest).split():
            raise InvalidInput(f"the clues {quoted(' '.join(' '.join(rest).split()))} are not in line with the columns")
        return clues

    bands = [lines[top + 1 : bottom] for top, bottom in pairwise(rulings)]
    for number, band in enumerate(bands, 1):
        if len(band) not in (1, 2) or any(line[corners[0]] + line[corners[-1]] != "||" for line in band):
            raise InvalidInput(f"row {number} of this drawing must be one or two lines, with | under the outer corners")
    rows = [band[-1] for band in bands]
    beside = [_mark(row[corner], _BESIDE) for row in rows for corner in corners[1:-1]]
    below = [[_mark(_middle(text), _BELOW) for text in fields(lines[index])] for index in rulings[1:-1]]
    edges = "".join([*beside, *map("".join, zip(*below, strict=True))])
    labels = [label for band in bands for label in (fields(band[0]) if band[1:] else [""] * size)]
    outside = [*beyond(lines[: rulings[0]]), *beyond(lines[rulings[-1] + 1 :])]
    outside += [row[: corners[0]].strip() for row in rows] + [row[corners[-1] + 1 :].strip() for row in rows]
    givens = [Row(f"row {number} of the drawing", fields(row)).numbers() for number, row in enumerate(rows, 1)]
    return givens, Marks(edges, labels, outside)


def _middle(ruled: str) -> str:
    return ruled.strip("- ").lower() or ruled[:1] or " "


def _mark(character: str, spellings: dict[str, str]) -> str:
    for mark, spelling in spellings.items():
        if character == spelling:
            return mark
    raise InvalidInput(f"this drawing has {quoted(character)} between two cells, where it cannot stand")
