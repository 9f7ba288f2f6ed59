"""Choosing which clues of a solution to show: enough for a player of some grade, and no more.

A set of clues is a mask. It has a flag for each cell, which is then given, and after those one for each constraint.
"""

import bisect
import functools
import math
from collections.abc import Callable, Sequence

from gridwright.core.values import Mask
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade

Clue = int | list[int]  # its place in a mask, or several that come and go together

MOST_REFUSALS = 50  # in a row; a large grid is then left as it is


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


@functools.lru_cache(maxsize=64)
def ladder_within(ladder: Ladder, grade: Grade) -> Ladder:
    return ladder.up_to(CEILINGS[grade]).without_uniqueness
