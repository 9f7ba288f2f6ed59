"""How far a ladder gets, found in compiled code and without words. Generators grade their tries with this."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gridwright.core.results import Status
from gridwright.core.rules import Rules
from gridwright.logic.board import Board
from gridwright.logic.compiling import expect
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import Grade, Rating
from gridwright.logic.technique import Technique
from gridwright.search.bitsets import as_flags
from gridwright.search.deadline import Deadline

if TYPE_CHECKING:
    from gridwright.logic.ties.deducer import Climb


@dataclass(frozen=True)
class Reach:
    rules: Rules
    ladder: Ladder
    _climb: "Climb"

    @property
    def is_solved(self) -> bool:
        """If the rules have a solution and no technique assumed that it is the only one, this proves that it is."""
        return not self.cells_left and not self._climb.is_dead

    @property
    def cells_left(self) -> int:
        return self.rules.size - len(self.rules.blocks) - int(np.count_nonzero(self._climb.filled))

    @property
    def score(self) -> float:
        return self._climb.score

    @property
    def rating(self) -> float:
        """That of the hardest step, or 0 if there was none."""
        return float(self._climb.ratings.max(initial=0))

    @property
    def hardest(self) -> Technique | None:
        rungs, ratings = self._climb.rungs, self._climb.ratings
        return self.ladder.techniques[rungs[ratings == ratings.max()].max()] if len(rungs) else None

    @property
    def used(self) -> Counter[Technique]:
        """How many steps each technique gave."""
        return Counter(self.ladder.techniques[rung] for rung in self._climb.rungs.tolist())

    @cached_property
    def board(self) -> Board:
        """Where the ladder ends."""
        return Board(self.rules, self._climb.filled, as_flags(self._climb.candidates, len(self.rules.numbers)))

    def as_rating(self) -> Rating:
        """Of a puzzle that is solved, and has no other solution."""
        level = max((technique.level for technique in self.used), default=None)
        hardest = self.hardest.name if self.hardest else None
        grade, score = Grade.of(self.rating), round(self.score, 1)
        return Rating(Status.UNIQUE, grade, score, level, hardest, givens=self.rules.givens)


def reach(start: Rules | Board, ladder: Ladder, deadline: Deadline) -> Reach:
    """From the givens, or from a board. Keep the ladder between calls: its tables are made once."""
    from gridwright.logic.ties.deducer import tie_deducer_for

    rules = start if isinstance(start, Rules) else start.rules
    expect(ladder, rules)
    return Reach(rules, ladder, tie_deducer_for(rules).climb(ladder.greedy, start, deadline))
