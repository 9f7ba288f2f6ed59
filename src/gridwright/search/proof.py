"""Proving with little work that a known solution is the only one. The outcome never depends on the clock."""

import numpy as np

from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Engine
from gridwright.search.general.solver import General
from gridwright.search.join.solver import Join
from gridwright.search.schedule import JOIN_HEAD_START, TURN

GENERAL_TURNS = 2
ENOUGH_TO_TELL = 2  # solutions


def is_plainly_unique(rules: Rules, solution: Grid, deadline: Deadline) -> bool:
    """False if there is another solution, and also if it would take long to tell."""
    engine: Engine | None = Join.if_suitable(rules)
    engine, turns = (engine, JOIN_HEAD_START) if engine else (General(rules), GENERAL_TURNS)
    for _ in range(turns):
        deadline.check()
        if np.any(engine.advance(TURN, ENOUGH_TO_TELL) != solution.ravel()):
            return False
        if engine.exhausted:
            return True
    return False
