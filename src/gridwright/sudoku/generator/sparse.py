"""Classic Sudoku with fewer givens than digging reaches: exchange one given for another until one can be spared."""

import numpy as np

from gridwright.families.recipe import Random
from gridwright.kernels.structs import Bytes
from gridwright.logic.board import peers
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import QUICK_LIMIT
from gridwright.sudoku.generator.grids import dug_further, solved
from gridwright.sudoku.lanes.digging import MAX_GRIDS
from gridwright.sudoku.layout import CLASSIC, empty_rules

MOST_EXCHANGES = 3000  # a second's work
RECENT = 30  # the walk goes on from one of its latest puzzles


def walk_down(start: Bytes, most_givens: int, random: Random, deadline: Deadline) -> tuple[Bytes, int]:
    """From one flat puzzle, one with at most that many givens, or none. Also returns the number of exchanges tried.

    A walk brings only one puzzle, since its neighbours look much alike.
    """
    fewest, pool = np.count_nonzero(start), {start.tobytes(): start}
    for tried in range(MOST_EXCHANGES):
        deadline.check()
        recent = list(pool.values())[-RECENT:]
        if fewest <= most_givens:
            return recent[0][None], tried
        for grid in dug_further(_exchanged(recent[random.integers(len(recent))], random), random):
            if (count := np.count_nonzero(grid)) < fewest:
                fewest, pool = count, {}
            if count == fewest:
                pool[grid.tobytes()] = grid
    return start[None][:0], MOST_EXCHANGES


def _exchanged(grid: Bytes, random: Random) -> Bytes:
    """The puzzles with one solution that have any other given in place of a random one."""
    rest, rules = grid.copy(), empty_rules(CLASSIC)
    rest[random.choice(np.flatnonzero(grid))] = 0
    seen = peers(rules.groups, rules.size) @ (rest[:, None] == rules.numbers)
    cells, indices = np.nonzero(~seen & (rest == 0)[:, None])
    grids = np.tile(rest, (len(cells), 1))
    grids[np.arange(len(cells)), cells] = indices + 1
    counts, _ = solved(grids, QUICK_LIMIT)
    return grids[np.flatnonzero(counts == 1)[:MAX_GRIDS]]
