"""A real Dask cluster on this machine. Every address is spelt out, since Dask's defaults look for a public one."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SETTINGS = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s"}  # or a dead worker may be called for half a minute
PATIENCE, POLL_SECONDS = 120, 0.02


class LocalCluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]


def wait_until(condition: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError
        time.sleep(POLL_SECONDS)


@contextmanager
def _dask(folder: str, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, env=os.environ | SETTINGS, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def _address_in(path: Path) -> str:
    with suppress(OSError, ValueError):
        return str(json.loads(path.read_text())["address"])
    return ""


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    """Each worker is one process with one thread, and is not started again if it dies."""
    from distributed import Client

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        note = Path(folder, "scheduler.json")
        scheduler = stack.enter_context(_dask(folder, "scheduler", "--port", "0", "--scheduler-file", str(note)))
        wait_until(lambda: _address_in(note))
        address = _address_in(note)
        worker = ["worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", folder]
        processes = [stack.enter_context(_dask(folder, *worker)) for _ in range(workers)]
        with Client(address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == workers)
        yield LocalCluster(address, scheduler, processes)
