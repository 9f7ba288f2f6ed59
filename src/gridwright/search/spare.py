"""Which clues a puzzle with one solution could do without."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gridwright.core.obstacles import obstacles
from gridwright.core.rules import Rules, Source
from gridwright.core.values import Grid, Mask, frozen
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.search.portfolio import Portfolio

QUICK_WORK = 1_000_000  # of the general solver alone; after that all the engines are asked


def spare_clues(
    rules: Rules, solution: Grid, removable: Sequence[Source], together: bool, deadline: Deadline, threads: int
) -> tuple[list[int], list[int]]:
    """The given cells that could go, and the places in `removable` of the constraints that could.

    Each could go alone or, if `together`, along with all the others that are listed.
    """
    searcher, solution = Searcher(rules, 0, deadline), solution.ravel()
    given, holds = rules.givens.ravel() != 0, np.ones(len(rules.constraints), np.bool_)

    def is_unique() -> bool:
        searcher.switch(holds)
        if searcher.other_solution(solution, given, QUICK_WORK) is not None:
            return False
        if searcher.exhausted:
            return True
        givens = frozen((solution * given).reshape(rules.shape))
        weaker = rules.with_only(holds.tolist()).with_clues(givens, rules.candidates)
        batches = Portfolio(weaker, deadline, threads, lambda: next(obstacles(weaker), None)).batches()
        return not any((batch != solution).any() for batch in batches)

    def is_spare(clues: Mask, index: int) -> bool:
        clues[index] = False
        could_go = is_unique()
        clues[index] = not (could_go and together)
        return could_go

    places = _places(removable, rules.constraints)
    cells = [cell for cell in np.flatnonzero(given).tolist() if is_spare(given, cell)]
    return cells, [index for index, place in enumerate(places) if is_spare(holds, place)]


def _places(some: Sequence[Source], among: Sequence[Source]) -> list[int]:
    """A different place for each, though two be equal."""
    places = defaultdict(list)
    for place, constraint in enumerate(among):
        places[constraint].append(place)
    return [places[constraint].pop() for constraint in some]
