"""The program of a process that compiles ahead. It reads its jobs from standard input, and ends when that closes."""

import gc
import os
import pickle
import sys
import threading

from gridwright.kernels import ahead


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work() -> None:
    """Jobs that another process was at come round again, since that one may have needed only their beginning."""
    jobs = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(100_000)  # compiling makes many objects, and hardly any garbage
    for job in [job for job in jobs if not ahead.attempt(job)]:
        job()
    os._exit(0)


if __name__ == "__main__":
    _work()
