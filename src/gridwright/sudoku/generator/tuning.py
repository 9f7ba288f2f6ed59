"""Choosing givens, and drawing again, until a player can solve a draft. That also proves its solution the only one."""

import numpy as np

from gridwright.core.values import Mask
from gridwright.families.recipe import Random
from gridwright.families.setting import dig
from gridwright.sudoku.generator.draft import Draft, openness
from gridwright.sudoku.generator.drawing import Drawer
from gridwright.sudoku.generator.easing import eased
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE

MOVES_TO_SPARE_GIVENS = 20  # for a killer, which may have some
MOVES_TO_MEET_GIVENS = 150
WORK_TO_FILL = 2_000_000


class Tuner:
    def __init__(self, drawer: Drawer, floor: int, random: Random) -> None:
        """There must be at least `floor` givens."""
        self._drawer, self._floor, self._random = drawer, floor, random

    def solvable(self, draft: Draft) -> Draft | None:
        """From a draft with no givens. With luck, the player's first techniques get through the one that comes back."""
        request = draft.request
        if not request.most_givens and self._drawer.allows_renaming(draft):
            return None
        if request.most_givens:
            if request.killer and request.size <= NEWSPAPER_SIZE:
                draft = self._tightened(self._topped_up(draft), MOVES_TO_SPARE_GIVENS)
            draft = self._topped_up(self._dug(eased(draft, draft.player.at_first, self._random)))
        if not request.most_givens or draft.given_count > request.most_givens:
            draft = self._tightened(self._topped_up(self._thinned(draft)), MOVES_TO_MEET_GIVENS)
        return _uncluttered(draft) if request.wants_few_givens else draft

    def _dug(self, draft: Draft) -> Draft:
        given = draft.given.copy()
        if draft.given_count > self._floor:
            orbits = draft.request.orbits.shuffled(self._random, given)
            dig(given, orbits, lambda fewer: draft.but(given=fewer).first_reach.is_solved)
        return draft.but(given=given)

    def _topped_up(self, draft: Draft) -> Draft:
        """With random givens up to the floor."""
        request, given = draft.request, draft.given.copy()
        for orbit in request.orbits.shuffled(self._random, ~given) if draft.given_count < self._floor else ():
            count = np.count_nonzero(given)
            given[orbit] = count < self._floor and count + len(orbit) <= request.most_givens
        return draft.but(given=given)

    def _thinned(self, draft: Draft) -> Draft:
        """With no more givens than are allowed."""
        given = draft.given.copy()
        for orbit in draft.request.orbits.shuffled(self._random, given):
            given[orbit] = np.count_nonzero(given) <= draft.request.most_givens
        return draft.but(given=given)

    def _tightened(self, draft: Draft, patience: int) -> Draft:
        """Draw again where the player is stuck, and keep each change that leaves the grid no more open.

        It ends when that many changes in a row have brought nothing.
        """
        is_killer, in_vain = draft.request.killer, 0
        if is_killer:
            draft = self._with_one_solution(draft)
        while not draft.first_reach.is_solved and in_vain < patience and (draft.placed or is_killer):
            redrawn, in_vain = self._redrawn(draft, draft.first_reach.board.empty), in_vain + 1
            if not redrawn or (is_killer and redrawn.open_cells().any()):
                continue
            if (gain := openness(draft.first_reach) - openness(redrawn.first_reach)) >= 0:
                draft, in_vain = redrawn, 0 if gain else in_vain
        return draft

    def _with_one_solution(self, draft: Draft) -> Draft:
        """A killer's other solutions mostly differ in a few cells, which a search finds sooner than a ladder."""
        for _ in range(MOVES_TO_SPARE_GIVENS):
            if not (open_cells := draft.open_cells()).any():
                break
            draft = self._redrawn(draft, open_cells) or draft
        return draft

    def _redrawn(self, draft: Draft, cells: Mask) -> Draft | None:
        """Near one of these cells. Any solution of the other clues will do, and may have room for better ones."""
        draft = self._drawer.cleared(draft, int(self._random.choice(np.flatnonzero(cells))))
        if not draft.request.killer:
            solution = draft.searcher(int(self._random.integers(1 << 62))).any_solution(WORK_TO_FILL)
            draft = draft if solution is None else draft.but(solution=solution)
        return self._drawer.drawn(draft)


def _uncluttered(draft: Draft) -> Draft:
    """Without the constraints that the player can do without."""
    if not draft.first_reach.is_solved:
        return draft
    for constraint in sorted(draft.placed, key=lambda each: len(each.cells_ruled)):
        if (fewer := draft.without(constraint)) and fewer.first_reach.is_solved:
            draft = fewer
    return draft
