"""Working through shards on a Dask cluster. It only ever connects to the scheduler that it is given."""

import functools
import itertools
import logging
import pickle
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

import gridwright
from gridwright.bulk.shards.portions import Portions
from gridwright.bulk.shards.versions import version_mismatch
from gridwright.bulk.shards.workers import FAR_AHEAD, ClusterFailure
from gridwright.core.errors import GridwrightError, InvalidInput
from gridwright.core.words import quoted
from gridwright.kernels.clock import now
from gridwright.kernels.pool import ITEMS_AHEAD_PER_THREAD, Answer, Item

CONNECTING_SECONDS = 5
LOOKING_SECONDS = 5
MOST_SHARDS_PER_TASK = 256  # Dask spends milliseconds on a task, so short shards travel together
ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
PORTS = range(1, 1 << 16)


@contextmanager
def connected(address: str, notice: Callable[[str], None]) -> Iterator["Cluster"]:
    parts = ADDRESS.fullmatch(address) if isinstance(address, str) else None
    if not parts or int(parts["port"]) not in PORTS:
        raise ClusterFailure(f"the scheduler is {quoted(address)}, but must be an address like tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise ClusterFailure("a cluster needs Dask: pip install 'gridwright[dask]'") from None
    try:
        client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False, direct_to_workers=False)
    except Exception as error:  # no connection, TLS that is not set up, or whatever another version replies
        raise ClusterFailure(version_mismatch(address) or f"no Dask scheduler answers at {address}: {error}") from None
    # Dask logs tracebacks for faults that it mends, and for those that are explained here.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL), closing(client):
        yield Cluster(client, address, notice)


class _Outcome(NamedTuple):
    """Of one task."""

    answers: list[Any]
    error: GridwrightError | None  # what the work raised for the shard after those
    seconds: float


class Cluster:
    """Dask does a lost worker's shards again. Each shard is in one task, so only one answer to it arrives."""

    def __init__(self, client: Any, address: str, notice: Callable[[str], None]) -> None:
        self._client, self._address, self._notice = client, address, notice
        with self._failures_explained():
            self._look_at_workers()

    def map(
        self, work: Callable[[Item], Answer], shards: Iterable[Item], ahead: int = ITEMS_AHEAD_PER_THREAD
    ) -> Iterator[Answer]:
        """Few tasks are sent at first, while their pace is unknown and the caller may soon have had enough."""
        portions, under_way, unreadable = Portions(MOST_SHARDS_PER_TASK), deque[Any](), None
        futures = self._submitted(work, portions.of(shards))
        for done in itertools.count():
            room = min(self.threads * ITEMS_AHEAD_PER_THREAD + done, self.threads * FAR_AHEAD) - len(under_way)
            try:
                under_way.extend(itertools.islice(futures, max(room, 0)))
            except InvalidInput as error:
                unreadable = error
            if not under_way:
                break
            with self._failures_explained():
                outcome = self._result(under_way.popleft())
            portions.measured(len(outcome.answers), outcome.seconds)
            yield from outcome.answers
            if outcome.error:
                raise outcome.error
        if unreadable:
            raise unreadable

    def _submitted(self, work: Callable[[Item], Answer], tasks: Iterable[list[Item]]) -> Iterator[Any]:
        """All travels as bytes, since Dask would look through every list and tuple for tasks of its own."""
        from distributed.protocol.pickle import dumps

        pickled_work = None
        for place, task in enumerate(tasks):
            pickled_work = pickled_work or dumps(work)  # not before, as it may depend on the first of the input
            arguments = gridwright.__version__, pickled_work, dumps(task)
            with self._failures_explained():
                future = self._client.submit(_run_task, *arguments, pure=False, priority=-place)
            yield future

    def _result(self, future: Any) -> _Outcome:
        while True:
            if time.monotonic() > self._next_look:
                self._look_at_workers()
            with suppress(TimeoutError):
                future.exception(LOOKING_SECONDS)  # which only waits, whereas a fetch must not be cut short
                return _Outcome(*pickle.loads(future.result()))

    def _look_at_workers(self) -> None:
        """They may come and go at any time."""
        if not self._client.nthreads():
            self._notice(f"the scheduler at {self._address} has no workers; waiting for one")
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
                seen = f"the cluster at {self._address} could not finish a shard: {error}"
            raise ClusterFailure(version_mismatch(self._address) or seen) from None


_unpickled_work = functools.lru_cache(maxsize=4)(pickle.loads)  # it may have built tables that the next task needs


def _run_task(version: str, work: bytes, shards: bytes) -> bytes:
    """On a worker."""
    from distributed.protocol.pickle import dumps

    if version != gridwright.__version__:
        raise ClusterFailure(f"a worker has Gridwright {gridwright.__version__}, but the job is for {version}")
    answers, error, started = list[Any](), None, now()
    try:
        answers.extend(map(_unpickled_work(work), pickle.loads(shards)))
    except GridwrightError as raised:
        error = raised
    return bytes(dumps(_Outcome(answers, error, now() - started)))
