"""One search by several engines. They take turns, and the first to finish settles it."""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

import numpy as np

from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Engine, Picky
from gridwright.search.incidence import Matrix
from gridwright.search.schedule import PLENTY, TURN, Schedule

CELLS_PER_BATCH = 1 << 16
FIRST_BATCH = 2  # solutions, which is as many as most callers want


class Portfolio:
    """It serves one call of one method. Each gives its results bit by bit, and raises `TimedOut`.

    Finding a plain obstacle takes longer than most searches, so `obstacle` is called only when the search stalls, or
    before an engine that counts on there being none. The `known` solutions are taken after that.
    """

    def __init__(
        self,
        rules: Rules,
        deadline: Deadline,
        threads: int,
        obstacle: Callable[[], str | None],
        known: Iterable[Grid] = (),
    ) -> None:
        self._rules, self._deadline, self._obstacle, self._known = rules, deadline, obstacle, known
        self._schedule, self._is_checked = Schedule(rules, deadline, threads), False
        self._seen = self._schedule.seen

    def batches(self, wants_proof: bool = False) -> Iterator[Grid]:
        """Every solution once, in batches of flat grids. A proof is wanted if the first will not be enough."""
        self._schedule.wants_proof = wants_proof
        for engine, batch in self._turns():
            yield batch
            if engine and not engine.exhausted and (finisher := self._schedule.finisher(engine)):
                finisher.stop_restarting()  # it then repeats nothing, so its solutions need not be remembered
                while not finisher.exhausted:
                    self._deadline.check()
                    batch = self._advance(finisher, TURN, CELLS_PER_BATCH // self._rules.size)
                    keys = _keys(batch)
                    yield batch if self._seen.isdisjoint(keys) else batch[[key not in self._seen for key in keys]]
                return

    def counts(self) -> Iterator[int]:
        """Counts that grow to the number of solutions. Once there are plenty, none is written."""
        self._schedule.wants_proof = True
        for engine, _ in self._turns():
            yield len(self._seen)
            if engine and not engine.exhausted and (finisher := self._schedule.finisher(engine)):
                finisher.stop_restarting()
                while not finisher.exhausted:
                    self._deadline.check()
                    finisher.count_on(TURN)
                    yield max(finisher.tally, len(self._seen))
                return

    def candidates(self) -> Iterator[Matrix]:
        """Entry [cell, k] says whether a solution so far has the k-th number there. Each has more than the last."""
        numbers = np.array(self._rules.numbers)
        used = np.zeros((self._rules.size, len(numbers)), np.bool_)
        self._schedule.wants_every_solution = False

        def want_unused(engine: Engine) -> None:
            if isinstance(engine, Picky):
                engine.want_only(~used)

        for _, batch in self._turns(want_unused):
            if len(batch) and ((more := used | (batch[:, :, None] == numbers).any(axis=0)) != used).any():
                yield (used := more)

    def _turns(self, prepare: Callable[[Engine], None] | None = None) -> Iterator[tuple[Engine | None, Grid]]:
        """Each turn's engine and new solutions."""
        found = self._schedule.found
        for turn in self._schedule.turns():
            if turn:
                engine, seconds = turn
                if prepare:
                    prepare(engine)
                batch = self._advance(engine, seconds, min(max(found[engine], FIRST_BATCH - found[engine]), PLENTY))
                found[engine] += len(batch)
                yield engine, self._unseen(batch)
                if engine.exhausted:
                    return
                self._deadline.check()
            elif not self._is_checked:
                if not self._seen and self._obstacle():
                    return
                self._is_checked = True
                yield from ((None, self._unseen(grid.reshape(1, -1))) for grid in self._known)

    def _advance(self, engine: Engine, seconds: float, most: int) -> Grid:
        """An engine's grids may go on with the helpers of implied parts."""
        return np.ascontiguousarray(engine.advance(seconds, most)[:, : self._rules.size])

    def _unseen(self, batch: Grid) -> Grid:
        places = {key: index for index, key in enumerate(_keys(batch)) if key not in self._seen}
        self._seen.update(places)
        return batch if len(places) == len(batch) else batch[list(places.values())]


def _keys(batch: Grid) -> list[bytes]:
    return cast(list[bytes], batch.view(f"V{batch.shape[1] * batch.itemsize}").ravel().tolist())
