"""The score: the effort of finding each step, which is less the more steps are open and the easier they are to see."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright.logic.basics import SINGLES
from gridwright.logic.finding import Candidate
from gridwright.logic.ladder import findings_of
from gridwright.logic.step import Step
from gridwright.logic.technique import Compiled, Level, Technique
from gridwright.search.deadline import Deadline

# A single is noticed at a rate of 1 / rating ** STEEPNESS. Nothing else is fitted to players' times.
STEEPNESS = 6

# It fills in singles for as long as there are any, and gives its players' effort in place of a rating.
PLAYED_SINGLES = Technique(
    "singles", 0.0, Level.SINGLES, Compiled("gridwright.logic.compiled.players:play_singles", STEEPNESS)
)

_SINGLE_NAMES = {single.name for single in SINGLES}


def efforts(ratings: ArrayLike, empty_cells: ArrayLike) -> NDArray[np.float64]:
    """Of steps that are not singles."""
    return np.asarray(np.square(ratings) * np.sqrt(empty_cells) / 10)


def score_of(path: Iterable[Step], deadline: Deadline) -> float:
    """In whatever order singles are taken, they end in one position. So the players' paths keep rejoining this one."""
    score, played = 0.0, set[Candidate]()
    for step in path:
        if step.technique not in _SINGLE_NAMES:
            score += float(efforts(step.rating, step.board.empty.sum()))
        elif not played.issuperset(step.finding.placements):
            for finding in findings_of(PLAYED_SINGLES, step.board, deadline):
                score += finding.rating or 0
                played.update(finding.placements)
    return round(score, 1)
