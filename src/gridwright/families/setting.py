"""Choosing which clues of a solution to show: enough for a player of some grade, and no more.

A set of clues is a mask. It has a flag for each cell, which is then given, and after those one for each constraint.
"""

import bisect
import functools
import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from gridwright.core.rules import Rules
from gridwright.core.values import Grid, frozen
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade
from gridwright.logic.ties.reach import reach
from gridwright.search.deadline import Deadline

Mask = NDArray[np.bool_]
Clue = int | list[int]  # its place in a mask, or several that come and go together

MOST_REFUSALS = 50  # in a row; a large grid is then left as it is
WORK = 1_000_000  # of the general solver, for one question


def dig(shown: Mask, order: Sequence[Clue], will_do: Callable[[Mask], bool], most: float = math.inf) -> int:
    """Hide up to `most` of these clues, each in its turn if the rest will do. Returns how many were hidden.

    The first that must stay is found by halving, so a long supply costs little: list the least welcome clues first.
    """

    def without(count: int) -> Mask:
        fewer = shown.copy()
        for clue in order[:count]:
            fewer[clue] = False
        return fewer

    counts = range(1, int(min(most, len(order))) + 1)
    hidden = bisect.bisect(counts, False, key=lambda count: not will_do(without(count)))
    shown[:], refusals = without(hidden), 0
    for clue in order[hidden + 1 :]:
        if hidden == most or refusals == MOST_REFUSALS:
            break
        shown[clue] = False
        if will_do(shown):
            hidden, refusals = hidden + 1, 0
        else:
            shown[clue], refusals = True, refusals + 1
    return hidden


class Tester:
    """Tries sets of clues as a player of one grade would. `rules` has every constraint on offer, and no givens.

    With no grade, or the highest, any set will do that plainly leaves one solution. Effort is counted in work.
    """

    def __init__(
        self, rules: Rules, solution: Grid, grade: Grade | None, ladder: Ladder, deadline: Deadline, work: int = WORK
    ) -> None:
        from gridwright.search.general.searcher import Searcher

        self._rules, self._solution, self._deadline, self._work = rules, solution.ravel(), deadline, work
        self._ladder = ladder_within(ladder, grade) if grade in CEILINGS else None
        self._searcher, self._holds, self._chosen = Searcher(rules, 0, deadline), b"", rules

    def will_do(self, shown: Mask) -> bool:
        return not self.open_cells(shown).any()

    def open_cells(self, shown: Mask) -> Mask:
        """Cells that the player cannot fill, if there are any. A further clue helps only if it touches one."""
        given, holds = shown[: self._rules.size], shown[self._rules.size :]
        self._searcher.switch(holds)
        other = self._searcher.other_solution(self._solution, given, self._work)
        if other is not None:
            return np.asarray(other != self._solution)
        if self._ladder is None:
            return ~given & (not self._searcher.exhausted)
        return reach(self.rules_with(shown), self._ladder, self._deadline).board.empty

    def rules_with(self, shown: Mask) -> Rules:
        given, holds = shown[: self._rules.size], shown[self._rules.size :]
        if holds.tobytes() != self._holds:
            self._holds, self._chosen = holds.tobytes(), self._rules.with_only(holds.tolist())
        return self._chosen.with_clues(frozen((self._solution * given).reshape(self._rules.shape)), None)


@functools.lru_cache(maxsize=64)
def ladder_within(ladder: Ladder, grade: Grade) -> Ladder:
    return ladder.up_to(CEILINGS[grade]).without_uniqueness
