"""`census`, the library's way to count, estimate or list a whole family."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gridwright.bulk.censuses.counting import counted
from gridwright.bulk.censuses.estimate import FEWEST_FRUITFUL, Estimate, estimate, usual_samples
from gridwright.bulk.censuses.ledger import Ledger
from gridwright.bulk.censuses.run import Run
from gridwright.bulk.censuses.watcher import Watcher
from gridwright.bulk.registry import kind_named
from gridwright.bulk.shards.choice import workers_at
from gridwright.bulk.shards.workers import Workers
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, checked_seed, whole_number
from gridwright.core.words import duration, quoted
from gridwright.families.family import Family, Record
from gridwright.families.options import checked_span
from gridwright.families.sharding import CensusJob, Counts
from gridwright.kernels.pool import ordered_map
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import checked_threads

MOST_SECONDS = 365 * 24 * 3600  # of one core, which a large cluster does in a day
MOST_SAMPLING_SECONDS = 3600


def census(
    kind: str,
    size: Any,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    threads: int | None = None,
    watcher: Watcher | None = None,
    **options: Any,
) -> "Census":
    """All magic squares of an order, or all open Survo puzzles of a shape that have one solution, up to symmetry.

    Options such as `type` and `row_sums` are the family's. With the address of a Dask `scheduler`, its workers count.
    """
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise InvalidInput(f"the checkpoint is {quoted(checkpoint)}, but must be the name of a file")
    chosen = kind_named(kind, lambda kind: kind.census)
    return Census(
        chosen.made_by(chosen.census, size, options=options),
        None if checkpoint is None else Path(checkpoint),
        scheduler,
        checked_threads(threads),
        watcher or Watcher(),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Census:
    """The outcome of `census`. Nothing is computed until it is asked for, and work out of reach raises `TooLarge`.

    A loop gives the squares or the puzzles themselves.
    """

    job: CensusJob
    checkpoint: Path | None
    scheduler: str | None
    threads: int
    watcher: Watcher

    def __repr__(self) -> str:
        return f"<census of {self.job.description}>"

    def count(self) -> int:
        return int(self.figures()["count"])

    def figures(self) -> Record:
        """The `count`, and for magic squares `grids` and, if it was asked for, `by_centre`."""
        return self.job.figures(self._results)

    def estimate(self, samples: int | None = None, seed: int = 0) -> Estimate:
        """From at least that many shards, drawn at random."""
        job, seed = self.job.for_sampling(), checked_seed(seed)
        if samples is None:
            samples = usual_samples(job)
            _require_reach(job, samples, "even a sample", MOST_SAMPLING_SECONDS)
        _require_reach(job, whole_number(samples, "the number of samples", FEWEST_FRUITFUL), "that sample")
        with self._workers() as workers:
            return estimate(job, workers, int(samples), seed, self.watcher)

    def recount(self, shards: Any) -> Iterator[str]:
        """The checkpoint's lines for some shards, such as 17, (100, 120) or "100-120", counted afresh."""
        if not self.job.shard_count:
            raise InvalidInput(f"this census has no shards, since there are no {self.job.description}")
        span = checked_span(shards, "the range of shards", 0, self.job.shard_count - 1)
        first, last = (whole_number(end, "the shard") for end in span)
        _require_reach(self.job, last + 1 - first, "that part")
        ledger = Ledger(self.job)
        with self._workers() as workers:
            for shard, counts, _ in counted(self.job, range(first, last + 1), workers):
                yield ledger.line(shard, counts)

    def __iter__(self) -> Iterator[Family]:
        return (self.job.puzzle(grid) for grids in self.grids() for grid in grids)

    def grids(self) -> Iterator[Grid]:
        """The squares, or the puzzles' solutions, many to an array. This machine's threads find them."""
        job = self.job
        _require_reach(job, job.shard_count, "the list")
        for arrays in ordered_map(
            lambda shard: job.members(shard, Deadline(None)), range(job.shard_count), self.threads
        ):
            yield from filter(len, arrays)

    @cached_property
    def _results(self) -> dict[int, Counts]:
        _require_reach(self.job, self.job.shard_count, "the count")
        with self._workers() as workers:
            return Run(self.job, workers, self.checkpoint, self.watcher).results()

    def _workers(self) -> AbstractContextManager[Workers]:
        return workers_at(self.scheduler, self.threads, self.watcher.notice)


def _require_reach(job: CensusJob, shards: int, what: str, most_seconds: float = MOST_SECONDS) -> None:
    seconds = job.seconds * min(shards / max(job.shard_count, 1), 1)
    if seconds > most_seconds:
        raise TooLarge(
            f"the {job.description} are out of reach: {what} would take one core roughly {duration(seconds)}, "
            f"and the limit is {duration(most_seconds)}"
        )
