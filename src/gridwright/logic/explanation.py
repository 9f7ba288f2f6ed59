"""A whole solution, step by step."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.logic.board import Board
from gridwright.logic.game import Game, Mistake
from gridwright.logic.narration import narrate
from gridwright.logic.step import Step


@dataclass(frozen=True, eq=False)
class Explanation:
    """The outcome of `explain`. It is also the sequence of its steps."""

    status: Status  # the puzzle's, or unknown if the time ran out
    start: Board
    steps: tuple[Step, ...] = ()
    reason: str | None = None  # why the steps do not end in a solution
    mistakes: tuple[Mistake, ...] = ()  # the player's; the steps start from the position without them
    rivals: tuple[Grid, ...] = ()  # two solutions, if there are several

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    @property
    def end(self) -> Board:
        return self.steps[-1].board.after(self.steps[-1].finding) if self.steps else self.start

    @property
    def order(self) -> Grid:
        """The step, counted from 1, that filled each cell; 0 where none did."""
        order = np.zeros(self.start.rules.shape, np.int64)
        for count, step in enumerate(self.steps, 1):
            order.flat[[cell for cell, _ in step.finding.placements]] = count
        return order

    @property
    def counts(self) -> dict[str, int]:
        """How often each technique is used, easiest first."""
        return dict(Counter(step.technique for step in sorted(self.steps, key=lambda step: step.rating)))

    @property
    def crux(self) -> Step | None:
        """The first of the hardest steps."""
        return max(self.steps, key=lambda step: step.hardness, default=None)

    def in_notation(self, notation: str) -> "Explanation":
        """`eureka` puts that notation in place of the words, in each step that has such a form."""
        return replace(self, steps=tuple(step.in_notation(notation) for step in self.steps))

    def record(self) -> dict[str, Any]:
        """What `explain` adds to a puzzle's record."""
        record: dict[str, Any] = {"status": self.status, "steps": [step.record() for step in self.steps]}
        if self.crux:
            record |= {
                "order_grid": self.order.tolist(),
                "counts": self.counts,
                "crux": self.steps.index(self.crux) + 1,
            }
        if self.mistakes:
            record["mistakes"] = [list(mistake.move) for mistake in self.mistakes]
        return record | ({"reason": self.reason} if self.reason else {})

    def __str__(self) -> str:
        return narrate(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """How a notebook shows it."""
        printer.text(str(self))


def explain(game: Game) -> Explanation:
    """A puzzle with several solutions is explained as far as techniques go; one with none, to a contradiction."""
    steps: list[Step] = []
    try:
        mistakes, board = game.mistakes, game.board
        steps.extend(game.path())
    except TimedOut:
        start = steps[0].board if steps else Board.start(game.rules)
        return Explanation(Status.UNKNOWN, start, tuple(steps), "the time ran out")
    result = game.result
    rivals = result.solutions if result.status is Status.MULTIPLE else ()
    return Explanation(result.status, board, tuple(steps), result.reason, mistakes, rivals)
