"""Trim sizes and margins. Lengths are in points."""

import re
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed, quoted

INCH = 72.0
UNITS = {"in": INCH, "mm": INCH / 25.4, "cm": INCH / 2.54, "pt": 1.0}
PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
    "pocket": "4.25x6.87in",
    "digest": "5.5x8.5in",
    "trade": "6x9in",
    "royal": "156x234mm",
    "crown-quarto": "189x246mm",
}
SHORTEST_SIDE, LONGEST_SIDE = 3.5 * INCH, 48 * INCH
NARROWEST_TEXT = 2.25 * INCH
SMALL_MARGIN, LARGE_MARGIN, MARGIN_SHARE = 0.375 * INCH, 42.0, 1 / 12  # by default it is that share of the width
# The least inside margin that print-on-demand presses take, in inches, up to each number of pages.
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}
THICKEST_GUTTER = 0.875
PENCIL_ROOM = 0.25  # more, since a reader must write next to the spine

_NUMBER, _UNIT = r"([0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)", f"({'|'.join(UNITS)})"


def length(text: object, what: str) -> float:
    match = re.fullmatch(_NUMBER + _UNIT, text.lower().replace(" ", "")) if isinstance(text, str) else None
    if not match:
        raise InvalidInput(f"{what} is {quoted(text)}, but must be a length such as 0.5in, 12mm, 8cm or 36pt")
    return float(match[1]) * UNITS[match[2]]


def trim_size(paper: object) -> tuple[float, float]:
    text = paper.lower().replace(" ", "") if isinstance(paper, str) else ""
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?[x×]{_NUMBER}{_UNIT}", PAPERS.get(text, text))
    if not match:
        names = listed(PAPERS, "or", whole=True)
        raise InvalidInput(f"the paper is {quoted(paper)}, but must be a size such as 6x9in or 148x210mm, or {names}")
    sides = round(float(match[1]) * UNITS[match[2] or match[4]], 2), round(float(match[3]) * UNITS[match[4]], 2)
    if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
        limits = f"{SHORTEST_SIDE / INCH:g} to {LONGEST_SIDE / INCH:g} inches"
        raise InvalidInput(f"the paper is {quoted(paper)}, but each side must be {limits}")
    return sides


class Paper(NamedTuple):
    width: float
    height: float
    margin: float  # at the top, the bottom and the outer edge
    gutter: float | None  # the margin at the spine, if the user chose it

    @classmethod
    def of(cls, paper: object, margin: object, gutter: object) -> "Paper":
        width, height = trim_size(paper)
        usual = min(max(width * MARGIN_SHARE, SMALL_MARGIN), LARGE_MARGIN)
        outer = usual if margin is None else length(margin, "the margin")
        made = cls(width, height, outer, None if gutter is None else length(gutter, "the gutter"))
        if min(width - outer - made.gutter_for(1), height - 2 * outer) < NARROWEST_TEXT:
            raise InvalidInput(f"the margins must leave at least {NARROWEST_TEXT / INCH:g} inches each way")
        return made

    def gutter_for(self, page_count: int) -> float:
        least = next((inches for most, inches in GUTTERS.items() if page_count <= most), THICKEST_GUTTER)
        return max(self.margin, (least + PENCIL_ROOM) * INCH) if self.gutter is None else self.gutter
