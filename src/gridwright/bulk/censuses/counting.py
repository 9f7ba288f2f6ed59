"""Counting a census's shards, here or on a cluster."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from gridwright.bulk.censuses.ledger import Ledger
from gridwright.bulk.shards.workers import FAR_AHEAD, ClusterFailure, Workers
from gridwright.families.sharding import CensusJob, Counts
from gridwright.search.deadline import Deadline


class Counted(NamedTuple):
    shard: int
    counts: Counts
    seconds: float  # of CPU time


def counted(job: CensusJob, shards: Iterable[int], workers: Workers) -> Iterator[Counted]:
    return workers.map(partial(_count, job, Ledger(job).heading), shards, FAR_AHEAD)


def _count(job: CensusJob, heading: str, shard: int) -> Counted:
    if Ledger(job).heading != heading:
        raise ClusterFailure("a worker has another version of Gridwright, whose shards are not the same")
    started = time.thread_time()
    counts = tuple(map(int, job.count(shard, Deadline(None))))
    return Counted(shard, counts, time.thread_time() - started)
