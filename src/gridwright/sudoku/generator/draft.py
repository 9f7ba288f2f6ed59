"""A puzzle in the making, and what a player makes of it."""

import functools
import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, Self

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, Mask, frozen
from gridwright.families.recipe import in_time
from gridwright.logic.ladder import Ladder
from gridwright.logic.rating import CEILINGS, Grade, Rating
from gridwright.logic.technique import Level, Technique
from gridwright.logic.ties.ladder import TieLadder
from gridwright.logic.ties.reach import Reach, reach
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE, Request
from gridwright.sudoku.layout import Layout
from gridwright.sudoku.puzzle import Sudoku

SHORT_WORK, SHORT_WORK_WHEN_LARGE = 300_000, 15_000_000  # of the general solver
QUICK = CEILINGS[Grade.HARD]  # up to this rating, techniques soon find that they are stuck


@dataclass(frozen=True, eq=False)
class Draft:
    """The grids are flat."""

    request: Request
    deadline: Deadline
    layout: Layout
    solution: Grid
    given: Mask
    fixed: tuple[Constraint, ...] = ()  # the rules for the whole grid, and any marks that they call for
    placed: tuple[Constraint, ...] = ()  # those that may still be moved or dropped

    def but(self, **changes: Any) -> Self:
        draft = replace(self, **changes)
        if changes.keys() == {"given"}:
            vars(draft).update(blank=self.blank, player=self.player)
        return draft

    @cached_property
    def blank(self) -> Sudoku:
        placed = sorted(self.placed, key=lambda each: (each.type, min(each.cells_ruled)))
        return self.request.blank.with_layout(self.layout, (*self.fixed, *placed))

    @cached_property
    def givens(self) -> Grid:
        return frozen((self.solution * self.given).reshape(self.layout.size, -1))

    @cached_property
    def rules(self) -> Rules:
        return self.blank.rules.with_clues(self.givens, None)

    @property
    def grid(self) -> Grid:
        return frozen(self.solution.reshape(self.layout.size, -1))

    @property
    def puzzle(self) -> Sudoku:
        return self.blank.with_givens(self.givens)

    def without(self, constraint: Constraint) -> Self | None:
        """None if it is the last of its type."""
        rest = tuple(each for each in self.placed if each is not constraint)
        return self.but(placed=rest) if type(constraint) in map(type, rest) else None

    def reach(self, ladder: Ladder) -> Reach:
        return reach(self.rules, ladder, self.deadline)

    @cached_property
    def first_reach(self) -> Reach:
        return self.reach(self.player.at_first)

    def searcher(self, seed: int = 0) -> Searcher:
        return Searcher(self.rules, seed, self.deadline)

    def is_plainly_unique(self) -> bool:
        work = SHORT_WORK if self.layout.size <= NEWSPAPER_SIZE else SHORT_WORK_WHEN_LARGE
        return self.searcher().is_unique(self.solution, self.given, work)

    def open_cells(self) -> Mask:
        """Those in which another solution differs, if a short search finds one."""
        other = self.searcher().other_solution(self.solution, self.given, SHORT_WORK)
        return np.asarray(self.solution != (self.solution if other is None else other))

    def rating(self, deadline: Deadline) -> Rating:
        """As `rate` gives it, but with no search for a second solution if the ladder rates by itself."""
        ladder = self.blank.ladder()
        if isinstance(ladder, TieLadder) and (reached := reach(self.rules, ladder, deadline)).is_solved:
            return reached.as_rating()
        return in_time(self.puzzle.rate(deadline.remaining()))

    @property
    def given_count(self) -> int:
        return int(np.count_nonzero(self.given))

    @cached_property
    def player(self) -> "Player":
        return _player(self.request, self.blank.ladder().common)


def openness(reached: Reach) -> float:
    """The logarithm of the number of ways to take one candidate from each empty cell."""
    board = reached.board
    return round(float(np.log(board.possible[board.empty].sum(axis=1)).sum()), 6)


class Player(NamedTuple):
    """The techniques of the player for whom a puzzle is meant."""

    request: Request
    too_easy: Ladder  # which must not solve it
    enough: Ladder | None  # which must, if there is any limit
    at_first: Ladder  # the quick ones among those, with which the first givens are chosen

    def finds_hard_enough(self, reached: Reach) -> bool:
        """Whether the path that was taken is as hard as was asked for."""
        needed = self.request.needed
        is_used = not needed or any(each.name in needed for each in reached.used)
        return is_used and reached.rating >= self.request.band[0]


@functools.lru_cache(maxsize=64)
def _player(request: Request, ladder: Ladder) -> Player:
    if request.needs_expert:
        too_easy = ladder.where(lambda technique: technique.level <= Level.CHAINS)
        return Player(request, too_easy, None, too_easy)

    def is_too_easy(technique: Technique) -> bool:
        return technique.name not in request.needed if request.needed else technique.rating < request.band[0]

    too_easy = ladder.where(set(takewhile(is_too_easy, ladder.techniques)).__contains__)
    enough = _enough(request, ladder)
    if enough and request.is_proved_by_logic:
        enough, limit = enough.without_uniqueness, CEILINGS[Grade.EXPERT] if request.killer else QUICK
        is_quick = all(each.rating <= limit for each in enough.techniques) and not request.must_defeat_the_player
        return Player(request, too_easy.without_uniqueness, enough, enough if is_quick else enough.up_to(limit))
    return Player(request, too_easy, enough, enough or ladder)


def _enough(request: Request, ladder: Ladder) -> Ladder | None:
    low, high = request.band
    if high < math.inf:
        return ladder.up_to(high)
    if request.needed and not low:
        return request.up_to_needed(ladder)
    if request.is_proved_by_logic:
        return (ladder if request.needed else ladder.up_to(CEILINGS[Grade.EXPERT])) if low else ladder.up_to(QUICK)
    if request.size > NEWSPAPER_SIZE and (low or (request.rated and not request.givens)):
        return ladder.where(lambda technique: technique.level <= Level.CHAINS)
    return None
