"""One puzzle as a picture that an editor can place: SVG, PNG, or a PDF that is no larger than the grid."""

import io
import os
import re

from gridwright.core.drawing import Drawing, Label, Shape, moved
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, whole_number
from gridwright.families.family import Family
from gridwright.render.book.design import Design
from gridwright.render.book.paper import INCH, length
from gridwright.render.language import ENGLISH
from gridwright.render.pdf import lightness, pdf
from gridwright.render.print_pictures import lone_picture
from gridwright.render.svg import svg

USUAL_DPI, SCREEN_DPI = 300, 96
USUAL_SCALE = 0.5  # points to a picture's unit, which makes a cell about a centimetre
FEWEST_PIXELS, MOST_PIXELS = 16, 10_000  # each way
CAPTION_SHARE = 0.85  # of the width, since a viewer sets an SVG in its own typeface


class Single:
    """The options are checked first. `width` is a number of pixels, or a length such as 8cm."""

    def __init__(
        self,
        suffix: str,
        width: str | None = None,
        dpi: int | None = None,
        black_only: bool = False,
        language: str = ENGLISH,
        font: str | os.PathLike[str] | None = None,
    ) -> None:
        self._suffix, self._design = suffix, Design(black_only=black_only, language=language, font=font)
        usual = SCREEN_DPI if suffix == ".svg" else USUAL_DPI
        self._dpi = usual if dpi is None else whole_number(dpi, "the resolution", 10, 4800)
        self._pixels = None
        if width is not None:
            count = re.fullmatch("([0-9]{1,9})(px)?", width.lower())
            self._pixels = int(count[1]) if count else length(width, "the width") * self._dpi / INCH
            if not FEWEST_PIXELS <= self._pixels <= MOST_PIXELS:
                allowed = f"{FEWEST_PIXELS} to {MOST_PIXELS:,}"
                raise InvalidInput(f"the width comes to {self._pixels:,.0f} pixels, but must be {allowed}")

    def file(self, puzzle: Family, solution: Grid | None = None) -> bytes:
        design = self._design

        def caption(text: str, size: float, room: float) -> list[str]:
            return design.fonts.wrapped(design.rules(text), size, CAPTION_SHARE * room)

        picture = lone_picture(puzzle, solution, False, caption)._replace(description=design.say.name(puzzle.name))
        if self._suffix == ".svg":
            picture = picture._replace(shapes=list(map(_in_grey, picture.shapes))) if design.black_only else picture
            return svg(_scaled(picture, self._pixels) if self._pixels else picture).encode()
        pixels = self._pixels or picture.width * USUAL_SCALE * self._dpi / INCH
        if self._suffix == ".pdf":
            return self._pdf(_scaled(picture, pixels * INCH / self._dpi))
        return self._png(_scaled(picture, round(pixels)))

    def _pdf(self, picture: Drawing) -> bytes:
        design = self._design
        return pdf([picture], picture.description, design.fonts, language=design.say.code, black_only=design.black_only)

    def _png(self, picture: Drawing) -> bytes:
        """The picture's unit is a pixel."""
        from pypdfium2 import PdfDocument

        width, height = round(picture.width), max(round(picture.height), 1)
        if max(width, height) > MOST_PIXELS:
            raise TooLarge(f"the picture would be {width:,}×{height:,} pixels, but a side may have {MOST_PIXELS:,}")
        page, file = PdfDocument(self._pdf(picture._replace(width=width, height=height)))[0], io.BytesIO()
        page.render(grayscale=self._design.black_only).to_pil().save(file, "PNG", dpi=(self._dpi, self._dpi))
        return file.getvalue()


def _scaled(picture: Drawing, width: float) -> Drawing:
    scale = width / picture.width
    shapes = [moved(shape, 0, 0, scale) for shape in picture.shapes]
    return Drawing(width, picture.height * scale, shapes, picture.description)


def _in_grey(shape: Shape) -> Shape:
    def grey(colour: str) -> str:
        return "#" + 3 * f"{round(255 * lightness(colour)):02x}"

    if isinstance(shape, Label):
        return shape._replace(colour=grey(shape.colour))
    return shape._replace(stroke=shape.stroke and grey(shape.stroke), fill=shape.fill and grey(shape.fill))
