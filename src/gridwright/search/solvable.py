"""Solving, counting and checking any `Rules`. A family may add a quicker solver of its own."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, compress
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.core import checker
from gridwright.core.errors import NotUnique, TimedOut, TooLarge
from gridwright.core.obstacles import obstacles
from gridwright.core.results import GAVE_UP, CountEstimate, Result, Status, Verdict
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, checked_limit, checked_seed, frozen, number_grid, whole_number
from gridwright.core.words import Position, counted, listed
from gridwright.kernels.clock import now
from gridwright.kernels.pool import MAX_THREADS, available_cores
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline

if TYPE_CHECKING:
    from gridwright.search.backtracking.search import Backtracking
    from gridwright.search.portfolio import Portfolio

QUICK_LIMIT = 2  # the most solutions that a family's quick solver is asked for
MAX_LISTED_CELLS = 10_000_000  # in all the solutions of one result
NO_PLAIN_REASON = "every way to fill the grid breaks a rule"
LONGEST_ESTIMATE = 10.0  # seconds, roughly
COUNTED_BEFORE_ESTIMATING = 100_000  # solutions
SHARE_FOR_COUNTING = 0.5  # of the time for an estimate, at most

CandidateGrid = list[Any]  # nested lists in the shape of the grid, with a list of numbers for each cell


class Solvable:
    """Every `timeout` is in seconds, and 0 means none. A long search runs on two `threads`, unless that is 1."""

    givens: Grid

    def __init__(self, rules: Rules) -> None:
        self._rules, self.givens = rules, rules.givens

    @property
    def rules(self) -> Rules:
        return self._rules

    def cell_name(self, position: Position) -> str:
        return self.rules.cell_namer(position)

    def solve(
        self, limit: int | None = 2, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None
    ) -> Result:
        """Look for up to `limit` solutions, or for all with None. The default of 2 tells whether one is unique."""
        wanted, deadline = checked_limit(limit), Deadline(timeout)
        if wanted <= QUICK_LIMIT and self.quick_key:
            counts, grids = self.solve_quickly([self], int(wanted))
            if counts[0] != GAVE_UP:
                return self.result(frozen(grids[0, : counts[0]]), complete=counts[0] < wanted)
        return self.search(limit, deadline, threads)

    def search(self, limit: int | None, deadline: Deadline, threads: int | None = 1) -> Result:
        """`solve`, without first trying the quick solver."""
        return self.collect(self._batches(deadline, threads, wants_proof=limit != 1), limit)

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

    def count(
        self, limit: int | None = None, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None
    ) -> int:
        """How many solutions there are, up to `limit`. Raises `TimedOut`, which carries the count so far."""
        wanted, deadline, count = checked_limit(limit), Deadline(timeout), 0
        if self.quick_key:
            (quick,), _ = self.solve_quickly([self], QUICK_LIMIT)
            if quick != GAVE_UP and (quick < QUICK_LIMIT or wanted <= quick):
                return int(min(quick, wanted))
        with suppress(TimedOut):
            for count in self._portfolio(deadline, threads).counts():
                if count >= wanted:
                    return int(wanted)
            return count
        raise TimedOut(count)

    def estimate_count(self, timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0) -> CountEstimate:
        """About how many solutions there are, from a few seconds of random descents. A small count is exact."""
        from gridwright.search.estimating import estimated

        deadline, seed = Deadline(timeout), checked_seed(seed) % (1 << 64)
        try:
            count = self.count(
                COUNTED_BEFORE_ESTIMATING, SHARE_FOR_COUNTING * min(deadline.remaining(), LONGEST_ESTIMATE)
            )
            if count < COUNTED_BEFORE_ESTIMATING:
                return CountEstimate(count, (count, count), exact=True)
        except TimedOut as timed_out:
            count = timed_out.count
        return estimated(self._rules_to_search(), deadline, seed, count)

    def true_candidates(self, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None) -> CandidateGrid:
        """For each cell, the numbers that some solution has there. Raises `TimedOut`."""
        return self._as_lists(deque(self._used_numbers(Deadline(timeout), threads), 1)[0])

    def growing_candidates(
        self, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None
    ) -> Iterator[CandidateGrid]:
        """The same as they are found. The first grid is empty, each has more than the last, and the last has all."""
        return map(self._as_lists, self._used_numbers(Deadline(timeout), threads))

    def _used_numbers(self, deadline: Deadline, threads: int | None) -> Iterator[NDArray[np.bool_]]:
        yield np.zeros((self.givens.size, len(self.rules.numbers)), np.bool_)
        for used in self._portfolio(deadline, threads).candidates():
            paused = now()
            yield used
            deadline.postpone(now() - paused)

    def _as_lists(self, used: NDArray[np.bool_]) -> CandidateGrid:
        lists: list[Any] = [list(compress(self.rules.numbers, row)) for row in used.tolist()]
        for side in self.givens.shape[:0:-1]:
            lists = [lists[start : start + side] for start in range(0, len(lists), side)]
        return lists

    def spare_clues(
        self, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None, together: bool = False
    ) -> dict[str, list[Any]]:
        """The clues that could each go alone, and leave the solution unique; or some that can all go `together`.

        `givens` lists [row, column] from 1, and `constraints` places from 0. Raises `TimedOut`, or `NotUnique`.
        """
        from gridwright.search.spare import spare_clues

        deadline, lists = Deadline(timeout), self.listed_constraints()
        result = self.search(2, deadline, threads)
        if result.timed_out:
            raise TimedOut(len(result.solutions))
        if result.status is not Status.UNIQUE:
            raise NotUnique(result.status, result.reason)
        listed_as = [(key, index) for key, constraints in lists.items() for index in range(len(constraints))]
        removable = list(chain.from_iterable(lists.values()))
        rules = self.rules_to_dig()
        cells, places = spare_clues(rules, result.solutions[0], removable, together, deadline, checked_threads(threads))
        spare: dict[str, list[Any]] = {"givens": [[index + 1 for index in rules.position(cell)] for cell in cells]}
        return spare | {key: [listed_as[place][1] for place in places if listed_as[place][0] == key] for key in lists}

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
        return Result(status, solutions, reason, timed_out, self)

    def picture(self, solution: Grid | None) -> str | None:
        return None

    def _difference(self, first: Grid, second: Grid) -> str:
        cells = list(zip(*[indices.tolist() for indices in (first != second).nonzero()], strict=True))
        names = listed(cells, name=self.cell_name)
        return f"two solutions differ in {counted(len(cells), 'cell')}: {names}"

    def _batches(self, deadline: Deadline, threads: int | None = 1, wants_proof: bool = False) -> Iterator[Grid]:
        for batch in self._portfolio(deadline, threads).batches(wants_proof):
            yield batch.reshape(-1, *self.givens.shape)

    def _portfolio(self, deadline: Deadline, threads: int | None) -> "Portfolio":
        from gridwright.search.portfolio import Portfolio

        return Portfolio(
            self._rules_to_search(), deadline, checked_threads(threads), self.obstacle, self._known_solutions()
        )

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

    def rules_to_dig(self) -> Rules:
        """The same, but with nothing that follows only from the givens."""
        return self._rules_to_search()

    def listed_constraints(self) -> Mapping[str, Sequence[Any]]:
        """Those of `rules.constraints` that are clues, under the keys of the record's lists."""
        return {"constraints": ()}

    def _known_solutions(self) -> Iterable[Grid]:
        """Solutions that need no search."""
        return ()


def checked_threads(threads: int | None) -> int:
    return available_cores() if threads is None else whole_number(threads, "the number of threads", 1, MAX_THREADS)
