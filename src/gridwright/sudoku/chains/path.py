"""The path through a hard puzzle: the rating ladder's simpler techniques, and a chain whenever they are stuck."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TimedOut
from gridwright.core.rules import Rules
from gridwright.kernels.jit import Struct
from gridwright.logic.board import Board
from gridwright.logic.chains import ALTERNATING_CHAIN
from gridwright.logic.compiled import runner
from gridwright.logic.compiled.deducer import Deducer, Techniques, entry_point, per_thread
from gridwright.logic.compiled.position import fill, remove
from gridwright.logic.ladders import RATING_LADDER
from gridwright.logic.logs import Log
from gridwright.logic.technique import Compiled, Level
from gridwright.search.deadline import Deadline
from gridwright.sudoku.chains.families import ALTERNATING, FAMILIES, NISHIO
from gridwright.sudoku.chains.finder import ChainStep, chain_finder
from gridwright.sudoku.chains.geometry import CELLS, SIDE
from gridwright.sudoku.layout import CLASSIC, empty_rules

Steps = list[tuple[float, int]]  # each one's rating, and the empty cells before it

# Having an inner technique makes the climber set up a second state, when a puzzle first gets that far.
_ALTERNATING = Compiled("gridwright.sudoku.chains.rung:best_alternating", inner=(ALTERNATING_CHAIN,))
_SIMPLER = tuple(
    replace(technique, search=_ALTERNATING) if technique.name == ALTERNATING_CHAIN.name else technique
    for technique in RATING_LADDER.techniques
    if technique.level < Level.FORCING_CHAINS
)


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
        return [(tenths / 10, empty_cells) for _, tenths, empty_cells in path]

    def go_on(self, step: ChainStep) -> None:
        self._fields["start"][()] = 2 * (SIDE * step.cell + step.number) + step.holds
        entry_point(_make_true_or_false, self._width)(self._state)
        if entry_point(runner.follow_paths, self._width)(self._state) != runner.FINISHED:
            for _ in self._slices(runner.follow_paths, _SIMPLER, False, empty_rules(CLASSIC)):
                pass

    def _use_inner(self, techniques: Techniques, rules: Rules) -> None:
        self._set(inner=chain_finder().address_for(ALTERNATING))


def _climber() -> _Climber:
    return per_thread(_Climber, empty_rules(CLASSIC))


def simple_paths(starts: NDArray[Any] | Board, timeout: float | None) -> Log:
    """As far as each puzzle gets without forcing chains."""
    return _climber().follow(_SIMPLER, empty_rules(CLASSIC), starts, timeout)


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


def hard_path(start: NDArray[Any] | Board, deadline: Deadline, threads: Callable[[], int]) -> tuple[Steps, bool]:
    """The steps from one grid or board, and whether they solve it. If not, the last rating is a lower bound."""
    simple_paths(start, None)
    climber = _climber()
    steps = climber.steps
    with suppress(TimedOut):
        while climber.cells_left and (step := _add_chain(steps, climber, deadline, threads)):
            climber.go_on(step)
            steps += climber.steps
    return steps, not climber.cells_left
