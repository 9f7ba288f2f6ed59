"""Sets of cells that are alike: in their numbers, in order or not, or in their totals."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from gridwright.constraints import room
from gridwright.constraints.bases import Trail
from gridwright.constraints.constraint import Constraint, Values
from gridwright.constraints.fields import CellList, ListOf
from gridwright.constraints.geometry import shifted
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import EQUAL, to_compare
from gridwright.constraints.site import Site
from gridwright.core.drawing import SHADE
from gridwright.core.frame import Cells, pieces
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.core.words import listed
from gridwright.logic.ties.arithmetic import sum_reasons
from gridwright.logic.ties.fit import Fit, Reason

MOST_SETS = 256
MOST_ORIGINALS = 8  # of one size are tried for a clone


def _twin_regions(
    site: Site, kind: type[Constraint], trait: Callable[[list[int]], Hashable]
) -> Iterator[tuple[Cells, Cells]]:
    """Regions apart whose numbers are alike in that trait."""
    for size in site.lengths(kind):
        earlier = dict[Hashable, Cells]()
        for cells in site.regions(size):
            if set(twin := earlier.setdefault(trait(site.numbers_in(cells)), cells)).isdisjoint(cells):
                yield twin, cells


def _cages_for(regions: Iterable[Cells]) -> room.Spots:
    return frozenset(spot for cells in regions for spot in (*cells, *room.caged(cells)))


@register_constraint
class Palindrome(Trail):
    """The path reads the same both ways."""

    type, noun, trait = "palindrome", "palindrome", "palindrome"
    look, tag = Look("grey", 9), "P"
    lengths = (3, 4, 5, 5, 6, 7)

    @property
    def sentence(self) -> str:
        return f"The numbers on {self.drawn} read the same both ways."

    def parts(self) -> Iterator[Part]:
        pairs = zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)
        return (self.relation(pair, EQUAL) for pair in pairs if pair[0] != pair[1])

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return fit.neighbours(f"{fit.names(fit.cells)} mirror each other on {self.name}")


class _Copies(Constraint):
    groups = ListOf(CellList(), least=2, most=MOST_SETS)

    @property
    def name(self) -> str:
        return f"the {self.noun} at {listed(self.frame.names[group[0]] for group in self.groups)}"

    def flaw(self) -> str | None:
        return "the lists in the field 'groups' must be equally long" if len(set(map(len, self.groups))) > 1 else None


@register_constraint
class Clone(_Copies):
    """The `groups` are equal, place by place."""

    type, noun, trait = "clone", "clone", "clone"
    sentence = "Shaded shapes with the same label, such as =A, hold the same numbers in the same places."
    lengths, plenty = (1, 2, 3), 7

    def parts(self) -> Iterator[Part]:
        places = (tuple(dict.fromkeys(cells)) for cells in zip(*self.groups, strict=True))
        return (self.relation(cells, EQUAL) for cells in places if len(cells) > 1)

    def draw(self, pen: Pen) -> None:
        """Copies that are turned, or in pieces, are labelled cell by cell."""
        places = [np.array(list(map(self.frame.position, group))) for group in self.groups]
        is_shifted = all(np.array_equal(each - each[0], places[0] - places[0][0]) for each in places)
        cell_by_cell = [[(cell,) for cell in cells] for cells in zip(*self.groups, strict=True)]
        is_whole = len([*pieces(self.groups[0], self.frame.around)]) == 1
        for shapes in [self.groups] if is_shifted and is_whole else cell_by_cell:
            label = f"={pen.letter(self.type)}"
            for shape in shapes:
                pen.shade(shape, SHADE)
                pen.cage(shape, label, dashed=False)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return fit.neighbours(f"{fit.names(fit.cells)} are clones")

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        for size in site.lengths(cls):
            for cells in islice(site.regions(size), MOST_ORIGINALS):
                twins = (cell for cell in site.free_cells() if site.solution[cell] == site.solution[cells[0]])
                copies = (shifted(site.frame, cells, twin) for twin in twins)
                yield from ({"groups": (cells, copy)} for copy in copies if copy and not set(copy) & set(cells))

    @property
    def footprint(self) -> room.Spots:
        return _cages_for(self.groups)


@remembered
def _as_often_in_each_half(counted: int, half: int) -> Machine:
    """The state is the place, and by how many the first half leads."""

    def step(state: tuple[int, int], number: int) -> tuple[int, int] | None:
        place, lead = state
        lead += (number == counted) * (1 if place < half else -1)
        return (place + 1, lead) if lead >= 0 else None

    return Machine((0, 0), step, lambda state: state[1] == 0)


@register_constraint
class SameValues(_Copies):
    """The `groups` hold the same numbers, in any order."""

    type, noun, trait = "same_values", "set of anagram cages", "anagram"
    sentence = "Cages with the same label, such as ≈A, hold the same numbers, in any order."
    lengths, plenty = (2, 3, 3), 6

    def parts(self) -> Iterator[Part]:
        for first, second in to_compare(self.groups):
            shared = set(first).intersection(second)
            if cells := tuple(cell for cell in first + second if cell not in shared):
                for number in self.frame.numbers:
                    yield self.relation(cells, _as_often_in_each_half(number, len(cells) // 2))

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        held = (" ".join(map(str, sorted(numbers[cell] for cell in group if numbers[cell]))) for group in self.groups)
        return f"does not hold the same numbers in each cage: {' against '.join(dict.fromkeys(held))}"

    def draw(self, pen: Pen) -> None:
        label = f"≈{pen.letter(self.type)}"
        for group in self.groups:
            pen.cage(group, label)

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return ({"groups": twins} for twins in _twin_regions(site, cls, frozenset))

    @property
    def footprint(self) -> room.Spots:
        return _cages_for(self.groups)


@register_constraint
class EqualSum(Constraint):
    """The `segments` all have one total."""

    type, noun, trait = "equal_sum", "set of equal sums", "equal-sum"
    sentence = "Cages with the same label, such as ΣA, have the same total; their numbers may repeat."
    segments = ListOf(CellList(), most=MOST_SETS)
    lengths, plenty = (2, 3), 7

    @property
    def name(self) -> str:
        return f"the {self.noun} at {listed(self.frame.names[segment[0]] for segment in self.segments)}"

    def parts(self) -> Iterator[Part]:
        for pair in to_compare(self.segments):
            yield from self.same_total(*pair)

    def draw(self, pen: Pen) -> None:
        label = f"Σ{pen.letter(self.type)}"
        for segment in self.segments:
            pen.cage(segment, label)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return sum_reasons(fit, f"the cages with the label of {fit.name(self.segments[0][0])} have the same total")

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return ({"segments": twins} for twins in _twin_regions(site, cls, sum))

    @property
    def footprint(self) -> room.Spots:
        return _cages_for(self.segments)
