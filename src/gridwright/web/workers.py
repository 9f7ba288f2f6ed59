"""Threads that do the requests' work, so that a slow one holds up no other and can be stopped."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from gridwright.core.errors import GridwrightError
from gridwright.kernels import clock
from gridwright.kernels.pool import abandon_on, stop_if_abandoned
from gridwright.search.deadline import seconds_allowed

Answer = TypeVar("Answer")

THREADS = 16
POLL_SECONDS = 0.1


class Stopped(GridwrightError):
    """The time was up, or nobody was waiting for the answer any more."""


@dataclass(eq=False)
class Job:
    """One request. If it reports its progress, it keeps the time of each part itself, and has no limit as a whole."""

    ticket: str  # by which its client knows it in the status
    progress: tuple[int, int] | None = None

    def report(self, done: int, total: int) -> None:
        stop_if_abandoned()
        self.progress = done, total


class Workers:
    def __init__(self, timeout: float | None) -> None:
        self._seconds = seconds_allowed(timeout)
        # Each thread that is ever used keeps megabytes of scratch space, so the last one used is always taken first.
        self._idle = asyncio.LifoQueue[ThreadPoolExecutor]()
        for _ in range(THREADS):
            self._idle.put_nowait(ThreadPoolExecutor(1))
        self._jobs: set[Job] = set()
        self._working: set[int] = set()
        self._compiling: set[int] = set()  # those that have missed a kernel in their present work
        clock.on_compile.append(lambda: self._compiling.add(threading.get_ident()))

    def status(self) -> dict[str, object]:
        return {
            "working": len(self._working),
            "compiling": bool(self._compiling & self._working),
            "progress": {job.ticket: job.progress for job in self._jobs if job.ticket and job.progress},
        }

    async def run(self, work: Callable[[], Answer], job: Job, client_left: Callable[[], Awaitable[bool]]) -> Answer:
        """Waiting for a thread counts against the time, and compiling does not."""
        abandoned, end = threading.Event(), clock.now() + self._seconds
        answer = asyncio.create_task(self._on_a_thread(work, abandoned))
        self._jobs.add(job)
        try:
            while job.progress or clock.now() < end:
                await asyncio.wait([answer], timeout=POLL_SECONDS)
                if answer.done():
                    return answer.result()
                if await client_left():
                    break
            raise Stopped(
                f"this took more than the {self._seconds:g} s allowed; start the server with a longer --timeout"
            )
        finally:
            self._jobs.discard(job)
            abandoned.set()
            answer.add_done_callback(lambda task: task.cancelled() or task.exception())  # a late error is no news
            del answer  # an error's traceback holds this frame, and the cycle would keep the work's arrays alive

    async def _on_a_thread(self, work: Callable[[], Answer], abandoned: threading.Event) -> Answer:
        thread = await self._idle.get()
        try:
            return await asyncio.wrap_future(thread.submit(self._do, work, abandoned))
        finally:
            self._idle.put_nowait(thread)

    def _do(self, work: Callable[[], Answer], abandoned: threading.Event) -> Answer:
        abandon_on(abandoned)
        stop_if_abandoned()
        thread = threading.get_ident()
        self._working.add(thread)
        try:
            return work()
        finally:
            self._working.discard(thread)
            self._compiling.discard(thread)
