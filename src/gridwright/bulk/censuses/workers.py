"""Who counts the shards, and who is told how it goes."""

import logging
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from gridwright.families.sharding import CensusJob, Counts
from gridwright.kernels.pool import ordered_map
from gridwright.search.deadline import Deadline

SHARDS_AHEAD_PER_THREAD = 64  # shards differ in length, and a long one must not leave the other threads idle


class Counted(NamedTuple):
    shard: int
    counts: Counts
    seconds: float  # of CPU time


def count_shard(job: CensusJob, shard: int) -> Counted:
    started = time.thread_time()
    counts = tuple(map(int, job.count(shard, Deadline(None))))
    return Counted(shard, counts, time.thread_time() - started)


class Workers(Protocol):
    @property
    def threads(self) -> int:
        """How many shards are counted at once."""

    def count(self, job: CensusJob, shards: Iterable[int]) -> Iterator[Counted]:
        """Each shard once, in the order given."""


@dataclass(frozen=True)
class Threads:
    threads: int

    def count(self, job: CensusJob, shards: Iterable[int]) -> Iterator[Counted]:
        return ordered_map(partial(count_shard, job), shards, self.threads, SHARDS_AHEAD_PER_THREAD)


class Watcher:
    """Hears how a census goes. This one logs the notices, which Python prints unless told otherwise."""

    def notice(self, message: str) -> None:
        logging.getLogger("gridwright").warning(message)

    def progress(self, done: int, total: int, seconds_left: float) -> None:
        """Called after each shard."""
