"""A draft's picture, in which what is unfinished shows too, and the candidates that lie over it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwright.constraints.geometry import outline
from gridwright.constraints.gestures import Spot
from gridwright.constraints.pen import Pen
from gridwright.core.drawing import CELL, INK, PAPER, SHADE, Circle, Drawing, Path, Shape, centred, moved
from gridwright.core.parts import Part
from gridwright.families.clues import Clue
from gridwright.families.draft import Draft
from gridwright.families.family import Record
from gridwright.render.sheet import ENTRY
from gridwright.web.pictures import ScreenSheet, frame_of, grid_picture, hue, themed

AMBER = "#dd8500"  # of what is unfinished, in either theme
SUM_SIZE, BLANK_SIZE = 22.0, 17.0
MARGIN_CELLS = 0.85  # all round, for the spots of outside clues


class _Unfinished(NamedTuple):
    """It draws like a constraint."""

    draft: Draft
    has_margin: bool

    def parts(self) -> tuple[Part, ...]:
        return ()

    def draw(self, pen: Pen) -> None:
        areas = [cells for _, cells in self.draft.layout_flaws]
        do_cross = len(everywhere := set[int]().union(*areas)) < sum(map(len, areas))
        for index, cells in enumerate([tuple(everywhere)] if do_cross else areas):
            pen.shade(cells, f"hsl({hue(index)} 70% 55% / 0.2)" if index else SHADE)
            pen.over.extend(Path(edge, AMBER, 2, dash=5) for edge in outline(pen.frame, cells, 3))
        for clue in self.draft.constraint_clues:
            if clue.flaw and clue.cells:
                _sketch(clue, pen)
        if self.has_margin:
            height, width = self.draft.grid.shape
            pen.under.append(
                Path([pen.point(-MARGIN_CELLS, -MARGIN_CELLS), pen.point(height + MARGIN_CELLS, width + MARGIN_CELLS)])
            )


def _sketch(clue: Clue, pen: Pen) -> None:
    if clue.spot or clue.is_path:
        at = pen.point(*clue.spot) if clue.spot else pen.centre(clue.cells[0])
        pen.stroke(() if clue.spot else clue.cells, AMBER, 4, dash=7)
        pen.over.extend([Circle(at, 13, AMBER, 2, PAPER), centred(at, "?", BLANK_SIZE, AMBER, bold=True)])
    else:
        pen.cage(set(clue.cells), "?")


class DraftSheet(ScreenSheet):
    def __init__(self, draft: Draft, has_margin: bool = False) -> None:
        self._draft, grid = draft, draft.grid
        drawn = (*grid.constraints, *draft.constraints, _Unfinished(draft, has_margin))
        rules = grid.replaced(constraints=drawn, givens=draft.givens)
        vars(rules)["frame"] = draft.frame
        super().__init__(rules)

    def sums(self) -> Iterator[Shape]:
        """The family draws those that stand in the grid."""
        if not self._draft.totals:
            yield from super().sums()
        for total in self._draft.totals:
            (x, y), is_beside = self.point(*total.spot), _is_beside(total.spot, self.rows, self.columns)
            if total.sum is None:
                yield centred((x, y), "?", SUM_SIZE if is_beside else BLANK_SIZE, AMBER, bold=True)
            elif is_beside:
                yield centred((x, y), total.sum, SUM_SIZE, INK, bold=True)

    def view(self) -> Record:
        return {"frame": frame_of(self), "picture": grid_picture(self, (), self.numbers(self._draft.givens))}

    def candidates_picture(self, candidates: Sequence[Sequence[int]], is_complete: bool) -> str:
        """Just as large as the grid. A number is written large once it is known to be its cell's only one."""
        shown = [() if given else marks for given, marks in zip(self._draft.givens.flat, candidates, strict=True)]
        settled = {cell: marks[0] for cell, marks in enumerate(shown) if is_complete and len(marks) == 1}
        shapes = [
            *(centred(self.centre(cell), number, self.number_size, ENTRY) for cell, number in settled.items()),
            *self.marks(() if cell in settled else marks for cell, marks in enumerate(shown)),
        ]
        left, top = self.point(0, 0)
        shapes = [moved(shape, -left, -top) for shape in shapes]
        return themed(Drawing(CELL * self.columns, CELL * self.rows, shapes, "The true candidates"))


def _is_beside(spot: Spot, rows: int, columns: int) -> bool:
    return spot[0] > rows or spot[1] > columns
