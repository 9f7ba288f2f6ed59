"""A drawing as SVG."""

import functools
from collections.abc import Iterable
from html import escape

from gridwright.core.drawing import Circle, Drawing, Label, Path, Shape

FONTS = "Helvetica, Arial, 'DejaVu Sans', sans-serif"


def svg(drawing: Drawing, under: Iterable[str] = ()) -> str:
    """`under` are the elements of shapes that were written before, and lie beneath these."""
    width, height = _number(drawing.width), _number(drawing.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'font-family="{FONTS}" role="img">',
            f"<title>{_text(drawing.description)}</title>",
            *under,
            *map(element, drawing.shapes),
            "</svg>\n",
        ]
    )


@functools.lru_cache(maxsize=4096)  # a grid has few different coordinates
def _number(value: float) -> str:
    return f"{round(value, 1):zg}"


def _text(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape("".join(character if character.isprintable() else " " for character in text))


def _paint(shape: Path | Circle) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{_number(shape.width)}"' if shape.stroke else ""
    return f'fill="{shape.fill or "none"}"{stroke}'


def element(shape: Shape) -> str:
    match shape:
        case Path(points=points, dash=dash):
            ends = f'stroke-dasharray="{_number(dash)}"' if dash else 'stroke-linecap="square"'
            if shape.rounded:
                ends = ends.replace("square", "round") + ' stroke-linejoin="round"'
            corners = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
            return f'<{"polygon" if shape.fill else "polyline"} points="{corners}" {_paint(shape)} {ends}/>'
        case Circle((x, y), radius):
            return f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}" {_paint(shape)}/>'
        case Label((x, y), text, size, colour, bold, centred):
            style = ' font-weight="bold"' * bold + ' text-anchor="middle"' * centred
            place = f'x="{_number(x)}" y="{_number(y)}"'
            return f'<text {place} font-size="{_number(size)}" fill="{colour}"{style}>{_text(text)}</text>'
