"""The join from Python: a whole batch of small tables at once, or one table in slices."""

import numpy as np

from gridwright.core.parts import Feature
from gridwright.core.results import GAVE_UP
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.kernels.bits import WORD
from gridwright.kernels.pool import once_per_thread, stop_if_abandoned
from gridwright.kernels.structs import Boxed, allocate
from gridwright.search.engine import Scope
from gridwright.search.join.search import LAYOUT, LEVEL, run
from gridwright.search.join.tables import MAX_CELLS, MAX_LINES, TABLE, fits, pack
from gridwright.search.series import Masks, count_series

WORK_PER_SECOND = 5e9  # roughly
QUICK_WORK = 100_000_000
QUICK_ROOM = 1 << 15
MAX_SERIES = 1 << 20
COUNTED_AT_ONCE = 4096

Space = tuple[Boxed, Boxed, Masks, int]


def new_space(room: int, lines: int) -> Space:
    """Room for that many series at every depth. Lists shrink fast, so most of the memory is never touched."""
    return allocate(LAYOUT), np.empty(MAX_LINES + 1, LEVEL), np.empty((room + WORD) * (lines + 1), np.int64), room


@once_per_thread
def _quick_space() -> Space:
    return new_space(QUICK_ROOM, MAX_LINES)


def solve_tables(packed: bytes, shape: tuple[int, ...], limit: int) -> tuple[Grid, Grid]:
    """Up to `limit` solutions of each packed table, all of this shape: their counts, and (tables, limit) grids.

    The count is GAVE_UP for a table that would take more than a moment.
    """
    space, tables = _quick_space(), np.frombuffer(packed, TABLE)
    counts, grids = np.empty(len(tables), np.int64), np.zeros((len(tables), limit, *shape), np.int64)
    done = 0
    while done < len(tables):
        stop_if_abandoned()
        done += run(space, tables[done:], False, QUICK_WORK, limit, counts[done:], grids[done:].reshape(-1))
        if not _is_over(space[0]) and counts[done - 1] < limit:
            counts[done - 1] = GAVE_UP
    return counts, grids


def _is_over(state: Boxed) -> bool:
    return bool(state["depth"][0] < 0)


class Join:
    """An engine for `Rules` that are a table and no more."""

    scope = Scope(Feature.SERIES, MAX_CELLS, groups=1)

    def __init__(self, table: bytes, size: int, shift: int, room: int) -> None:
        self._table, self._size, self._shift = np.frombuffer(table, TABLE), size, shift
        self._space = new_space(room, int(self._table["height"][0] + self._table["width"][0]))
        self._started = self._gave_up = self.exhausted = False
        self.tally = 0

    @classmethod
    def if_suitable(cls, rules: Rules) -> "Join | None":
        """The engine, if the rules are a table on consecutive numbers whose lists of series fit in memory."""
        if rules.table is None or not fits(*rules.shape) or not cls.scope.covers(rules):
            return None
        lines, shift = [*rules.table[0], *rules.table[1]], rules.numbers[0] - 1
        if len(rules.lines) != len(lines) or rules.numbers[-1] - shift != rules.size:
            return None
        givens = np.maximum(rules.givens - shift, 0)
        sums = [line.sum - shift * len(line.cells) for line in lines]
        held = [givens.ravel()[list(line.cells)] for line in lines]
        series = count_series(
            np.setdiff1d(np.arange(1, rules.size + 1), givens).tolist(),
            [int((numbers == 0).sum()) for numbers in held],
            [total - int(numbers.sum()) for total, numbers in zip(sums, held, strict=True)],
        ).sum()
        return (
            cls(pack(sums, givens), rules.size, shift, max(int(series), QUICK_ROOM)) if series <= MAX_SERIES else None
        )

    def advance(self, seconds: float, most: int) -> Grid:
        count, grids = np.zeros(1, np.int64), np.empty((most, self._size), np.int64)
        if not self._gave_up:
            run(self._space, self._table, self._started, int(seconds * WORK_PER_SECOND), most, count, grids.reshape(-1))
            self._started, self._gave_up = True, count[0] == GAVE_UP
            self.exhausted = not self._gave_up and _is_over(self._space[0])
        self.tally += max(int(count[0]), 0)
        return grids[: max(count[0], 0)] + self._shift

    def count_on(self, seconds: float) -> None:
        self.advance(seconds, COUNTED_AT_ONCE)

    def stop_restarting(self) -> None:
        """The join never restarts."""
