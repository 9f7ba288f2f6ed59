"""Placing constraints and killer cages at random on a draft, and replacing some of them."""

import functools
import random as plain_random
from collections import Counter
from collections.abc import Iterable

import numpy as np

from gridwright.constraints import room
from gridwright.constraints.constraint import Constraint
from gridwright.constraints.site import Site
from gridwright.constraints.types.pairs import Negative
from gridwright.logic.rating import Grade
from gridwright.sudoku.generator.draft import Draft
from gridwright.sudoku.generator.shapes import random_cages
from gridwright.sudoku.layout import Cage, empty_rules, layout_constraints

CAGE_SIZES: dict[Grade | None, tuple[int, ...]] = {  # drawn evenly from these lists; larger cages make a harder puzzle
    Grade.EASY: (2, 2, 2, 2, 2, 3),
    **dict.fromkeys([None, Grade.MEDIUM], (2, 2, 2, 2, 3, 3, 3, 4, 4, 5)),
    **dict.fromkeys([Grade.HARD, Grade.EXPERT, Grade.EXTREME], (2, 2, 3, 3, 4, 4, 5)),
}
LARGEST_CAGE = 7
MOST_DROPPED = 2  # constraints, to make room for others
USUAL_CELLS = 81  # for which a type states its `plenty`
SHARING = 0.75  # with k types, each has its plenty over k to this power
WITH_FEW_GIVENS, WITH_KILLER = 4.0, 0.4  # times as many constraints


class Drawer:
    def __init__(self, first: Draft, random: plain_random.Random) -> None:
        request, self._random = first.request, random
        self._frame = empty_rules(bare := first.layout._replace(cages=())).frame
        self._reserved = _footprint([*layout_constraints(bare), *first.fixed])
        kinds = [kind for kind in request.types if not kind.is_global and kind not in request.all_marked]
        scale = WITH_KILLER if request.killer else WITH_FEW_GIVENS if request.wants_few_givens else 1
        scale *= request.size**2 / USUAL_CELLS / max(len(kinds), 1) ** SHARING
        self._quotas = {kind: max(round(scale * kind.plenty), 1) for kind in kinds}

    def drawn(self, draft: Draft) -> Draft | None:
        """With as many constraints as suit it, and any cages. None if some type finds no place."""
        site = Site(self._frame, draft.solution.tolist(), self._random, self._reserved | _footprint(draft.placed))
        cages, size = draft.layout.cages, draft.layout.size
        site.taken.update(*(room.caged(cage.flat_cells(size)) for cage in cages))
        placed = [*draft.placed, *self._more(site, Counter(map(type, draft.placed)))]
        if draft.request.killer:
            free = [cell for cell in self._frame.cells if (room.OUTLINE, cell) not in site.taken]
            new = random_cages(site.solution, size, free, CAGE_SIZES[draft.request.grade], self._random)
            clues = {(room.PRINT, min(cage.flat_cells(size))) for cage in new}
            placed = [each for each in placed if clues.isdisjoint(each.footprint)]
            cages = _in_order(cages + new)
        if len(set(map(type, placed))) < len(self._quotas):
            return None
        return draft.but(layout=draft.layout._replace(cages=cages), placed=tuple(placed))

    def _more(self, site: Site, counts: Counter[type[Constraint]]) -> Iterable[Constraint]:
        """The type that is furthest from its quota goes next, so that all get their share of the room."""
        kinds = site.shuffled(kind for kind, quota in self._quotas.items() if counts[kind] < quota)
        while kinds:
            kind = min(kinds, key=lambda kind: counts[kind] / self._quotas[kind])
            if constraint := site.place(kind):
                counts[kind] += 1
                yield constraint
            if not constraint or counts[kind] == self._quotas[kind]:
                kinds.remove(kind)

    def allows_renaming(self, draft: Draft) -> bool:
        """Whether the rules still hold with the numbers counted down, or the ends swapped. Then it needs a given."""
        numbers, size = draft.solution, draft.layout.size
        downwards = size + 1 - numbers
        renamings = downwards, np.where((numbers == 1) | (numbers == size), downwards, numbers)
        sites = (Site(self._frame, renamed.tolist(), self._random) for renamed in renamings)
        return not draft.layout.cages and any(all(map(site.obeys, draft.fixed + draft.placed)) for site in sites)

    def cleared(self, draft: Draft, cell: int) -> Draft:
        """Without the constraints and the cages at this cell or beside it."""
        near, size = {cell, *self._frame.around(cell)}, draft.layout.size
        cages = tuple(cage for cage in draft.layout.cages if near.isdisjoint(cage.flat_cells(size)))
        touching = [each for each in draft.placed if not near.isdisjoint(each.cells_ruled)]
        dropped = self._random.sample(touching, min(len(touching), MOST_DROPPED))
        placed = tuple(each for each in draft.placed if not any(each is other for other in dropped))
        return draft.but(layout=draft.layout._replace(cages=cages), placed=placed)


def merged(cell: int, draft: Draft) -> Draft | None:
    """With the cage at this cell joined to the smallest neighbour that has other numbers, if they make no huge one."""
    size, cages = draft.layout.size, draft.layout.cages
    cells = {cage: cage.flat_cells(size) for cage in cages}
    for own in (cage for cage in cages if cell in cells[cage]):
        near = {other for member in cells[own] for other in draft.rules.frame.around(member)}
        neighbours = (cage for cage in cages if near.intersection(cells[cage]))
        for other in sorted(neighbours, key=lambda cage: len(cage.cells)):
            both = cells[own] + cells[other]
            if len(set(draft.solution[both])) == len(both) <= min(LARGEST_CAGE, size - 1):
                joined = Cage(own.sum + other.sum, tuple(sorted(own.cells + other.cells)))
                rest = [cage for cage in cages if cage not in (own, other)]
                return draft.but(layout=draft.layout._replace(cages=_in_order([*rest, joined])))
    return None


def _in_order(cages: Iterable[Cage]) -> tuple[Cage, ...]:
    return tuple(sorted(cages, key=lambda cage: cage.cells))


def with_every_mark(draft: Draft, random: plain_random.Random) -> Draft:
    """With each dot, X or V that the solution obeys, and the bans that hold on all other edges."""
    frame, kinds = empty_rules(draft.layout).frame, draft.request.all_marked
    site = Site(frame, draft.solution.tolist(), random)
    bans = [ban for kind in kinds for ban in Negative.beyond(kind, site)]
    marks = [mark for kind in kinds for mark in iter(functools.partial(site.place, kind), None)]
    return draft.but(fixed=(*draft.fixed, *marks, *bans))


def _footprint(constraints: Iterable[Constraint]) -> room.Spots:
    return frozenset().union(*(each.footprint for each in constraints))
