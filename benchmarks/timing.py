"""Timing that treats all contenders alike."""

import gc
import resource
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

T = TypeVar("T")
Trial = Callable[[], float]
"""Does the work once, checks the answers and returns the seconds that the work alone took."""


def timed(work: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[float, T]:
    """CPU time by default, which other programs on the machine disturb least."""
    gc.collect()  # the work should not pay for the garbage of its preparation
    start = clock()
    result = work()
    return clock() - start, result


def children_time() -> float:
    """A clock of the CPU time of the processes that this one has started and seen end."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def race(trials: Mapping[str, Trial], runs: int) -> dict[str, float]:
    """Each trial's best time after a warm-up. They take turns, so that a slow spell hits them all."""
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(1 + runs)]
    return {name: min(times[name] for times in rounds[1:]) for name in trials}


def best(trial: Trial, runs: int) -> float:
    return race({"only": trial}, runs)["only"]
