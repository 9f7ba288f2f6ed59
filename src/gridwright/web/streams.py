"""An answer that comes bit by bit, as a line of JSON for each. Its work stops when the client leaves."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

from starlette.responses import StreamingResponse

from gridwright.core.errors import GridwrightError
from gridwright.families.family import Record

Run = Callable[[Callable[[], None]], Awaitable[None]]  # does some work on one of the server's threads

# Work that waits for a kernel cannot be stopped. Without a limit, a setter's first edits could tie up every thread.
MOST_AT_ONCE, POLL_SECONDS = 6, 0.05
_running: set[Iterator[Record]] = set()


def streamed(records: Iterator[Record], run: Run) -> StreamingResponse:
    return StreamingResponse(_lines(records, run), media_type="application/jsonl")


async def _lines(records: Iterator[Record], run: Run) -> AsyncIterator[str]:
    """The status has been sent by then, so a refusal is the last line."""
    loop, ready = asyncio.get_running_loop(), asyncio.Queue[Record | None]()

    def work() -> None:
        _running.add(records)
        try:
            for record in records:
                loop.call_soon_threadsafe(ready.put_nowait, record)
        finally:
            _running.discard(records)

    async def supervise() -> None:
        try:
            while len(_running) >= MOST_AT_ONCE:
                await asyncio.sleep(POLL_SECONDS)
            await run(work)
        except GridwrightError as error:
            ready.put_nowait({"error": str(error)})
        finally:
            ready.put_nowait(None)

    supervisor = asyncio.create_task(supervise())
    try:
        while (record := await ready.get()) is not None:
            yield json.dumps(record, separators=(",", ":")) + "\n"
        await supervisor
    finally:
        supervisor.cancel()
