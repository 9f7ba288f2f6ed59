"""The graph of chains whose nodes may be several candidates.

A *node* is some places of one number, and is true if the number is in any of them. Two nodes are *partners* if at
least one is true, and *rivals* if at most one is. A chain takes partners and rivals in turn.
"""

import functools
from collections.abc import Iterator
from enum import Flag, auto
from itertools import combinations
from typing import NamedTuple

from gridwright.core.rules import Group
from gridwright.logic.board import Board
from gridwright.logic.finding import Claim
from gridwright.logic.space import Space, members, open_candidates, space_of, union


class Links(Flag):
    """What may make two nodes partners."""

    CELLS = auto()  # a cell has two candidates
    PLACES = auto()  # a group has two places for a number
    GROUPED = auto()  # or its places fall into two parts, each within another group
    SETS = auto()  # an almost locked set lacks only one of its numbers


class Link(NamedTuple):
    kind: Links
    group: Group | None = None
    cells: tuple[int, ...] = ()  # of the set


def _almost_locked_sets(space: Space, live: int) -> list[tuple[int, ...]]:
    """Cells of one group with one number more than cells, the smallest first."""
    marks = [live >> space.width * cell & space.cells[0] for cell in range(len(space.cells))]
    found = dict[tuple[int, ...], None]()
    for group in space.groups.values():
        empty = [cell for cell in sorted(group.cells) if marks[cell]]
        subsets: list[tuple[tuple[int, ...], int]] = [((), 0)]
        for cell in empty:
            subsets += [((*cells, cell), numbers | marks[cell]) for cells, numbers in subsets]
        found |= {cells: None for cells, numbers in subsets if numbers.bit_count() == len(cells) + 1 > 2}
    return sorted(found, key=len)


def _links(space: Space, live: int, kinds: Links) -> Iterator[tuple[int, int, Link]]:
    """The plainest first."""
    choices = [(places, group) for choice, group in space.choices.items() if (places := choice & live)]
    for places, group in choices:
        kind = Links.PLACES if group else Links.CELLS
        if places.bit_count() == 2 and kind in kinds:
            yield places & -places, places & places - 1, Link(kind, group)
    for places, group in choices if Links.GROUPED in kinds else ():
        if group and places.bit_count() > 2:
            parts = dict.fromkeys(part for span in space.groups if (part := places & span) and part != places)
            for part in parts:
                if any(not places & ~part & ~other for other in parts):
                    yield part, places ^ part, Link(Links.GROUPED, group)
    for cells in _almost_locked_sets(space, live) if Links.SETS in kinds else ():
        held, link = space.in_cells(cells) & live, Link(Links.SETS, None, cells)
        for one, other in combinations([held & number for number in space.numbers if held & number], 2):
            yield one, other, link


class Graph:
    """Nodes are numbered, the plainest first, and a set of nodes is an integer too."""

    def __init__(self, board: Board, kinds: Links) -> None:
        self.space = space = space_of(board.rules)
        self.live = live = open_candidates(board)
        self.links, numbered = dict[tuple[int, int], Link](), dict[int, int]()
        victims = functools.cache(lambda node: space.against_all(node) & live)
        for one, other, link in _links(space, live, kinds):
            if victims(one) and victims(other):
                first, second = numbered.setdefault(one, len(numbered)), numbered.setdefault(other, len(numbered))
                self.links[second, first] = self.links.setdefault((first, second), link)
        self.nodes = list(numbered)
        self.victims = list(map(victims, self.nodes))  # the candidates that each node rules out
        self.partners: list[list[int]] = [[] for _ in self.nodes]
        for first, second in self.links:
            self.partners[first].append(second)
        self.ruled_out_by = dict.fromkeys(members(live), 0)  # the nodes that each candidate makes false
        for node, lost in enumerate(self.victims):
            for index in members(lost):
                self.ruled_out_by[index] |= 1 << node
        self.rival_sets = [functools.reduce(int.__and__, self._against(node)) for node in self.nodes]
        self.rivals = [list(members(rivals)) for rivals in self.rival_sets]
        self._reach = [[0] * len(self.nodes), [union(1 << other for other in row) for row in self.partners]]

    def _against(self, candidates: int) -> Iterator[int]:
        return map(self.ruled_out_by.__getitem__, members(candidates))

    @functools.cached_property
    def fruitful(self) -> list[int]:
        """For each node, those with which it has a victim in common."""
        return [union(self._against(lost)) for lost in self.victims]

    def reach(self, length: int) -> list[int]:
        """For each node, those that are true if it is false, by chains with at most so many pairs of partners."""
        while len(self._reach) <= length:
            last = self._reach[-1]
            if_true = [union(map(last.__getitem__, rivals)) for rivals in self.rivals]
            self._reach.append(
                [own | union(map(if_true.__getitem__, row)) for own, row in zip(last, self.partners, strict=True)]
            )
        return self._reach[length]

    def path(self, start: int, end: int, length: int) -> list[int]:
        """The nodes of a shortest chain, which has this length."""
        path = [start]
        for left in range(length - 1, 0, -1):
            reach, ahead = self._reach[left], self.partners[path[-1]]
            path += next((true, false) for true in ahead for false in self.rivals[true] if reach[false] >> end & 1)
        return [*path, end]

    def links_of(self, path: list[int]) -> list[Link]:
        return [self.links[pair] for pair in zip(path[::2], path[1::2], strict=True)]

    def claims(self, path: list[int], first: int = 0) -> tuple[Claim, ...]:
        """The path's nodes, false and true in turn, as the claims of a chain from this index on."""
        claims = []
        for place, node in enumerate(path):
            candidate, *others = self.space.candidates(self.nodes[node])
            link = self.links[path[place - 1], node] if place % 2 else Link(Links.CELLS)
            causes = (first + place - 1,) if first + place else ()
            claims.append(Claim(candidate, bool(place % 2), causes, link.group, others=tuple(others), set=link.cells))
        return tuple(claims)


graph_of = functools.lru_cache(maxsize=8)(Graph)
