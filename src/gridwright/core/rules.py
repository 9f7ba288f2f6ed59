"""The one model of a puzzle: cells, the numbers they may take, and the parts that tie them together.

A cell is its index in the grid, counted row after row from 0.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, compress, count
from operator import attrgetter
from typing import Any, Protocol

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.frame import Frame
from gridwright.core.part_checks import MAX_CELLS as MAX_CELLS
from gridwright.core.part_checks import MAX_NUMBERS as MAX_NUMBERS
from gridwright.core.part_checks import PartChecks, as_part, flat_list
from gridwright.core.parts import Feature, Part, Relation, Restriction, WeightedSum
from gridwright.core.parts import Group as Group
from gridwright.core.parts import Line as Line
from gridwright.core.values import (
    CellNamer,
    Grid,
    Marks,
    frozen,
    marks_grid,
    number_grid,
    sized,
    sorted_numbers,
    whole_number,
)
from gridwright.core.words import quoted, row_and_column

MAX_DIMENSIONS = 16
MAX_GROUPS_AND_LINES = 8000
MAX_MEMBERSHIPS = 60_000  # the cells of all groups and lines, added up
MAX_OTHER_PARTS = 16_384

_LISTS = {
    Group: "groups",
    Line: "lines",
    WeightedSum: "weighted_sums",
    Relation: "relations",
    Restriction: "restrictions",
}
_IN_ORDER = ("groups", "bags", "lines", "weighted_sums", "relations", "restrictions")


class Source(Protocol):
    """What `Rules` needs of a constraint."""

    def parts(self) -> Iterable[Part]: ...

    def draw(self, pen: Any) -> None: ...


def checked_shape(shape: Any, most_cells: int) -> tuple[int, ...]:
    sides = tuple(whole_number(side, "a side", 1) for side in sized(shape, "the shape", MAX_DIMENSIONS))
    if not sides:
        raise InvalidInput("the shape needs at least one side")
    if math.prod(sides) > most_cells:
        raise TooLarge(f"the grid has {math.prod(sides):,} cells; the limit is {most_cells:,}")
    return sides


class Rules:
    """Everything that a solution must obey. Parts take their cells as lists or NumPy slices.

    `numbers` may list a number several times, and a group may then hold it that often. Such groups are kept apart, as
    `bags`, so that the cells of each of `groups` always differ. `allowed` maps cells to the numbers that they may take.
    `blocks` are cells that take no number, and hold 0 in every grid.
    """

    groups: tuple[Group, ...] = ()
    bags: tuple[Group, ...] = ()
    lines: tuple[Line, ...] = ()
    weighted_sums: tuple[WeightedSum, ...] = ()
    relations: tuple[Relation, ...] = ()
    restrictions: tuple[Restriction, ...] = ()
    blocks: frozenset[int] = frozenset()
    constraints: tuple[Source, ...] = ()  # those whose parts are among the above
    _parts_of: tuple[list[Part], ...] = ()  # for each constraint

    def __init__(
        self,
        shape: Sequence[int],
        numbers: Sequence[int],
        groups: Sequence[Any] = (),
        lines: Sequence[Any] = (),
        givens: Any = None,
        candidates: Any = None,
        cell_namer: CellNamer = row_and_column,
        *,
        weighted_sums: Sequence[WeightedSum] = (),
        relations: Sequence[Relation] = (),
        allowed: Mapping[int, Sequence[int]] | None = None,
        blocks: Any = (),
    ) -> None:
        self.shape = checked_shape(shape, MAX_CELLS)
        self.size = math.prod(self.shape)
        copies = Counter(sorted_numbers(numbers, MAX_NUMBERS))
        self.numbers, self.copies = tuple(copies), tuple(copies.values())
        self.cell_namer = cell_namer

        self.open_cells = frozenset(range(self.size))
        if blocks := flat_list(blocks, "the blocks"):
            self.blocks = frozenset(self._checks().cells(blocks, "the blocks"))
            self.open_cells -= self.blocks
        if not isinstance(allowed, Mapping | None):
            raise InvalidInput(f"allowed must map cells to lists of numbers, not be {quoted(allowed)}")
        restrictions = [Restriction([cell], fits, "its set of numbers") for cell, fits in (allowed or {}).items()]
        stated = zip(_LISTS, (groups, lines, weighted_sums, relations, restrictions), strict=True)
        checks = self._checks()
        self._add(
            checks.part(as_part(kind, part, f"{_LISTS[kind][:-1].replace('_', ' ')} {index}"))
            for kind, parts in stated
            for index, part in enumerate(sized(parts, _LISTS[kind], MAX_OTHER_PARTS), 1)
        )
        if max(self.copies) > 1:
            self.groups, self.bags = (), self.groups

        self.givens: Grid = frozen(np.zeros(self.shape, np.int64))
        if givens is not None:
            self.givens = number_grid(givens, self.shape, self.numbers, "the givens", cell_namer)
            self.check_blocks(self.givens, "the givens")
        self.candidates: Marks | None = None
        if candidates is not None:
            self.candidates = marks_grid(candidates, self.shape, self.numbers, cell_namer)

    def _add(self, parts: Iterable[Part]) -> None:
        added: dict[type, list[Any]] = {kind: [] for kind in _LISTS}
        for part in parts:
            added[type(part)].append(part)
        for kind, new in added.items():
            if new:
                setattr(self, _LISTS[kind], (*getattr(self, _LISTS[kind]), *new))
        if added[Group] or added[Line]:
            lengths = [len(group.cells) for group in self.groups] + [len(line.cells) for line in self.lines]
            if len(lengths) > MAX_GROUPS_AND_LINES or sum(lengths) > MAX_MEMBERSHIPS:
                most = f"{MAX_GROUPS_AND_LINES:,} groups and lines, of {MAX_MEMBERSHIPS:,} cells in all"
                raise TooLarge(f"the limit is {most}")
        if len(self.weighted_sums) + len(self.relations) + len(self.restrictions) > MAX_OTHER_PARTS:
            raise TooLarge(f"the limit is {MAX_OTHER_PARTS:,} weighted sums, relations and restrictions")

    def _checks(self) -> PartChecks:
        return PartChecks(self.size, self.open_cells, self.numbers[-1], self.cell_name)

    def check_blocks(self, grid: Grid, what: str) -> None:
        for cell in sorted(self.blocks):
            if grid.flat[cell]:
                raise InvalidInput(
                    f"{self.cell_name(cell)} of {what} is {grid.flat[cell]}, but a block takes no number"
                )

    @classmethod
    def only_for_checking(
        cls, givens: Grid, numbers: Sequence[int], groups: Sequence[Group], lines: Sequence[Line]
    ) -> "Rules":
        """Rules taken on trust, and of any size. The checker can use them, but no solver has room."""
        grid = {"shape": givens.shape, "size": givens.size, "givens": givens, "numbers": tuple(numbers)}
        return cls((1,), (1,)).replaced(**grid, copies=(1,) * len(numbers), groups=tuple(groups), lines=tuple(lines))

    def replaced(self, **fields: Any) -> "Rules":
        """The same rules but for these attributes, which the caller has checked. Nothing else can be lost."""
        rules = object.__new__(Rules)
        rules.__dict__ = {name: value for name, value in vars(self).items() if name not in _DERIVED} | fields
        return rules

    def with_clues(self, givens: Grid, candidates: Marks | None) -> "Rules":
        """The same rules with other givens and candidates, which the caller has checked."""
        rules = object.__new__(Rules)
        rules.__dict__ = vars(self) | {"givens": givens, "candidates": candidates}  # what was derived still holds
        return rules

    def with_sums(self, sums: Sequence[int]) -> "Rules":
        """The same rules with another sum for each line, which the caller has checked."""
        pairs = zip(self.lines, sums, strict=True)
        return self.replaced(lines=tuple(Line(line.cells, total, line.name, line.kind) for line, total in pairs))

    def with_parts(self, parts: Iterable[Part]) -> "Rules":
        rules = self.replaced()
        rules._add(map(self._checks().part, parts))
        return rules

    def with_constraints(self, constraints: Sequence[Source]) -> "Rules":
        if not constraints:
            return self
        parts_of = [
            list(each.parts() if getattr(each, "is_trusted", False) else self._checks().parts_of(each))
            for each in constraints
        ]
        rules = self.replaced(constraints=(*self.constraints, *constraints), _parts_of=(*self._parts_of, *parts_of))
        rules._add(chain.from_iterable(parts_of))
        return rules

    def with_implied_parts(self) -> "Rules":
        """With what constraints offer to a stalled search, if anything. The grid is then flat, with helpers last."""
        helpers = count(self.size)
        parts = [
            part for each in self.constraints if hasattr(each, "implied_parts") for part in each.implied_parts(helpers)
        ]
        if not parts:
            return self
        size, marks = next(helpers), self.candidates
        rules = self.replaced(shape=(size,), size=size, open_cells=self.open_cells.union(range(self.size, size)))
        rules.givens = np.append(self.givens, np.zeros(size - self.size, np.int64))
        rules.candidates = marks and (*marks, *[()] * (size - self.size))
        return rules.with_parts(parts) if size <= MAX_CELLS else self

    def with_only(self, holds: Sequence[bool]) -> "Rules":
        """The same rules, less the constraints whose flags are false."""
        stays = iter([owner < 0 or holds[owner] for owner in self.owner_indices()])
        kept = {name: tuple(part for part in getattr(self, name) if next(stays)) for name in _IN_ORDER}
        constraints, parts_of = tuple(compress(self.constraints, holds)), tuple(compress(self._parts_of, holds))
        return self.replaced(constraints=constraints, _parts_of=parts_of, **kept)

    @property
    def parts(self) -> tuple[Part, ...]:
        return sum(attrgetter(*_IN_ORDER)(self), ())

    @property
    def features(self) -> Feature:
        return self.features_among(~Feature.NONE)

    def features_among(self, asked: Feature) -> Feature:
        """Telling series from other lines takes longer than many a search, so that is done only if asked."""
        return Feature(sum(feature.value for feature in asked if _HAS[feature](self)))

    @cached_property
    def _lines_differ(self) -> set[bool]:
        return {self.all_differ(line.cells) for line in self.lines}

    @cached_property
    def owners(self) -> Mapping[Part, Source]:
        """The constraint that each part came from, if it came from one."""
        return {part: owner for owner, parts in zip(self.constraints, self._parts_of, strict=True) for part in parts}

    def owner_indices(self) -> list[int]:
        """For each of `parts`, the place of its constraint in `constraints`, or -1 if it has none."""
        places = defaultdict(list)
        for index, parts in enumerate(self._parts_of):
            for part in parts:
                places[part].append(index)
        return [places[part].pop() if places[part] else -1 for part in self.parts]

    @cached_property
    def allowed(self) -> Mapping[int, frozenset[int]]:
        """For each restricted cell, the numbers that all its restrictions leave."""
        allowed, everything = dict[int, frozenset[int]](), frozenset(self.numbers)
        for restriction in self.restrictions:
            for cell in restriction.cells:
                allowed[cell] = allowed.get(cell, everything).intersection(restriction.numbers)
        return allowed

    @cached_property
    def frame(self) -> Frame:
        if len(self.shape) != 2:
            raise InvalidInput("only a flat grid, of rows and columns, can be drawn or have constraints")
        boxes = tuple(tuple(group.cells) for group in self.groups if group.kind == "box")
        (height, width), grid = self.shape, np.arange(self.size).reshape(self.shape)
        is_latin = height == width == len(self.numbers) and all(
            map(self.all_differ, [*grid.tolist(), *grid.T.tolist()])
        )
        return Frame(height, width, self.numbers, boxes, self.blocks, self.cell_namer, is_latin)

    def position(self, cell: int) -> tuple[int, ...]:
        if len(self.shape) == 2:
            return divmod(int(cell), self.shape[1])
        return tuple(map(int, np.unravel_index(cell, self.shape)))

    def cell_name(self, cell: int) -> str:
        return self.cell_namer(self.position(cell))

    def is_full(self, group: Group) -> bool:
        """Whether the group must hold every number."""
        return len(group.cells) == len(self.numbers)

    def all_differ(self, cells: Sequence[int]) -> bool:
        """Whether one group holds all these cells."""
        return any(members.issuperset(cells) for members in self._groups_of.get(cells[0], ()))

    @cached_property
    def _groups_of(self) -> Mapping[int, list[frozenset[int]]]:
        groups_of = defaultdict(list)
        for members in (frozenset(group.cells) for group in self.groups):
            for cell in members:
                groups_of[cell].append(members)
        return groups_of

    @cached_property
    def is_arrangement(self) -> bool:
        """Whether each number goes in exactly one cell."""
        return self.size == len(self.numbers) and self.all_differ(range(self.size))

    @cached_property
    def rows_and_columns(self) -> tuple[list[Line], list[Line]] | None:
        """Their lines, if this is a flat grid in which each of them has a sum."""
        if len(self.shape) != 2:
            return None
        by_cells = {line.cells: line for line in reversed(self.lines)}
        grid = np.arange(self.size).reshape(self.shape)
        try:
            rows, columns = ([by_cells[tuple(cells)] for cells in side.tolist()] for side in (grid, grid.T))
        except KeyError:
            return None
        return rows, columns

    @property
    def table(self) -> tuple[list[Line], list[Line]] | None:
        """The same, if this is an arrangement too."""
        return self.rows_and_columns if self.is_arrangement else None


_HAS: dict[Feature, Callable[[Rules], object]] = {
    Feature.CANDIDATES: lambda rules: rules.candidates,
    Feature.SERIES: lambda rules: True in rules._lines_differ,
    Feature.REPEATING_LINES: lambda rules: False in rules._lines_differ,
    Feature.WEIGHTED_SUMS: lambda rules: rules.weighted_sums,
    Feature.RELATIONS: lambda rules: rules.relations,
    Feature.RESTRICTIONS: lambda rules: rules.restrictions,
    Feature.BLOCKS: lambda rules: rules.blocks,
    Feature.BAGS: lambda rules: rules.bags,
}
_DERIVED = frozenset(name for name, member in vars(Rules).items() if isinstance(member, cached_property))
