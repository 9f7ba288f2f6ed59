import gc
import json
from collections.abc import Iterator
from typing import NamedTuple

import gridwright as gw
from benchmarks import table
from benchmarks.checks import require
from benchmarks.features import TASKS, Task, changed, generated, with_wrong_reply
from benchmarks.records import Record
from benchmarks.settings import Settings
from benchmarks.timing import timed

COUNT = 3
SORTS = [("kakuro", (10, 32), {}), ("sudoku", (6, 16), {"constraints": ["thermo"]}), ("calcudoku", (4, 9), {})]
TIMED = [name for name in TASKS if name not in ("check", "canonical")]


class Row(NamedTuple):
    """The time for a small puzzle and for a large one. These have 10, 7 and 5 times as many cells."""

    task: str
    kakuro: str
    thermo: str
    calcudoku: str


def run(settings: Settings) -> Iterator[Row]:
    """each task of the library on small puzzles, and on those with up to ten times the cells"""
    rng = settings.rng()
    makers = [[generated(kind, size=size, grade="hard", **more) for size in sizes] for kind, sizes, more in SORTS]
    batches = [[changed(make, with_wrong_reply)(1 + COUNT, rng) for make in pair] for pair in makers]
    for name in TIMED:
        times = ([_seconds(TASKS[name], batch) for batch in pair] for pair in batches)
        yield Row(name.removesuffix(" of"), *(" / ".join(map(table.duration, pair)) for pair in times))


def _seconds(task: Task, batch: list[Record]) -> float:
    """The median, of all but the first, which loads the kernels."""
    gc.freeze()  # as in the section features
    outcomes = [timed(lambda own=text: all(task.library(gw.parse(own)))) for text in map(json.dumps, batch)]
    require(all(answered for _, answered in outcomes), f"not all were answered: {task.command}")
    return sorted(seconds for seconds, _ in outcomes[1:])[COUNT // 2]
