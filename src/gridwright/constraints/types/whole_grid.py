"""Rules for the whole grid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product

from gridwright.constraints.bases import WholeGrid
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import FEW_NUMBERS, NEVER, band_of, by_remainder, thirds
from gridwright.constraints.words import bands_in_words, why_no_thirds
from gridwright.core.frame import Cells, Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Group, Part

KNIGHT_MOVES = ((1, -2), (1, 2), (2, -1), (2, 1))  # downwards


def _squares(frame: Frame) -> Iterator[Cells]:
    """The cells of each 2×2 square, less any that are blocks or beyond a narrow grid."""
    for top, left in product(range(max(frame.height - 1, 1)), range(max(frame.width - 1, 1))):
        places = product((top, top + 1), (left, left + 1))
        yield tuple(cell for place in places if (cell := frame.at(*place)) is not None)


def _share_a_box(frame: Frame, cells: Cells) -> bool:
    return cells[0] in frame.box_of and set(cells).issubset(frame.boxes[frame.box_of[cells[0]]])


@register_constraint
class DisjointGroups(WholeGrid):
    """Cells in the same place in their boxes differ. It needs boxes of one shape."""

    type, noun, trait = "disjoint_groups", "disjoint group", "disjoint"
    sentence = "Cells in the same place in their boxes hold different numbers."

    def flaw(self) -> str | None:
        shapes = {tuple(cell - min(box) for cell in sorted(box)) for box in self.frame.boxes}
        return None if self.frame.has_boxes and len(shapes) == 1 else "it needs a grid with boxes, all of one shape"

    def all_parts(self) -> Iterator[Part]:
        for place, cells in enumerate(zip(*map(sorted, self.frame.boxes), strict=True), 1):
            yield Group(cells, f"disjoint group {place}", self.type)


@register_constraint
class AntiKnight(WholeGrid):
    """Cells that are a knight's move apart differ."""

    type, noun, trait = "anti_knight", "anti-knight rule", "anti-knight"
    sentence = "Cells a knight's move apart hold different numbers."

    def all_parts(self) -> Iterator[Part]:
        for cell in self.frame.cells:
            for other in self.frame.around(cell, KNIGHT_MOVES):
                if not _share_a_box(self.frame, (cell, other)):
                    yield Group((cell, other), "an anti-knight pair", self.type)


@register_constraint
class AntiKing(WholeGrid):
    """Cells that are a king's move apart differ."""

    type, noun, trait = "anti_king", "anti-king rule", "anti-king"
    sentence = "Cells that touch, even at a corner, hold different numbers."

    def all_parts(self) -> Iterator[Part]:
        for cells in _squares(self.frame):
            if len(cells) > 1 and not _share_a_box(self.frame, cells):
                yield Group(cells, f"the anti-king square at {self.frame.names[cells[0]]}", self.type)


@remembered
def _shunning(shunned: int) -> Machine:
    """If the first number is this one, no other is."""

    def step(state: str, number: int) -> str | None:
        if state == "first":
            return "barred" if number == shunned else "free"
        return None if (state, number) == ("barred", shunned) else state

    return Machine("first", step)


@register_constraint
class AntiTaxicab(WholeGrid):
    """Two cells that hold x are never exactly x orthogonal steps apart."""

    type, noun, trait = "anti_taxicab", "anti-taxicab rule", "anti-taxicab"
    sentence = "Two cells with the same number are never that many steps apart, going along rows and columns."

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        return super().complaint((blamed[0], blamed[-1]), numbers)

    def all_parts(self) -> Iterator[Part]:
        frame = self.frame
        places = {cell: frame.position(cell) for cell in frame.cells}
        for cell, (row, column) in places.items():
            rings = defaultdict(list)
            for other, (other_row, other_column) in places.items():
                rings[abs(row - other_row) + abs(column - other_column)].append(other)
            for number in filter(rings.__contains__, frame.numbers):
                if len(frame.numbers) > FEW_NUMBERS:  # pairs would be too many
                    yield self.relation((cell, *rings[number]), _shunning(number))
                else:
                    pairs = [(cell, other) for other in rings[number] if cell < other]
                    yield from (
                        self.relation(pair, _shunning(number)) for pair in pairs if not _share_a_box(frame, pair)
                    )


@remembered
def _covering(bands: tuple[tuple[int, ...], ...]) -> Machine:
    """Each of three sets of numbers has one among those read."""
    if len(bands) < 3:
        return NEVER
    return Machine(frozenset(), lambda seen, number: seen | {band_of(number, bands)}, lambda seen: len(seen) == 3)


@register_constraint
class GlobalMod(WholeGrid):
    """Each 2×2 square has all three remainders modulo 3."""

    type, noun, trait = "global_mod", "modular rule", "modular"

    @property
    def bands(self) -> tuple[tuple[int, ...], ...]:
        return by_remainder(self.frame.numbers, 3)

    @property
    def sentence(self) -> str:
        return "Every 2×2 square holds numbers with all three remainders when divided by 3."

    def all_parts(self) -> Iterator[Part]:
        for cells in _squares(self.frame):
            if len(cells) == 4:
                square = self.relation(cells, _covering(self.bands))
                yield square._replace(name=f"{self.name} in the 2×2 square at {self.frame.names[cells[0]]}")


@register_constraint
class GlobalEntropy(GlobalMod):
    """Each 2×2 square has a number from each third of the numbers, such as 1–3, 4–6 and 7–9."""

    type, noun, trait = "global_entropy", "entropy rule", "entropy"

    @property
    def bands(self) -> tuple[tuple[int, ...], ...]:
        return thirds(self.frame.numbers)

    @property
    def sentence(self) -> str:
        return f"Every 2×2 square holds {bands_in_words(self.bands)} number."

    def flaw(self) -> str | None:
        return why_no_thirds(self.frame.numbers)


def _flatmates(above: str, number: int) -> str | None:
    if above == "lonely 5" and number != 9:
        return None
    return "1" if number == 1 else "lonely 5" if number == 5 and above != "1" else "other"


FLATMATES = Machine("other", _flatmates, lambda above: above != "lonely 5")


@register_constraint
class DutchFlatmates(WholeGrid):
    """Each 5 has a 1 just above it or a 9 just below it."""

    type, noun, trait = "dutch_flatmates", "Dutch flatmates rule", "Dutch flatmates"
    sentence = "Every 5 has a 1 just above it or a 9 just below it."

    def flaw(self) -> str | None:
        return None if {1, 5, 9} <= set(self.frame.numbers) else "it needs a puzzle with the numbers 1, 5 and 9"

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        return "is broken by a 5 with no 1 above it and no 9 below it"

    def all_parts(self) -> Iterator[Part]:
        frame = self.frame
        for column in range(frame.width):
            cells = range(column, frame.height * frame.width, frame.width)
            for is_block, run in groupby(cells, frame.blocks.__contains__):
                if not is_block:
                    yield self.relation(tuple(run), FLATMATES)._replace(name=f"{self.name} in column {column + 1}")
