"""Solving, counting and checking any `Rules`. A family may add a quicker solver of its own."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self

from gridwright.core import checker
from gridwright.core.errors import TimedOut, TooLarge
from gridwright.core.obstacles import obstacles
from gridwright.core.results import GAVE_UP, Result, Status, Verdict
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, checked_limit, frozen, number_grid
from gridwright.core.words import Position, counted, listed
from gridwright.kernels.clock import now
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline

if TYPE_CHECKING:
    from gridwright.search.backtracking.search import Backtracking

QUICK_LIMIT = 2  # the most solutions that a family's quick solver is asked for
MAX_LISTED_CELLS = 10_000_000  # in all the solutions of one result
NO_PLAIN_REASON = "every way to fill the grid breaks a rule"


class Solvable:
    """Every `timeout` is in seconds, and 0 means none."""

    givens: Grid

    def __init__(self, rules: Rules) -> None:
        self._rules, self.givens = rules, rules.givens

    @property
    def rules(self) -> Rules:
        return self._rules

    def cell_name(self, position: Position) -> str:
        return self.rules.cell_namer(position)

    def solve(self, limit: int | None = 2, timeout: float | None = DEFAULT_TIMEOUT) -> Result:
        """Look for up to `limit` solutions, or for all with None. The default of 2 tells whether one is unique."""
        wanted, deadline = checked_limit(limit), Deadline(timeout)
        if wanted <= QUICK_LIMIT and self.quick_key:
            counts, grids = self.solve_quickly([self], int(wanted))
            if counts[0] != GAVE_UP:
                return self.result(frozen(grids[0, : counts[0]]), complete=counts[0] < wanted)
        return self.search(limit, deadline)

    def search(self, limit: int | None, deadline: Deadline) -> Result:
        """`solve`, without first trying the quick solver."""
        return self.collect(self._batches(deadline), limit)

    def collect(self, batches: Iterable[Grid], limit: int | None) -> Result:
        """The result of a search that yields every solution, in batches, unless it raises `TimedOut`."""
        wanted, found = checked_limit(limit), list[Grid]()
        try:
            for batch in batches:
                found.extend(frozen(batch))
                if len(found) >= wanted:
                    return self.result(found[:limit], complete=False)
                if len(found) > (most := MAX_LISTED_CELLS // self.givens.size):
                    raise TooLarge(f"there are more than {most:,} solutions, too many to list; set a lower limit")
        except TimedOut:
            return self.result(found, complete=False, timed_out=True)
        return self.result(found, complete=True)

    def solutions(self, timeout: float | None = DEFAULT_TIMEOUT) -> Iterator[Grid]:
        """Each solution in turn, found only when asked for. Raises `TimedOut`; the caller's own time is not counted."""
        deadline, count = Deadline(timeout), 0
        try:
            for batch in self._batches(deadline):
                count, paused = count + len(batch), now()
                yield from frozen(batch)
                deadline.postpone(now() - paused)
        except TimedOut:
            raise TimedOut(count) from None

    def count(self, limit: int | None = None, timeout: float | None = DEFAULT_TIMEOUT) -> int:
        """How many solutions there are, up to `limit`. Raises `TimedOut`, which carries the count so far."""
        wanted, deadline, count = checked_limit(limit), Deadline(timeout), 0
        if self.quick_key:
            (quick,), _ = self.solve_quickly([self], QUICK_LIMIT)
            if quick != GAVE_UP and (quick < QUICK_LIMIT or wanted <= quick):
                return int(min(quick, wanted))
        with suppress(TimedOut):
            for batch in self._batches(deadline):
                count += len(batch)
                if count >= wanted:
                    return int(wanted)
            return count
        raise TimedOut(count)

    def backtrack(self, timeout: float | None = DEFAULT_TIMEOUT) -> "Backtracking":
        """Plain backtracking by rows with the textbook's continuation test, as from `gridwright.backtrack`."""
        from gridwright.search.backtracking.textbook import textbook_search

        return textbook_search(self.rules, Deadline(timeout))

    def obstacle(self) -> str | None:
        """Why there is no solution, if that can be told without any search."""
        return next(self._obstacles(), None)

    def check(self, grid: Any) -> Verdict:
        """Judge a grid by the rules, and name each one that it breaks."""
        rules = self.rules_to_check()
        cells = number_grid(grid, self.givens.shape, None, "the answer", rules.cell_namer)
        return Verdict(tuple(checker.faults(rules, cells)))

    def result(self, found: Iterable[Grid], complete: bool, timed_out: bool = False) -> Result:
        """The result of a search that found these solutions, and did or did not reach its end."""
        solutions = tuple(found)
        status, reason = Status.of(len(solutions), complete), None
        if status is Status.NONE:
            reason = self.obstacle() or NO_PLAIN_REASON
        elif status is Status.MULTIPLE:
            reason = self._difference(solutions[0], solutions[1])
        return Result(status, solutions, reason, timed_out)

    def _difference(self, first: Grid, second: Grid) -> str:
        cells = list(zip(*[indices.tolist() for indices in (first != second).nonzero()], strict=True))
        names = listed(cells, name=self.cell_name)
        return f"two solutions differ in {counted(len(cells), 'cell')}: {names}"

    def _batches(self, deadline: Deadline) -> Iterator[Grid]:
        if not self.obstacle():
            from gridwright.search.portfolio import search

            for batch in search(self._rules_to_search(), deadline, self._known_solutions()):
                yield batch.reshape(-1, *self.givens.shape)

    # What a family may add.

    # None, unless `solve_quickly` takes this puzzle. Puzzles with equal keys can go in one batch.
    quick_key: Hashable = None

    @classmethod
    def solve_quickly(cls, puzzles: Sequence[Self], limit: int) -> tuple[Any, Grid]:
        """Each puzzle's count up to `limit`, or GAVE_UP, and an array of (puzzles, limit) grids."""
        raise NotImplementedError

    def _obstacles(self) -> Iterator[str]:
        return obstacles(self.rules)

    def rules_to_check(self) -> Rules:
        """The rules, even of a grid that is too large to solve."""
        return self.rules

    def _rules_to_search(self) -> Rules:
        """The rules, with any that follow from them and prune more."""
        return self.rules

    def _known_solutions(self) -> Iterable[Grid]:
        """Solutions that need no search."""
        return ()
