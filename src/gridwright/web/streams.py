"""An answer that comes bit by bit, as a line of JSON for each. Its work stops when the client leaves."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress

from starlette.responses import StreamingResponse

from gridwright.core.errors import GridwrightError
from gridwright.families.family import Record

Line = Record | Callable[[], Record]  # a function tells of progress, and is called only now and then
Run = Callable[[Callable[[], None]], Awaitable[None]]  # does some work on one of the server's threads

SECONDS_BETWEEN_PROGRESS = 0.1
# Work that waits for a kernel cannot be stopped. Without a limit, a setter's first edits could tie up every thread.
MOST_AT_ONCE, POLL_SECONDS = 6, 0.05
_running: set[Iterator[Line]] = set()


def streamed(lines: Iterator[Line], run: Run) -> StreamingResponse:
    return StreamingResponse(_texts(lines, run), media_type="application/jsonl")


async def _texts(lines: Iterator[Line], run: Run) -> AsyncIterator[str]:
    ready = asyncio.Queue[Line | None]()
    supervisor = asyncio.create_task(_supervise(lines, run, ready))
    try:
        while (record := await _next_record(ready)) is not None:
            yield json.dumps(record, separators=(",", ":")) + "\n"
        await supervisor
    finally:
        supervisor.cancel()


async def _next_record(ready: asyncio.Queue[Line | None]) -> Record | None:
    """Progress is told only if nothing final follows it at once."""
    line = await ready.get()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_BETWEEN_PROGRESS):
            while callable(line):
                line = await ready.get()
    return await asyncio.to_thread(line) if callable(line) else line


async def _supervise(lines: Iterator[Line], run: Run, ready: asyncio.Queue[Line | None]) -> None:
    """The status has been sent by then, so a refusal is the last line."""
    loop = asyncio.get_running_loop()

    def work() -> None:
        _running.add(lines)
        try:
            for line in lines:
                loop.call_soon_threadsafe(ready.put_nowait, line)
        finally:
            _running.discard(lines)

    try:
        while len(_running) >= MOST_AT_ONCE:
            await asyncio.sleep(POLL_SECONDS)
        await run(work)
    except GridwrightError as error:
        ready.put_nowait({"error": str(error)})
    finally:
        ready.put_nowait(None)
