"""Pages, with their margins mirrored, and text that flows through them. Lengths are in points."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gridwright.core.drawing import INK, PENCIL, Drawing, Label, Path, Shape, moved
from gridwright.render.book.design import Design

MASTHEAD, PART = 30.0, 22.0  # sizes of type
LEADING = 1.25
GAP = 16.0
CLEARANCE = 1.5  # from the margins, for the ends of lines and the overhang of letters
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def below(self, height: float) -> "Box":
        """What is left under a strip of that height."""
        return self._replace(top=self.top + height, height=self.height - height)

    def slots(self, across: int, down: int, gap: float = GAP) -> Iterator["Box"]:
        """Equal parts, in reading order."""
        width, height = (self.width - gap * (across - 1)) / across, (self.height - gap * (down - 1)) / down
        for row in range(down):
            for column in range(across):
                yield Box(self.left + column * (width + gap), self.top + row * (height + gap), width, height)


class Page:
    """An odd page lies on the right. Nothing is printed in the margins, not even its number."""

    def __init__(self, design: Design, gutter: float, number: int) -> None:
        self.design, self.number, self.shapes = design, number, list[Shape]()
        self._pictures: list[tuple[Callable[[], Drawing], float, float, float]] = []
        width, height, margin, _ = design.paper
        left, top = (gutter if number % 2 else margin) + CLEARANCE, margin + CLEARANCE
        self.body = Box(left, top, width - margin - gutter - 2 * CLEARANCE, height - 2 * top)

    def head(self, part: str, opens_part: bool) -> None:
        """A large heading on the first page of a part, and a running head on the others. Then the page's number."""
        design, body, size = self.design, self.body, self.design.sizes.text
        if opens_part:
            self.paragraph(part or design.title, PART if part else MASTHEAD, bold=True, most=body.height / 4)
        else:
            baseline = body.top + size
            part = self.shortened(part, size, 0.6 * body.width)
            used = self.write(part, body.right, baseline, size, PENCIL, align=RIGHT)
            self.write(self.shortened(design.title, size, body.width - used - GAP), body.left, baseline, size, PENCIL)
            self.body = body.below(1.5 * size)
        self.rule(self.body.top, 1.5 if opens_part else 0.4)
        align = RIGHT if self.number % 2 else LEFT
        self.write(str(self.number), body.left + align * body.width, body.bottom - 0.5, size, PENCIL, align=align)
        self.body = self.body._replace(height=self.body.height - size - GAP / 2).below(0.75 * GAP)

    def rule(self, y: float, weight: float, share: float = 1) -> None:
        inset = self.body.width * (1 - share) / 2
        self.shapes.append(Path([(self.body.left + inset, y), (self.body.right - inset, y)], INK, weight))

    def shortened(self, text: str, size: float, room: float) -> str:
        """Cut at the end, if it would not fit the room."""
        if self.design.fonts.width(text, size) <= room:
            return text
        return "" if room < 3 * size else self.design.fonts.wrapped(text, size, room - size)[0] + "…"

    def paragraph(self, text: str, size: float, bold: bool = False, align: float = LEFT, most: float = 0) -> None:
        """Wrapped at the top of the body, which then starts below it. The type shrinks until it is no taller than
        `most`, and until no long word is broken.
        """
        fonts, width = self.design.fonts, self.body.width
        longest = max((fonts.width(word, 1, bold) for word in text.split() if word.isascii()), default=1)
        size = min(size, max(0.99 * width / longest, 0.6 * size))
        while len(lines := fonts.wrapped(text, size, width, bold)) * LEADING * size > (most or self.body.height):
            size *= 0.95
        for line in lines:
            self.write(line, self.body.left + align * width, self.body.top + 0.95 * size, size, bold=bold, align=align)
            self.body = self.body.below(LEADING * size)

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        colour: str = INK,
        bold: bool = False,
        room: float | None = None,
        align: float = LEFT,
    ) -> float:
        """One line, in smaller type if it would not fit the room. Returns its width."""
        width = self.design.fonts.width(text, size, bold)
        if room is not None and width > room > 0:
            size, width = size * room / width, room
        if text:
            self.shapes.append(Label((x - width * align, baseline), text, size, colour, bold, centred=False))
        return width

    def place(self, picture: Callable[[], Drawing], left: float, top: float, scale: float) -> None:
        self._pictures.append((picture, left, top, scale))

    def drawing(self) -> Drawing:
        placed = [moved(shape, *place) for picture, *place in self._pictures for shape in picture().shapes]
        return Drawing(self.design.paper.width, self.design.paper.height, self.shapes + placed)


class Pages(list[Page]):
    """A book as far as it has been laid out."""

    def __init__(self, design: Design, gutter: float) -> None:
        self.design, self.gutter, self.bookmarks = design, gutter, list[tuple[str, int]]()

    def blank(self) -> Page:
        self.append(Page(self.design, self.gutter, len(self) + 1))
        return self[-1]

    def finish_leaf(self) -> None:
        """So that the next page lies on the right."""
        if len(self) % 2:
            self.blank()

    def part(self, name: str) -> Iterator[Page]:
        """As many pages as are asked for. A part with no name goes under the book's title."""
        self.bookmarks.append((name or self.design.title, len(self) + 1))
        opens_part = True
        while True:
            self.blank().head(name, opens_part)
            yield self[-1]
            opens_part = False


class Flow:
    """Hands out strips of columns, from the top down."""

    def __init__(self, pages: Iterator[Page], columns: int = 1) -> None:
        self._pages, self._count = pages, columns
        self._turn_page()

    def _turn_page(self) -> None:
        self.page = next(self._pages)
        self._columns = list(self.page.body.slots(self._count, 1, 1.5 * GAP))

    @property
    def rest(self) -> Box:
        """Of this column."""
        return self._columns[0]

    def take(self, height: float, keep_with: float = 0) -> Box:
        """The strip lies on `page`."""
        if self.rest.height < height + keep_with:
            del self._columns[0]
        if not self._columns:
            self._turn_page()
        strip, self._columns[0] = self.rest._replace(height=height), self.rest.below(height)
        return strip

    def heading(self, text: str) -> None:
        size = self.page.design.sizes.heading
        strip = self.take(2.2 * size, keep_with=3 * size)
        self.page.write(text, strip.left, strip.bottom - 0.4 * size, size, bold=True, room=strip.width)

    def paragraph(self, text: str, size: float, label: str = "", indent: float = 0) -> None:
        """The label hangs in the indent."""
        indent = min(indent, self.rest.width / 2)
        for index, line in enumerate(self.page.design.fonts.wrapped(text, size, self.rest.width - indent)):
            strip = self.take(LEADING * size + size / 4 * (index == 0))
            x, baseline = strip.left + indent, strip.bottom - size / 4
            if label and not index:
                self.page.write(label, x - size / 2, baseline, size, bold=True, room=indent - size / 2, align=RIGHT)
            self.page.write(line, x, baseline, size)
