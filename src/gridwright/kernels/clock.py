"""A clock that stands still while kernels compile, so that a first run gives the same answers as any other."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager


class SearchClock:
    """Seconds of wall time, less those spent compiling or loading kernels."""

    def __init__(self) -> None:
        self._paused_for = 0.0
        self._paused_at: float | None = None

    def __call__(self) -> float:
        return (self._paused_at or time.monotonic()) - self._paused_for

    def pause(self) -> None:
        self._paused_at = time.monotonic()

    def resume(self) -> None:
        if self._paused_at is not None:
            self._paused_for += time.monotonic() - self._paused_at
            self._paused_at = None


now = SearchClock()

# Called whenever a kernel is missing from the cache, so that a front end can explain the wait.
on_compile: list[Callable[[], None]] = []
# Called with the kernels that are awaited, whenever they change. A process that waits for one may compile another.
on_kernels: list[Callable[[Sequence[str]], None]] = []
_awaited: list[str] = []


@contextmanager
def compiling(kernel: str) -> Iterator[None]:
    for notify in on_compile:
        notify()
    _awaited.append(kernel)
    try:
        _show_awaited()
        yield
    finally:
        _awaited.pop()
        _show_awaited()


def _show_awaited() -> None:
    for show in on_kernels:
        show(_awaited)
