"""Starting the processes that compile ahead. Each is a fresh interpreter, which never imports the user's program."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from gridwright.kernels import cache
from gridwright.kernels.pool import available_cores

Child = subprocess.Popen[bytes]

ALONE = "GRIDWRIGHT_COMPILE_ALONE"
MOST_CHILDREN = 5  # each takes some 200 MB, and more would mostly repeat each other's work on shared parts
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def start(jobs: Sequence[object], fewest: int, running: set[Child]) -> bool:
    """One for each spare core. All processes that share the cache share that allowance, as seats."""
    folder, started = cache.folder(), False
    if not (jobs and folder and sys.executable) or os.environ.get(ALONE) or getattr(sys, "frozen", False):
        return False
    for seat in range(min(max(available_cores() - 1, fewest), MOST_CHILDREN, len(jobs))):
        with suppress(OSError, NotImplementedError, RuntimeError), ExitStack() as held:
            held.enter_context(cache.lock(folder / f"seat-{seat}").acquire(blocking=False))
            child = _spawn(folder)
            running.add(child)
            threading.Thread(target=_attend, args=(child, jobs, held.pop_all(), running), daemon=True).start()
            started = True
    return started


def _spawn(folder: Path) -> Child:
    """It finds the same modules and the same cache as this process, and holds none of its streams open."""
    path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100
    settings = {"PYTHONPATH": path, "GRIDWRIGHT_CACHE": str(folder.parent), ALONE: "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "gridwright.kernels.child"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | settings,
        creationflags=_NO_WINDOW,
    )


def _attend(child: Child, jobs: Sequence[object], seat: ExitStack, running: set[Child]) -> None:
    assert child.stdin
    try:
        with suppress(OSError), seat, child:  # OSError: it has died
            pickle.dump(jobs, child.stdin)
            child.stdin.flush()
            child.wait()
    finally:
        running.discard(child)
