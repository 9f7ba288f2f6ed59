"""The page's pictures. All those of one puzzle have the same frame, and take their colours from the page's theme."""

from collections.abc import Iterable, Iterator, Sequence

from gridwright.core.drawing import CELL, FAINT, INK, PAPER, PENCIL, SHADE, Colour, Drawing, Label, Shape, centred
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.logic.step import Step
from gridwright.render import pictures
from gridwright.render import sheet as paper
from gridwright.render.sheet import MARGIN, Sheet
from gridwright.render.svg import svg
from gridwright.survo.matrix.products import Matrix

LOOK, WRONG, RIGHT = pictures.BASE_SHADE, "#fbd9cc", pictures.PALE_GREEN  # shades of cells
LEFT_SIZE, LEFT_DROP = 11.0, 21.0  # of what a line still needs, which stands below its sum
LEGEND_HEIGHT = 20.0

_CSS_NAMES = {
    INK: "ink",
    PENCIL: "pencil",
    FAINT: "faint",
    PAPER: "paper",
    SHADE: "shade",
    paper.ENTRY: "entry",
    pictures.BLUE: "link",
    pictures.SKY: "disc",
    pictures.ORANGE: "square",
    pictures.PURPLE: "diamond",
    pictures.COVER_SHADE: "cover",
    LOOK: "look",
    WRONG: "wrong",
    RIGHT: "right",
}


class _ScreenSheet(Sheet):
    thick, cage_sum_size = 2.5, 14.0  # the sums must be legible on a phone


def frame(rules: Rules) -> Record:
    """Where the cells lie in the pictures."""
    sheet = _ScreenSheet(rules)
    return {"width": sheet.width, "height": sheet.height, "margin": MARGIN, "cell": CELL}


def position_picture(
    rules: Rules, filled: Grid, marks: Sequence[Sequence[int]] = (), shaded: Iterable[int] = (), shade: Colour = LOOK
) -> str:
    sheet = _ScreenSheet(rules)
    contents = [*_sums_left(sheet, filled), *sheet.position(filled, marks)]
    return _grid_picture(sheet, sheet.shade(shaded, shade), contents)


def codes_picture(rules: Rules, codes: Matrix, shaded: Iterable[int]) -> str:
    """A coding grid of the matrix method. Its codes are no entries, and must not look like them."""
    sheet = _ScreenSheet(rules)
    labels = [centred(sheet.centre(cell), f"‹{code}›", 20, PENCIL) for cell, code in enumerate(codes.flat)]
    return _grid_picture(sheet, sheet.shade(shaded, LOOK), labels)


def step_pictures(step: Step) -> Record:
    sheet, legend = _ScreenSheet(step.board.rules), list(pictures.legend(step, 0.75 * LEGEND_HEIGHT))
    shapes = [*pictures.step_shapes(step, sheet), *_sums_left(sheet, step.board.filled)]
    return {
        "picture": _themed(Drawing(sheet.width, sheet.height, shapes, "The step, drawn on the grid")),
        "legend": _themed(Drawing(pictures.NARROWEST, LEGEND_HEIGHT, legend, "Legend")) if legend else None,
    }


def _grid_picture(sheet: Sheet, shading: Iterable[Shape], contents: Iterable[Shape]) -> str:
    shapes = [*sheet.background(), *shading, *sheet.ruling(), *sheet.labels(), *sheet.sums(), *contents]
    return _themed(Drawing(sheet.width, sheet.height, shapes, "The grid"))


def _sums_left(sheet: Sheet, filled: Grid) -> Iterator[Shape]:
    for line, (x, y) in sheet.sum_places():
        numbers = filled.ravel()[list(line.cells)]
        left = line.sum - int(numbers.sum())
        if left != line.sum:
            text = f"{left} {'short' if numbers.all() else 'left'}" if left > 0 else f"{-left} over" if left else "✓"
            yield centred((x, y + LEFT_DROP), text, LEFT_SIZE, pictures.VERMILION if left < 0 else paper.ENTRY)


def _themed(drawing: Drawing) -> str:
    return svg(drawing._replace(shapes=list(map(_recoloured, drawing.shapes))))


def _recoloured(shape: Shape) -> Shape:
    if isinstance(shape, Label):
        return shape._replace(colour=_variable(shape.colour))
    return shape._replace(stroke=shape.stroke and _variable(shape.stroke), fill=shape.fill and _variable(shape.fill))


def _variable(colour: Colour) -> Colour:
    """Away from the page the variable is not set, and the colour itself is used."""
    return f"var(--{_CSS_NAMES[colour]},{colour})" if colour in _CSS_NAMES else colour
