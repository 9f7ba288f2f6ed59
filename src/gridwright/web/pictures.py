"""The page's pictures. All those of one puzzle have the same frame, and take their colours from the page's theme."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from gridwright.constraints.looks import HUES
from gridwright.core.drawing import (
    CELL,
    DIGIT_WIDTH,
    FAINT,
    INK,
    PAPER,
    PENCIL,
    SHADE,
    Colour,
    Drawing,
    Label,
    Path,
    Shape,
    centred,
    rectangle,
)
from gridwright.core.rules import Line, Rules
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.families.slides import Slide
from gridwright.logic.step import Step
from gridwright.render import pictures
from gridwright.render.sheet import ENTRY, Sheet
from gridwright.render.svg import element, svg

LOOK, WRONG, RIGHT = pictures.BASE_SHADE, "#fbd9cc", pictures.PALE_GREEN  # shades of cells
LEFT_SIZE, LEFT_DROP = 11.0, 21.0  # of what a line still needs, which stands below its sum
SHADES = {"look": LOOK, "right": RIGHT, "wrong": WRONG}
FIRST_HUE, GOLDEN_ANGLE = 205, 137.5  # degrees; by that step, any number of hues lie well apart

_CSS_NAMES = {
    INK: "ink",
    PENCIL: "pencil",
    FAINT: "faint",
    PAPER: "paper",
    SHADE: "shade",
    ENTRY: "entry",
    pictures.BLUE: "link",
    pictures.SKY: "disc",
    pictures.ORANGE: "square",
    pictures.PURPLE: "diamond",
    pictures.COVER_SHADE: "cover",
    LOOK: "look",
    WRONG: "wrong",
    RIGHT: "right",
    **{colour: hue for hue, colour in HUES.items()},
}
_CSS_FILL_NAMES = _CSS_NAMES | {PENCIL: "block"}  # which stays darker than the cells in either theme


class ScreenSheet(Sheet):
    thick, cage_sum_size = 2.5, 14.0  # the sums must be legible on a phone
    fixed_marks, mark_size = 9, 0.8  # and so must the marks of a large grid


class Backdrop:
    """The part of a game's picture that no move changes. Drawing it is most of the work of a move on a large grid."""

    def __init__(self, rules: Rules) -> None:
        self._sheet = ScreenSheet(rules)
        self._elements = [element(_recoloured(shape)) for shape in _grid(self._sheet, ())]
        self.frame = frame_of(self._sheet)

    def picture(self, filled: Grid, marks: Sequence[Sequence[int]], stuck: Collection[Line]) -> str:
        sheet = self._sheet
        shapes = list(map(_recoloured, [*_sums_left(sheet, filled, stuck), *sheet.position(filled, marks)]))
        return svg(Drawing(sheet.width, sheet.height, shapes, "The grid"), self._elements)


def frame(rules: Rules) -> Record:
    """Where the cells lie in the pictures."""
    return frame_of(ScreenSheet(rules))


def frame_of(sheet: Sheet) -> Record:
    left, top = sheet.point(0, 0)
    size = {"width": sheet.width, "height": sheet.height}
    return size | {"left": left, "top": top, "margin": left, "cell": CELL, "crowded": sheet.is_crowded}


def position_picture(
    rules: Rules,
    filled: Grid,
    marks: Sequence[Sequence[int]] = (),
    shaded: Iterable[int] = (),
    shade: Colour = LOOK,
) -> str:
    sheet = ScreenSheet(rules)
    contents = [*_sums_left(sheet, filled), *sheet.position(filled, marks)]
    return grid_picture(sheet, sheet.shade(shaded, shade), contents)


def hue(tint: int) -> int:
    return round(FIRST_HUE + GOLDEN_ANGLE * tint) % 360


def slide_picture(rules: Rules, slide: Slide) -> str:
    """Codes are no entries, and must not look like them. Where they colour the cells, the shaded ones are framed."""
    if slide.codes is None:
        return position_picture(rules, slide.filled, (), slide.shaded, SHADES[slide.shade])
    sheet, tints, contents = ScreenSheet(rules), list[Shape](), list[Shape]()
    for cell, code in enumerate(slide.codes.ravel().tolist()):
        (x, y), number = sheet.centre(cell), slide.filled.flat[cell]
        if code in slide.tints:
            tints += sheet.shade([cell], f"hsl({hue(slide.tints[code])} var(--tint,75% 84%))")
        contents.append(centred((x, y + LEFT_DROP * bool(number)), f"‹{code}›", LEFT_SIZE if number else 19, INK))
        if cell in slide.shaded:
            contents.append(Path(rectangle(x - CELL / 2, y - CELL / 2, CELL, CELL), pictures.BLUE, 4, "none"))
    return grid_picture(sheet, tints, [*contents, *sheet.numbers(slide.filled)])


def step_pictures(step: Step) -> Record:
    sheet = ScreenSheet(step.board.rules)
    shapes = [*pictures.step_shapes(step, sheet), *_sums_left(sheet, step.board.filled)]
    picture = themed(Drawing(sheet.width, sheet.height, shapes, "The step, drawn on the grid"))
    return {"picture": picture, "legend": _legend(step)}


def _legend(step: Step) -> str | None:
    """No wider than its words, so that a phone need not shrink it."""
    shapes = list(pictures.legend(step, 0.7 * pictures.LINE_HEIGHT))
    ends = [shape.at[0] + DIGIT_WIDTH * shape.size * len(shape.text) for shape in shapes if isinstance(shape, Label)]
    return themed(Drawing(max(ends), pictures.legend_height(step), shapes, "Legend")) if ends else None


def grid_picture(sheet: Sheet, shading: Iterable[Shape], contents: Iterable[Shape]) -> str:
    return themed(Drawing(sheet.width, sheet.height, [*_grid(sheet, shading), *contents], "The grid"))


def _grid(sheet: Sheet, shading: Iterable[Shape]) -> list[Shape]:
    return [*sheet.background(), *shading, *sheet.ruling(), *sheet.labels(), *sheet.sums()]


def _sums_left(sheet: Sheet, filled: Grid, stuck: Collection[Line] = ()) -> Iterator[Shape]:
    for line, (x, y) in sheet.sum_places():
        numbers = filled.ravel()[list(line.cells)]
        left = line.sum - int(numbers.sum())
        is_wrong = bool(left) if numbers.all() else left <= 0 or line in stuck
        if is_wrong:
            text = f"{-left} over" if left < 0 else f"{left} short" if numbers.all() else f"✗ {left} left"
            yield centred((x, y + LEFT_DROP), text, LEFT_SIZE, pictures.VERMILION)
        elif numbers.any():
            yield centred((x, y + LEFT_DROP), f"{left} left" if left else "✓", LEFT_SIZE, ENTRY)


def themed(drawing: Drawing) -> str:
    return svg(drawing._replace(shapes=list(map(_recoloured, drawing.shapes))))


def _recoloured(shape: Shape) -> Shape:
    if isinstance(shape, Label):
        return shape._replace(colour=_variable(shape.colour))
    fill = shape.fill and _variable(shape.fill, _CSS_FILL_NAMES)
    return shape._replace(stroke=shape.stroke and _variable(shape.stroke), fill=fill)


def _variable(colour: Colour, names: Mapping[Colour, str] = _CSS_NAMES) -> Colour:
    """Away from the page the variable is not set, and the colour itself is used."""
    return f"var(--{names[colour]},{colour})" if colour in names else colour
