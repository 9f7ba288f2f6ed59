"""Counting shards on the workers of a Dask cluster. It only ever connects to the scheduler that it is given."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from gridwright.censuses.ledger import Ledger
from gridwright.censuses.workers import SHARDS_AHEAD_PER_THREAD, Counted, Watcher, count_shard
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.sharding import CensusJob

CONNECTING_SECONDS = 10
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
    except (OSError, RuntimeError, TypeError) as error:  # the last two: TLS is required, or has not been set up
        raise InvalidInput(f"no Dask scheduler answers at {address}: {error}") from None
    try:
        if not client.nthreads():
            watcher.notice(f"the scheduler at {address} has no workers; waiting for one")
            client.wait_for_workers(1)
        yield Cluster(client, address)
    finally:
        client.close()


class Cluster:
    """Dask counts a lost worker's shards again. Each shard has one future, so only one result of it arrives."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.threads = max(sum(client.nthreads().values()), 1)

    def count(self, job: CensusJob, shards: Iterable[int]) -> Iterator[Counted]:
        heading = Ledger(job).heading
        futures = (
            self._client.submit(_count_remotely, job, heading, shard, pure=False, priority=-place)
            for place, shard in enumerate(shards)
        )
        under_way: deque[Any] = deque()
        while True:
            with self._failures_explained():
                under_way.extend(itertools.islice(futures, self._room() - len(under_way)))
                if not under_way:
                    return
                counted = under_way.popleft().result()
            yield counted

    def _room(self) -> int:
        return self.threads * SHARDS_AHEAD_PER_THREAD

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (CancelledError, OSError):
            raise InvalidInput(f"the connection to the scheduler at {self._address} was lost") from None
        except Exception as error:  # whatever a worker raised, or its death
            raise InvalidInput(f"the cluster at {self._address} could not count a shard: {error}") from None


def _count_remotely(job: CensusJob, heading: str, shard: int) -> Counted:
    if Ledger(job).heading != heading:
        raise InvalidInput("a worker has another version of Gridwright, whose shards are not the same")
    return count_shard(job, shard)
