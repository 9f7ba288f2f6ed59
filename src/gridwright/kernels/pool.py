"""Threads for batches. Kernels release the GIL, so threads run them side by side."""

import functools
import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from typing import Generic, ParamSpec, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Parameters = ParamSpec("Parameters")
Inbox = queue.SimpleQueue[Callable[[], None]]

MAX_THREADS = 1024
ITEMS_AHEAD_PER_THREAD = 4

_worker = threading.local()
_idle: list[Inbox] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # a child process has none of these threads


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def stop_if_abandoned() -> None:
    """Call between slices of work: ends a worker whose caller has left, as after Ctrl-C."""
    abandoned = getattr(_worker, "abandoned", None)
    if abandoned and abandoned.is_set():
        raise CancelledError


def abandon_on(signal: threading.Event) -> None:
    """From now on, this thread's work ends soon after the signal is set."""
    _worker.abandoned = signal


def once_per_thread(make: Callable[Parameters, Answer]) -> Callable[Parameters, Answer]:
    """Like `functools.cache`, but each thread has its own answers. This is for scratch space."""
    own = threading.local()

    @functools.wraps(make)
    def made(*arguments: Parameters.args, **named: Parameters.kwargs) -> Answer:
        if not hasattr(own, "make"):
            own.make = functools.cache(make)
        answer: Answer = own.make(*arguments, **named)
        return answer

    return made


def ordered_map(
    function: Callable[[Item], Answer], items: Iterable[Item], threads: int, ahead: int = ITEMS_AHEAD_PER_THREAD
) -> Iterator[Answer]:
    """Like `map`, on that many threads. It reads only a little ahead, and hands over each answer as soon as it can."""
    return map(function, items) if threads == 1 else _Pool(function, items, threads, ahead).answers()


def _run_on_a_thread(work: Callable[[], None]) -> None:
    """Threads are kept for the next batch, and their scratch space with them: making it outlasts a small batch."""
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = queue.SimpleQueue()
        threading.Thread(target=_serve, args=(inbox,), daemon=True).start()
    inbox.put(work)


def _serve(inbox: Inbox) -> None:
    while True:
        inbox.get()()
        _idle.append(inbox)


class _Pool(Generic[Item, Answer]):
    """Workers take the items themselves, so that waiting for input never holds back a finished answer."""

    def __init__(self, function: Callable[[Item], Answer], items: Iterable[Item], threads: int, ahead: int) -> None:
        self._function, self._items, self._threads = function, iter(items), threads
        self._taking = threading.Lock()
        self._room = threading.Semaphore(threads * ahead)
        self._pending: queue.SimpleQueue[Future[Answer] | None] = queue.SimpleQueue()
        self._abandoned = threading.Event()

    def answers(self) -> Iterator[Answer]:
        try:
            for _ in range(self._threads):
                _run_on_a_thread(self._work)
            while future := self._pending.get():
                yield future.result()
                self._room.release()
        finally:
            self._abandoned.set()
            self._room.release(self._threads)

    def _work(self) -> None:
        abandon_on(self._abandoned)
        while self._room.acquire() and not self._abandoned.is_set():
            future: Future[Answer] = Future()
            try:
                with self._taking:
                    taken = self._take(future)
                if not taken:
                    return
                future.set_result(self._function(taken[0]))
            except BaseException as error:  # raised again for the caller, in its place in the order
                future.set_exception(error)

    def _take(self, future: Future[Answer]) -> tuple[Item] | None:
        place_in_order: Future[Answer] | None = future
        try:
            return (next(self._items),)
        except StopIteration:
            place_in_order = None
            return None
        finally:
            self._pending.put(place_in_order)
