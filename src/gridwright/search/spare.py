"""Which clues a puzzle with one solution could do without."""

from collections.abc import Iterator

import numpy as np

from gridwright.core.obstacles import obstacles
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, frozen
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Mask, Searcher
from gridwright.search.portfolio import Portfolio

QUICK_WORK = 1_000_000  # of the general solver alone; after that all the engines are asked


def spare_clues(
    rules: Rules, solution: Grid, removable: int, together: bool, deadline: Deadline, threads: int
) -> tuple[list[int], list[int]]:
    """The given cells that could go, and the constraints, counted among the last `removable` ones.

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

    def spare_among(clues: Mask) -> Iterator[int]:
        for index in np.flatnonzero(clues).tolist():
            clues[index] = False
            if is_spare := is_unique():
                yield index
            clues[index] = not (is_spare and together)

    return list(spare_among(given)), list(spare_among(holds[len(holds) - removable :]))
