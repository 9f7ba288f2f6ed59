"""A position: the numbers placed so far, and the candidates that are left."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core import checker
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.values import Grid, Marks
from gridwright.core.words import sentence
from gridwright.logic.finding import Finding
from gridwright.logic.memo import remembering_last
from gridwright.search.incidence import Matrix, allowed_numbers, incidence, marked


@functools.lru_cache(maxsize=16)
def membership(groups: tuple[Group, ...], size: int) -> Matrix:
    """Entry [group, cell] says whether the group has the cell."""
    return incidence([group.cells for group in groups], size)


@functools.lru_cache(maxsize=16)
def peers(groups: tuple[Group, ...], size: int) -> Matrix:
    """Entry [a, b] says whether two different cells share a group. Such cells see each other."""
    seen = np.zeros((size, size), np.bool_)
    for length in {len(group.cells) for group in groups}:
        cells = np.array([group.cells for group in groups if len(group.cells) == length])
        seen[cells[:, :, None], cells[:, None, :]] = True
    np.fill_diagonal(seen, False)
    return seen


@remembering_last
def full_membership(rules: Rules) -> NDArray[np.int16]:
    """The same for the groups that hold every number, as ones and zeros."""
    return membership(tuple(filter(rules.is_full, rules.groups)), rules.size).astype(np.int16)


@remembering_last
def _peers_in(rules: Rules) -> Matrix:
    return peers(rules.groups, rules.size)


@remembering_last
def has_unmarked_groups(rules: Rules) -> bool:
    """Whether some group is neither full nor shown by a sum, as with an anti-knight rule."""
    summed = {line.cells for line in rules.lines}
    return bool(full_membership(rules).size) and any(
        not rules.is_full(group) and group.cells not in summed for group in rules.groups
    )


@dataclass(frozen=True, eq=False, slots=True)
class Board:
    """A board never changes: a finding leads to a new one."""

    rules: Rules
    filled: Grid  # each cell's number, or 0; flat
    possible: Matrix  # entry [cell, k] says whether the k-th number is a candidate; a filled cell has none
    facts: Mapping[Any, Any] = field(default_factory=dict)  # what else steps have shown, such as a line's series

    @classmethod
    def start(cls, rules: Rules, entries: Grid | None = None, marks: Marks | None = None) -> "Board":
        """The givens and entries. A cell's candidates are its marks, or all numbers, less those that it sees."""
        filled = (rules.givens if entries is None else np.where(rules.givens, rules.givens, entries)).ravel()
        possible = permitted(rules) & (filled == 0)[:, None]
        given = np.flatnonzero(filled)
        possible &= ~(_peers_in(rules)[given].T @ (filled[given, None] == rules.numbers))
        if marks:
            possible &= marked(marks, rules.numbers)
        _use_up_copies(rules, filled, possible)
        return cls(rules, filled, possible)

    @property
    def empty(self) -> NDArray[np.bool_]:
        """For each cell, whether it is still to be filled. A block is not."""
        empty: NDArray[np.bool_] = self.filled == 0
        if self.rules.blocks:
            empty[list(self.rules.blocks)] = False
        return empty

    @property
    def is_full(self) -> bool:
        return int(np.count_nonzero(self.filled)) + len(self.rules.blocks) == self.rules.size

    @property
    def grid(self) -> Grid:
        return self.filled.reshape(self.rules.shape)

    def index(self, number: int) -> int:
        """The number's column in `possible`."""
        return self.rules.numbers.index(number)

    def candidates(self, cell: int) -> list[int]:
        return [self.rules.numbers[index] for index in np.flatnonzero(self.possible[cell])]

    def places(self, number: int, cells: Iterable[int]) -> list[int]:
        """Those of the cells that have this candidate."""
        column = self.possible[:, self.index(number)]
        return [cell for cell in cells if column[cell]]

    def blanks(self, line: Line) -> list[int]:
        return [cell for cell in line.cells if not self.filled[cell]]

    def placed(self, line: Line) -> list[int]:
        return [number for number in self.filled[list(line.cells)].tolist() if number]

    def need(self, line: Line) -> int:
        """What its blanks must add up to."""
        return line.sum - sum(self.placed(line))

    def sees(self, cell: int, other: int) -> bool:
        return bool(_peers_in(self.rules)[cell, other])

    def overlooked_rule(self, cell: int, number: int) -> tuple[str, int | None] | None:
        """The name of the rule that keeps the number from an empty cell, and any cell in it that holds the number.

        None if a full group does that too, since a player sees those without being told.
        """
        rules, holds = self.rules, full_membership(self.rules)
        holders = np.flatnonzero(_peers_in(rules)[cell] & (self.filled == number)).tolist()
        if holders and holds[:, cell] @ holds[:, holders].sum(axis=1):
            return None
        if number not in rules.allowed.get(cell, [number]):
            against = (each for each in rules.restrictions if cell in each.cells and number not in each.numbers)
            return next(against).name, None
        if not holders:
            return None
        group = next(group for group in rules.groups if cell in group.cells and holders[0] in group.cells)
        return getattr(rules.owners.get(group), "name", group.name), holders[0]

    def after(self, finding: Finding) -> "Board":
        """Placing a number also removes it from every cell that sees it, and from a bag with no copy left."""
        filled, possible = self.filled.copy(), self.possible.copy()
        for cell, number in finding.eliminations:
            possible[cell, self.index(number)] = False
        for cell, number in finding.placements:
            filled[cell], possible[cell] = number, False
            possible[_peers_in(self.rules)[cell], self.index(number)] = False
        _use_up_copies(self.rules, filled, possible)
        return Board(self.rules, filled, possible, {**self.facts, **finding.facts})

    def contradiction(self) -> Finding | None:
        """A plain reason why the position has no solution, if there is one."""
        rules = self.rules
        for cell in np.flatnonzero(self.empty & ~self.possible.any(axis=1)).tolist():
            return Finding(broken=True, bases=[Group([cell])], text=f"No number is left for {rules.cell_name(cell)}.")
        holds, placed = membership(rules.groups, rules.size), self.filled[:, None] == rules.numbers
        is_full = holds.sum(axis=1, keepdims=True) == len(rules.numbers)
        times_placed = holds.astype(np.float32) @ placed
        cells = self.filled.tolist()
        for fault in checker.repeats(rules, cells) if times_placed.max(initial=0) > 1 else ():
            return Finding(broken=True, text=sentence(fault.text))
        for group, index in np.argwhere(is_full & (times_placed == 0) & ~(holds @ self.possible)):
            where = rules.groups[group]
            text = f"No place is left for {rules.numbers[index]} in {where.name}."
            return Finding(broken=True, bases=[where], text=text)
        for fault in checker.broken_parts(rules, cells):
            return Finding(broken=True, text=sentence(fault.text))
        return None

    def settled_cells(self) -> set[int]:
        """Those that look solved in a grid of marks: they have one candidate, which no cell that they see has."""
        contested = (peers(self.rules.groups, self.rules.size).astype(np.float32) @ self.possible > 0) & self.possible
        return set(np.flatnonzero((self.possible.sum(axis=1) == 1) & ~contested.any(axis=1)).tolist())


@remembering_last
def permitted(rules: Rules) -> Matrix:
    """Entry [cell, k] says whether the puzzle's own marks and restrictions allow the k-th number. A block has none."""
    allowed = allowed_numbers(rules)
    if rules.blocks:
        allowed[list(rules.blocks)] = False
    allowed.flags.writeable = False
    return allowed


def _use_up_copies(rules: Rules, filled: Grid, possible: Matrix) -> None:
    for bag in rules.bags:
        cells = list(bag.cells)
        possible[cells] &= (filled[cells, None] == rules.numbers).sum(axis=0) < rules.copies
