"""Why a cluster that answers may still not work: Dask's parts understand only their own version."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

ASKING_SECONDS = 2


def version_mismatch(address: str) -> str | None:
    """In words, if the scheduler can be asked, and it or a worker has another Dask or Python than this process."""
    from distributed.versions import get_versions

    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread has an event loop already
            theirs = thread.submit(asyncio.run, asyncio.wait_for(_versions_at(address), ASKING_SECONDS)).result()
    except Exception:  # the caller has a failure of its own to report
        return None
    own = _in_words(get_versions())
    for who, versions in theirs.items():
        if versions != own:
            return f"{who} at {address} has {versions}, but this machine has {own}; install the same versions on all"
    return None


async def _versions_at(address: str) -> dict[str, str]:
    """Asked without a `Client`, which cannot even connect to some other versions."""
    import distributed

    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security) as scheduler:
        found = {"the scheduler": _in_words(await scheduler.versions())}
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    return found | {f"worker {name} of the scheduler": _in_words(versions) for name, versions in workers.items()}


def _in_words(versions: Any) -> str:
    packages = versions["packages"]
    return f"Dask {packages['distributed']} on Python {'.'.join(packages['python'].split('.')[:2])}"
