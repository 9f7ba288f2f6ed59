"""Drawings as the pages of a vector PDF. A drawing's unit is a point."""

import io
from collections.abc import Iterable, Sequence

from reportlab.pdfgen.canvas import Canvas

from gridwright.core.drawing import INK, PENCIL, Circle, Colour, Drawing, Label, Path
from gridwright.kernels.pool import stop_if_abandoned
from gridwright.render.fonts import Fonts

BUTT_ENDS, ROUND_ENDS, SQUARE_ENDS = 0, 1, 2
SHARP_CORNERS, ROUND_CORNERS = 0, 1
LUMA = 0.299, 0.587, 0.114  # what red, green and blue add to lightness


def pdf(
    pages: Iterable[Drawing],
    title: str,
    fonts: Fonts,
    *,
    author: str = "",
    language: str = "en",
    black_only: bool = False,
    bookmarks: Sequence[tuple[str, int]] = (),
) -> bytes:
    """The same pages always give the same bytes. A bookmark is a name and a page's number."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, initialFontName=fonts.regular, lang=language)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    canvas.setCreator("Gridwright")
    for number, page in enumerate(pages, 1):
        stop_if_abandoned()
        canvas.setPageSize((page.width, page.height))
        for index, name in ((index, name) for index, (name, at) in enumerate(bookmarks) if at == number):
            canvas.bookmarkPage(f"bookmark {index}")
            canvas.addOutlineEntry(name, f"bookmark {index}")
        painter = _Painter(canvas, fonts, page.height, black_only)
        for shape in page.shapes:
            painter.write(shape) if isinstance(shape, Label) else painter.draw(shape)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def lightness(colour: Colour) -> float:
    """From 0 for black to 1 for white."""
    if colour == INK:
        return 0
    return round(sum(share * value for share, value in zip(LUMA, bytes.fromhex(colour[1:]), strict=True)) / 255, 2)


class _Painter:
    """Paints one page, whose y runs up. A setting is sent only when it changes, which halves the time and the size."""

    def __init__(self, canvas: Canvas, fonts: Fonts, height: float, black_only: bool) -> None:
        self._canvas, self._fonts, self._height, self._black_only = canvas, fonts, height, black_only
        self._fill: Colour | None = None
        self._pen: tuple[Colour, float, float, bool] | None = None
        self._font: tuple[str, float] | None = None

    def _fill_with(self, colour: Colour | None) -> None:
        if colour and colour != self._fill:
            self._fill = colour
            self._canvas.setFillGray(lightness(colour)) if self._black_only else self._canvas.setFillColor(colour)

    def _stroke_with(self, colour: Colour | None, width: float, dash: float = 0, rounded: bool = False) -> None:
        if colour and (colour, width, dash, rounded) != self._pen:
            self._pen = colour, width, dash, rounded
            self._canvas.setStrokeGray(lightness(colour)) if self._black_only else self._canvas.setStrokeColor(colour)
            self._canvas.setLineWidth(width)
            self._canvas.setDash([dash] if dash else [])
            self._canvas.setLineCap(BUTT_ENDS if dash else ROUND_ENDS if rounded else SQUARE_ENDS)
            self._canvas.setLineJoin(ROUND_CORNERS if rounded else SHARP_CORNERS)

    def write(self, label: Label) -> None:
        """A press prints grey as dots, which would blur small type, so with one ink that is black."""
        self._fill_with(INK if self._black_only and label.colour == PENCIL else label.colour)
        x = label.at[0] - (self._fonts.width(label.text, label.size, label.bold) / 2 if label.centred else 0)
        for name, text in self._fonts.runs(label.text, label.bold):
            if (name, label.size) != self._font:
                self._font = name, label.size
                self._canvas.setFont(*self._font)
            self._canvas.drawString(x, self._height - label.at[1], text)
            x += self._canvas.stringWidth(text)

    def draw(self, shape: Path | Circle) -> None:
        self._fill_with(shape.fill)
        self._stroke_with(shape.stroke, shape.width, *((shape.dash, shape.rounded) if isinstance(shape, Path) else ()))
        path = self._canvas.beginPath()
        if isinstance(shape, Circle):
            path.circle(shape.centre[0], self._height - shape.centre[1], shape.radius)
        else:
            for index, (x, y) in enumerate(shape.points):
                (path.lineTo if index else path.moveTo)(x, self._height - y)
            if shape.fill:
                path.close()
        self._canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
