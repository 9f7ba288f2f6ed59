"""A process claims a kernel before compiling it, so that no other does the same work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from numba.core.targetconfig import ConfigStack

from gridwright.kernels import ahead, cache, clock

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 20  # seconds; the holder may have been suspended
POLL_SECONDS = 0.02


@contextmanager
def claim(kernel: str, file: Path) -> Iterator[None]:
    """Wait for any other process that is compiling it. Where files cannot be locked, each compiles for itself."""
    with clock.compiling(kernel):
        ahead.take_up_plan()
        lock = cache.lock(file)
        try:
            with suppress(OSError, NotImplementedError):
                _acquire(lock)
            yield
        finally:
            lock.release()


def _acquire(lock: "BaseFileLock") -> None:
    may_work = not ConfigStack()  # a job would inherit the options of a function that is half compiled
    end = time.monotonic() + PATIENCE
    while time.monotonic() < end:
        with suppress(TimeoutError):
            lock.acquire(blocking=False)
            return
        if ahead.is_in_job():
            raise ahead.Claimed
        if not (may_work and ahead.do_a_job()):
            time.sleep(POLL_SECONDS)
