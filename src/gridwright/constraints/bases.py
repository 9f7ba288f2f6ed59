"""The shapes in which constraints lie on a grid. Each gives its subclasses their cells, their name and a drawing."""

import dataclasses
import functools
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from gridwright.constraints import room
from gridwright.constraints.constraint import Constraint, Values
from gridwright.constraints.fields import CellList
from gridwright.constraints.geometry import rays
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.site import Site
from gridwright.core.frame import SIDES, Cells, Frame
from gridwright.core.machines import Machine
from gridwright.core.parts import Part, Relation


class Region(Constraint):
    """A constraint on a set of cells, whose order does not matter."""

    cells = CellList()

    @property
    def name(self) -> str:
        return f"the {self.noun} at {self.frame.names[min(self.cells)]}"

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return ({"cells": cells} for size in site.lengths(cls) for cells in site.regions(size))

    @functools.cached_property
    def footprint(self) -> room.Spots:
        return room.caged(self.cells).union(self.cells)


class CellMark(Region):
    """A constraint that is drawn in each of its cells, and holds for each on its own."""

    lengths, plenty = (1,), 16

    @functools.cached_property
    def footprint(self) -> room.Spots:
        return frozenset(self.cells)


class Pair(Constraint):
    """A constraint on two cells, drawn on the edge between them."""

    cells = CellList(least=2, most=2)
    plenty = 24

    @property
    def name(self) -> str:
        return f"the {self.noun} between {self.frame.names[self.cells[0]]} and {self.frame.names[self.cells[1]]}"

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return site.pairs(cls)

    @functools.cached_property
    def footprint(self) -> room.Spots:
        return frozenset([room.between(self.frame, *self.cells)])


class Path(Constraint):
    """A constraint on cells in order, drawn from the middle of each to the next. Its `tag` tells it from others."""

    cells = CellList(least=2)
    look: ClassVar[Look] = Look("grey", 8)
    end_shape: ClassVar[str] = ""  # drawn round both ends: one of `looks.OUTLINES`, or nothing
    lengths: ClassVar[Sequence[int]] = (3, 4, 4, 5, 5, 6)
    plenty = 10

    @property
    def tag(self) -> str:
        return ""

    @property
    def name(self) -> str:
        first, last = self.frame.names[self.cells[0]], self.frame.names[self.cells[-1]]
        return f"the closed {self.noun} at {first}" if first == last else f"the {self.noun} from {first} to {last}"

    @property
    def drawn(self) -> str:
        """As a sentence points to it: `a green path marked W`."""
        return f"{self.look.words} path" + f" marked {self.tag}" * bool(self.tag)

    def draw(self, pen: Pen) -> None:
        pen.path(self.cells, self.look, self.tag)
        if self.end_shape:
            pen.ends((self.cells[0], self.cells[-1]), self.end_shape, self.look)

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        return site.paths(cls, lambda cells: {"cells": cells})

    @functools.cached_property
    def footprint(self) -> room.Spots:
        return room.along(self.frame, self.cells)


class Trail(Path):
    """A path that may come back to a cell. A closed one ends with its first."""

    cells = CellList(least=2, repeats=True)

    @property
    def span(self) -> int | None:
        """How many cells in a row the rule compares, if it looks no further."""
        return None

    @property
    def is_simple(self) -> bool:
        return len(set(self.cells)) == len(self.cells)

    @property
    def visited(self) -> Cells:
        """Each cell once."""
        return tuple(dict.fromkeys(self.cells))

    def flaw(self) -> str | None:
        for cell, following in () if self.is_simple else pairwise(self.cells):
            if cell == following:
                return f"the field 'cells' names {self.frame.spelling(cell)} twice in a row"
        return None

    def chain(self, machine: Machine) -> Iterator[Part]:
        """The parts of a rule that only compares each number with the next."""
        for cells in [self.cells] if self.is_simple else dict.fromkeys(pairwise(self.cells)):
            yield self.relation(cells, machine)

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        return super().complaint(blamed[-self.span :] if self.span else blamed, numbers)


class OutsideClue(Constraint):
    """A number beside the grid, about the cells that run inwards from it."""

    cells = CellList()
    plenty = 16

    @property
    @abstractmethod
    def clue(self) -> int: ...

    @property
    def outline(self) -> str:
        """What is drawn round the number: one of `looks.OUTLINES`, or nothing."""
        return ""

    @property
    def drawn(self) -> str:
        """As a sentence starts with it."""
        return f"A number in a {self.outline} outside the grid" if self.outline else "A bare number outside the grid"

    @property
    def name(self) -> str:
        names = self.frame.names
        if len(self.cells) == 1:
            return f"the {self.noun} {self.clue} at {names[self.cells[0]]}"
        return f"the {self.noun} {self.clue} from {names[self.cells[0]]} to {names[self.cells[-1]]}"

    @property
    def holds_every_number(self) -> bool:
        """Whether the cells are a whole row or column of a Latin square, which lets a machine prune more."""
        side, cells = self.frame.width, self.cells
        is_whole = self.frame.is_latin and len(cells) == side
        return is_whole and 1 in (len({cell // side for cell in cells}), len({cell % side for cell in cells}))

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        held = [numbers[cell] for cell in self.cells if numbers[cell]]
        if self.holds_every_number and len(set(held)) < len(held):  # the machine may have refused only the repeat
            loose = self.from_record(self.record(), dataclasses.replace(self.frame, is_latin=False))
            is_right = all(part.machine.allows(held) for part in loose.parts() if isinstance(part, Relation))
            if is_right or len(held) < len(self.cells):
                return None
        shown = held if len(held) == len(self.cells) else [*(numbers[cell] for cell in blamed), "…"]
        return f"is not true of {', '.join(map(str, shown))}"

    def draw(self, pen: Pen) -> None:
        pen.outside(self.cells, self.clue, self.outline)

    @classmethod
    def views(cls, frame: Frame) -> Iterable[Cells]:
        """The runs of cells that a setter gives such clues for."""
        return rays(frame, SIDES)

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        views = site.shuffled(cls.views(site.frame))
        return ({"cells": cells} for cells in views if room.before(site.frame, cells) not in site.taken)

    @functools.cached_property
    def footprint(self) -> room.Spots:
        return frozenset([room.before(self.frame, self.cells)])


class WholeGrid(Constraint):
    """A rule for every cell, which has only its sentence to show for it. Its parts are made once for each frame."""

    is_global = True

    @abstractmethod
    def all_parts(self) -> Iterable[Part]: ...

    def parts(self) -> Iterable[Part]:
        return _parts_of(self)

    def draw(self, pen: Pen) -> None:
        pass


@functools.lru_cache(maxsize=64)
def _parts_of(constraint: WholeGrid) -> tuple[Part, ...]:
    return tuple(constraint.all_parts())
