"""Which workers a job gets. Dask is imported only for one that asks for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from gridwright.bulk.shards.workers import Threads, Workers


def workers_at(scheduler: str | None, threads: int, notice: Callable[[str], None]) -> AbstractContextManager[Workers]:
    """Those of a Dask scheduler or, without one, this machine's threads."""
    if scheduler is None:
        return nullcontext(Threads(threads))
    from gridwright.bulk.shards.cluster import connected

    return connected(scheduler, notice)
