"""Where players of these puzzles find a technique easier or harder than the common ladder has it."""

import functools
from dataclasses import replace
from typing import Any

from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade
from gridwright.logic.technique import Technique, compiled_part

PAIR = 2  # empty cells
EASY, CHAINED_SIGNS = CEILINGS[Grade.EASY], 2.0  # ratings


@functools.lru_cache(maxsize=64)
def for_cages(ladder: Ladder) -> Ladder:
    """Two cells with a sum are as easy as two with a product."""
    rungs = list(ladder.techniques)
    if series := next((each for each in rungs if each.name == "fitting" and hasattr(each.search, "wording")), None):
        search: Any = series.search
        pairs = replace(series, rating=EASY, search=replace(search, compiled=replace(search.compiled, size=PAIR)))
        rungs.insert(sum(each.rating <= EASY for each in rungs), pairs)
    return replace(ladder, techniques=tuple(rungs))


@functools.lru_cache(maxsize=64)
def for_signs(ladder: Ladder) -> Ladder:
    """A sign beside a number is easy. To follow a chain of signs through empty cells is not."""
    rungs = (replace(each, rating=CHAINED_SIGNS) if _fits_pairs(each) else each for each in ladder.techniques)
    return replace(ladder, techniques=tuple(rungs))


def _fits_pairs(technique: Technique) -> bool:
    return technique.name == "fitting" and compiled_part(technique.search).size == PAIR
