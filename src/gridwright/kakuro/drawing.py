"""The blocks and their clues, as magazines draw them."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.constraints.pen import Pen
from gridwright.core.drawing import CELL, FAINT, PENCIL, THIN, WHITE, Path, centred, rectangle
from gridwright.core.parts import Part
from gridwright.kakuro.runs import Run

CLUE_SIZE = 0.36 * CELL
NEAR, FAR = 0.29, 0.72  # from a cell's top or left to the middle of a clue


def clue_spot(run: Run, width: int) -> tuple[float, float]:
    """The middle of its clue, in rows and columns from the top left corner."""
    row, column = run.clue_place(width)
    return (row + FAR, column + NEAR) if run.is_down else (row + NEAR, column + FAR)


class Clues(NamedTuple):
    """A dark cell is split by a diagonal: the sum across stands above it, and the sum down below it.

    In a draft, a sum of 0 is one that is still to be chosen.
    """

    runs: Sequence[Run]

    def parts(self) -> tuple[Part, ...]:
        return ()

    def draw(self, pen: Pen) -> None:
        places = [run.clue_place(pen.frame.width) for run in self.runs]
        for place in sorted({*places, *map(pen.frame.position, pen.frame.blocks)}):
            pen.under.append(Path(rectangle(*pen.point(*place), CELL, CELL), FAINT, THIN, PENCIL))
        for row, column in sorted(set(places)):
            ends = [pen.point(row + along, column + along) for along in (0.03, 0.97)]
            pen.over.append(Path(ends, WHITE, 1.5 * THIN))
        for run in self.runs:
            at = pen.point(*clue_spot(run, pen.frame.width))
            pen.over.append(centred(at, run.sum or " ", CLUE_SIZE, WHITE, room=CELL / 2, bold=True))
