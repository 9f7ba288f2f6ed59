"""The general solver from Python."""

import numpy as np

from gridwright.core.parts import Feature
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.engine import Scope
from gridwright.search.general.model import loaded
from gridwright.search.general.search import EVERY, run
from gridwright.search.general.start import link, start
from gridwright.search.general.tables import as_matrix
from gridwright.search.incidence import Matrix

WORK_PER_SECOND = 4e8  # roughly


class General:
    """The engine for every feature, at every size."""

    scope = Scope(
        Feature.CANDIDATES
        | Feature.SERIES
        | Feature.REPEATING_LINES
        | Feature.WEIGHTED_SUMS
        | Feature.RELATIONS
        | Feature.RESTRICTIONS
        | Feature.BLOCKS
        | Feature.BAGS
    )

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self.scope.require(rules, "the general solver")
        self.state, self._size = loaded(rules), rules.size
        self.state.weights[: rules.size], self.state.bump[0], self.state.seed[0] = 1, 1, seed
        self.start(rules.givens)

    def __del__(self) -> None:
        if "state" in vars(self):
            self.state.release()

    def start(self, givens: Grid, goal: int = EVERY) -> None:
        """Begin a new search. The weights stay, since failures tend to recur."""
        self.state.goal[0] = goal
        start(self.state.boxed, givens.flatten())
        link(self.state.boxed)

    @property
    def exhausted(self) -> bool:
        return bool(self.state.exhausted[0])

    def advance(self, seconds: float, most: int) -> Grid:
        grids = np.empty((most, self._size), np.int64)
        return grids[: run(self.state.boxed, int(seconds * WORK_PER_SECOND), most, grids)]

    def stop_restarting(self) -> None:
        self.state.restarting[0] = False

    def candidates(self) -> Matrix:
        """Entry [cell, k] says whether the cell can hold the k-th number in a solution that is not yet found."""
        state = self.state
        return as_matrix((state.root if state.depth[0] else state.candidates)[: self._size], state.number_count[0])
