"""The path through a hard puzzle: the rating ladder's simpler techniques, and a chain whenever they are stuck."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TimedOut
from gridwright.core.rules import Rules
from gridwright.kernels.jit import Struct
from gridwright.logic.board import Board
from gridwright.logic.compiled import runner
from gridwright.logic.compiled.deducer import Deducer, Techniques, entry_point, per_thread
from gridwright.logic.compiled.position import fill, remove
from gridwright.search.deadline import Deadline
from gridwright.sudoku.chains.families import FAMILIES, NISHIO
from gridwright.sudoku.chains.finder import ChainStep, chain_finder
from gridwright.sudoku.chains.geometry import CELLS, SIDE

Steps = list[tuple[float, int]]  # each one's rating, and the empty cells before it


def _make_true_or_false(state: Struct) -> int:
    """`state.start` is the node, by its candidate's name."""
    cell, number = divmod(state.start >> 1, SIDE)
    if state.start & 1:
        fill(state, cell, number)
    else:
        remove(state, cell, number)
    state.grids_done, state.path_length, state.underway = 0, 0, True
    return 0


class _Climber(Deducer):
    """It can go on from where it was stuck."""

    @property
    def candidates(self) -> NDArray[Any]:
        return np.asarray(self._fields["candidates"][:CELLS])

    @property
    def cells_left(self) -> int:
        return int(self._fields["cells_left"][0])

    @property
    def steps(self) -> Steps:
        path = self._fields["path"][: int(self._fields["path_length"])].tolist()
        return [(tenths / 10, empty_cells) for _, tenths, _, empty_cells in path]

    def go_on(self, step: ChainStep, techniques: Techniques, rules: Rules) -> None:
        self._fields["start"][()] = 2 * (SIDE * step.cell + step.number) + step.holds
        entry_point(_make_true_or_false, self._width)(self._state)
        for _ in self._slices(runner.follow_paths, techniques, False, rules):
            pass


def _add_chain(steps: Steps, climber: _Climber, deadline: Deadline, threads: Callable[[], int]) -> ChainStep | None:
    """Until the step is found, the least that it can be rated stands in for it."""
    steps.append((FAMILIES[NISHIO].rating, climber.cells_left))
    finder = chain_finder()
    if finder.load(climber.candidates):
        for family in range(NISHIO, len(FAMILIES)):
            steps[-1] = FAMILIES[family].rating, climber.cells_left
            deadline.check()
            if step := finder.best_step(family, deadline, threads):
                steps[-1] = round(step.rating, 1), climber.cells_left
                return step
    return None


def hard_path(
    simpler: Techniques, rules: Rules, start: NDArray[Any] | Board, deadline: Deadline, threads: Callable[[], int]
) -> tuple[Steps, bool]:
    """The steps from one grid or board, and whether they solve it. If not, the last rating is a lower bound."""
    climber = per_thread(_Climber, rules)
    climber.follow(simpler, rules, start, None)
    steps = climber.steps
    with suppress(TimedOut):
        while climber.cells_left and (step := _add_chain(steps, climber, deadline, threads)):
            climber.go_on(step, simpler, rules)
            steps += climber.steps
    return steps, not climber.cells_left
