"""Pictures of several puzzles side by side."""

import gridwright as gw
from gridwright.core.drawing import CELL, INK, Drawing, Label, moved
from gridwright.render.print_pictures import print_picture
from gridwright.render.sheet import on_paper
from manual.samples import SAMPLES, sample

SHOWN = {
    "Survo": {"kind": "survo", "size": "4x4"},
    "Variant Sudoku": {"kind": "sudoku", "size": 6, "constraints": ["thermo", "arrow"]},
    "Magic square": {"kind": "magic"},
    "Kakuro": {"kind": "kakuro", "size": "6x6"},
    "Calcudoku": {"kind": "calcudoku", "size": 5},
}


def gallery(across: int = 8, scale: float = 0.5, width: int = 130, height: int = 92) -> Drawing:
    shapes = []
    for index, (kind, fields) in enumerate(SAMPLES.items()):
        row, column = divmod(index, across)
        right, top = width * (column + 1) - 6, height * row + 22
        picture = print_picture(sample({"type": kind, **fields}))
        shapes += (moved(shape, right - scale * picture.width, top, scale) for shape in picture.shapes)
        shapes.append(Label((right - 1.5 * scale * CELL, top - 5), kind, 11, INK))
    rows = -(-len(SAMPLES) // across)
    return on_paper(Drawing(width * across, height * rows, shapes, "Each type of constraint, as it is drawn"))


def families(side: int = 180, gap: int = 24) -> Drawing:
    shapes = []
    for index, (name, request) in enumerate(SHOWN.items()):
        picture, left = print_picture(gw.generate(**request, grade="medium", seed=1)[0]), gap + index * (side + gap)
        shapes += (moved(shape, left, gap, side / max(picture.width, picture.height)) for shape in picture.shapes)
        shapes.append(Label((left + side / 2, side + 2 * gap), name, 16, INK))
    return on_paper(Drawing(gap + len(SHOWN) * (side + gap), side + 3 * gap, shapes, "Five families of puzzle"))
