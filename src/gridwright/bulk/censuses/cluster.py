"""Counting shards on the workers of a Dask cluster. It only ever connects to the scheduler that it is given."""

import itertools
import logging
import re
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from typing import Any

from gridwright.bulk.censuses.ledger import Ledger
from gridwright.bulk.censuses.versions import version_mismatch
from gridwright.bulk.censuses.workers import Counted, Watcher, count_shard
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.sharding import CensusJob

CONNECTING_SECONDS = 5
LOOKING_SECONDS = 5
TASK_SECONDS = 0.2
FEWEST_TASKS_PER_THREAD, TASKS_AHEAD_PER_THREAD = 16, 64
ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
PORTS = range(1, 1 << 16)


@contextmanager
def connected(address: str, watcher: Watcher) -> Iterator["Cluster"]:
    parts = ADDRESS.fullmatch(address) if isinstance(address, str) else None
    if not parts or int(parts["port"]) not in PORTS:
        raise InvalidInput(f"the scheduler is {quoted(address)}, but must be an address like tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise InvalidInput("a cluster needs Dask: pip install 'gridwright[dask]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False, direct_to_workers=False)
    except Exception as error:  # no connection, TLS that is not set up, or whatever another version replies
        raise InvalidInput(version_mismatch(address) or f"no Dask scheduler answers at {address}: {error}") from None
    # Dask logs tracebacks for faults that it mends, and for those that are explained here.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL), closing(client):
        yield Cluster(client, address, watcher)


class Cluster:
    """Dask counts a lost worker's shards again. Each shard is in one task, so only one result of it arrives."""

    def __init__(self, client: Any, address: str, watcher: Watcher) -> None:
        self._client, self._address, self._watcher = client, address, watcher
        with self._failures_explained():
            self._look_at_workers()

    def count(self, job: CensusJob, shards: Iterable[int]) -> Iterator[Counted]:
        heading, size, remaining = Ledger(job).heading, self._shards_per_task(job), iter(shards)
        tasks = iter(lambda: list(itertools.islice(remaining, size)), [])
        futures = (
            self._client.submit(_count_remotely, job, heading, task, pure=False, priority=-place)
            for place, task in enumerate(tasks)
        )
        under_way: deque[Any] = deque()
        while True:
            with self._failures_explained():
                room = max(self.threads * TASKS_AHEAD_PER_THREAD - len(under_way), 0)
                under_way.extend(itertools.islice(futures, room))
                if not under_way:
                    return
                counted = self._result(under_way.popleft())
            yield from counted

    def _shards_per_task(self, job: CensusJob) -> int:
        """Dask spends milliseconds on a task, so short shards travel together."""
        tasks = max(job.seconds / TASK_SECONDS, FEWEST_TASKS_PER_THREAD * self.threads)
        return max(int(job.shard_count / tasks), 1)

    def _result(self, future: Any) -> list[Counted]:
        while True:
            if time.monotonic() > self._next_look:
                self._look_at_workers()
            with suppress(TimeoutError):
                future.exception(LOOKING_SECONDS)  # which only waits, whereas a fetch must not be cut short
                return list(future.result())

    def _look_at_workers(self) -> None:
        """They may come and go at any time."""
        if not self._client.nthreads():
            self._watcher.notice(f"the scheduler at {self._address} has no workers; waiting for one")
            self._client.wait_for_workers(1)
        self.threads = max(sum(self._client.nthreads().values()), 1)
        self._next_look = time.monotonic() + LOOKING_SECONDS

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, CancelledError | OSError):
                seen = f"the connection to the scheduler at {self._address} was lost"
            else:  # whatever a worker raised, or its death
                seen = f"the cluster at {self._address} could not count a shard: {error}"
            raise InvalidInput(version_mismatch(self._address) or seen) from None


def _count_remotely(job: CensusJob, heading: str, shards: list[int]) -> list[Counted]:
    if Ledger(job).heading != heading:
        raise InvalidInput("a worker has another version of Gridwright, whose shards are not the same")
    return [count_shard(job, shard) for shard in shards]
