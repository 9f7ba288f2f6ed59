"""A picture of rules that a user stated part by part, and that no constraint draws."""

from gridwright.constraints.pen import Pen
from gridwright.core.drawing import CELL, FAINT, PAPER, SHADE, THIN
from gridwright.core.parts import Group, Line, Part, Restriction
from gridwright.core.rules import Rules


class Sketch:
    """Like a constraint, but it adds no parts. Groups and lines become boxes or cages, and relations become paths."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def parts(self) -> tuple[Part, ...]:
        return ()

    def draw(self, pen: Pen) -> None:
        rules = self._rules
        summed_outside = [line for side in rules.rows_and_columns or () for line in side]
        for part in rules.parts:
            if part in rules.owners or part in summed_outside:
                continue
            match part:
                case Group(cells) if self._needs_no_outline(part):
                    continue
                case Group(cells) if rules.is_full(part):
                    pen.border(cells)
                case Group(cells):
                    pen.cage(cells)
                case Line(cells, total):
                    pen.cage(cells, total)
                case Restriction(cells):
                    pen.shade(cells, SHADE)
                case _:
                    pen.stroke(part.cells, FAINT, 3 * THIN)
                    pen.disc(part.cells[0], 0.4 * CELL, PAPER, FAINT, 3 * THIN)

    def _needs_no_outline(self, group: Group) -> bool:
        """Whether it is a row, a column or the whole grid."""
        frame = self._rules.frame
        rows, columns = map(set, zip(*map(frame.position, group.cells), strict=True))
        is_straight = (len(rows), len(columns)) in ((1, frame.width), (frame.height, 1))
        return is_straight or len(group.cells) == len(frame.cells)
