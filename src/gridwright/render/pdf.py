"""Drawings as the pages of a vector PDF. A drawing's unit is a point."""

import io
from collections.abc import Iterable

from reportlab.pdfgen.canvas import Canvas

from gridwright.core.drawing import Circle, Colour, Drawing, Label, Path
from gridwright.kernels.pool import stop_if_abandoned
from gridwright.render.fonts import Fonts

BUTT_ENDS, ROUND_ENDS, SQUARE_ENDS = 0, 1, 2
SHARP_CORNERS, ROUND_CORNERS = 0, 1


def pdf(pages: Iterable[Drawing], title: str, fonts: Fonts) -> bytes:
    """The same pages always give the same bytes."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, initialFontName=fonts.regular)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Gridwright")
    for page in pages:
        stop_if_abandoned()
        canvas.setPageSize((page.width, page.height))
        painter = _Painter(canvas, fonts, page.height)
        for shape in page.shapes:
            painter.write(shape) if isinstance(shape, Label) else painter.draw(shape)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _Painter:
    """Paints one page, whose y runs up. A setting is sent only when it changes, which halves the time and the size."""

    def __init__(self, canvas: Canvas, fonts: Fonts, height: float) -> None:
        self._canvas, self._fonts, self._height = canvas, fonts, height
        self._fill: Colour | None = None
        self._pen: tuple[Colour, float, float, bool] | None = None
        self._font: tuple[str, float] | None = None

    def _fill_with(self, colour: Colour | None) -> None:
        if colour and colour != self._fill:
            self._fill = colour
            self._canvas.setFillColor(colour)

    def _stroke_with(self, colour: Colour | None, width: float, dash: float = 0, rounded: bool = False) -> None:
        if colour and (colour, width, dash, rounded) != self._pen:
            self._pen = colour, width, dash, rounded
            self._canvas.setStrokeColor(colour)
            self._canvas.setLineWidth(width)
            self._canvas.setDash([dash] if dash else [])
            self._canvas.setLineCap(BUTT_ENDS if dash else ROUND_ENDS if rounded else SQUARE_ENDS)
            self._canvas.setLineJoin(ROUND_CORNERS if rounded else SHARP_CORNERS)

    def write(self, label: Label) -> None:
        font = self._fonts.name_for(label.text, label.bold), label.size
        if font != self._font:
            self._font = font
            self._canvas.setFont(*font)
        self._fill_with(label.colour)
        put = self._canvas.drawCentredString if label.centred else self._canvas.drawString
        put(label.at[0], self._height - label.at[1], label.text)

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
