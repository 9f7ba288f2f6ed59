import importlib.util
import json
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gridwright as gw
from benchmarks import command, table
from benchmarks.checks import require
from benchmarks.cluster import local_cluster
from benchmarks.settings import Settings
from benchmarks.timing import best, children_time, timed

# Mustonen, 2007.
SURVO = {"2x2": 1, "2x3": 18, "2x4": 62, "2x5": 278, "2x6": 1146, "2x7": 5706, "2x8": 28_707, "2x9": 154_587}
SURVO |= {"2x10": 843_476, "3x3": 38, "3x4": 583, "3x5": 5337, "3x6": 55_815, "3x7": 617_658}
SURVO |= {"4x4": 5327, "4x5": 257_773}
MAGIC, SEMI_MAGIC = 275_305_224, 579_043_051_200  # OEIS A006052 and A271103
# S. Harry White's, for the centres 1 to 13. The others mirror these.
BY_CENTRE = [4365792, 5464716, 7659936, 7835348, 9727224, 10403516, 12067524]
BY_CENTRE += [12448644, 13890160, 13376136, 15735272, 15138472, 19079744]

MAGIC_SECONDS = 8
SMALL, SMALL_SECONDS = "4x4", 1
LARGE, LARGE_SECONDS = "4x5", 180
TWO_WORKERS = 1.7


class Timed(NamedTuple):
    figures: dict[str, Any]
    seconds: float
    cpu_seconds: float


def run(settings: Settings) -> Iterator[table.Row]:
    """magic squares of order 5; every published S(m,n); two Dask workers against one"""
    for arguments in (("magic", "4"), ("survo", "3x3"), ("survo", "3x4")):  # to fill the compile cache
        _census(*arguments)
    yield table.within_time("Order 5 by centre, and semi-magic", best(_order_5, min(settings.runs, 2)), MAGIC_SECONDS)
    yield table.within_time(f"S({SMALL}), warm", best(_small_survo, settings.runs), SMALL_SECONDS)
    yield from map(_published, SURVO)
    yield _row_sums(settings)
    yield _two_workers()


def _census(*arguments: str) -> Timed:
    """With a new checkpoint, so that nothing is left over from a run that was stopped."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--format", "jsonl", "--checkpoint", Path(folder, "done.txt")]
        cpu_seconds, outcome = timed(partial(command.gridwright, "census", *arguments, *options), children_time)
    return Timed(json.loads(outcome.require_success().output), outcome.seconds, cpu_seconds)


def _order_5() -> float:
    magic, semi_magic = _census("magic", "5", "--by-centre"), _census("magic", "5", "--type", "semi-magic")
    require((magic.figures["count"], semi_magic.figures["count"]) == (MAGIC, SEMI_MAGIC), "order 5 is miscounted")
    require(list(magic.figures["by_centre"].values()) == BY_CENTRE + BY_CENTRE[-2::-1], "a centre is miscounted")
    return magic.cpu_seconds + semi_magic.cpu_seconds


def _require_published(shape: str, count: int) -> None:
    require(count == SURVO[shape], f"S({shape}) came out as {count:,}, not {SURVO[shape]:,}")


def _small_survo() -> float:
    seconds, count = timed(lambda: gw.census("survo", SMALL, threads=1).count())
    _require_published(SMALL, count)
    return seconds


def _published(shape: str) -> table.Row:
    figures, seconds, _ = _census("survo", shape, "--threads", "2")
    _require_published(shape, figures["count"])
    work = f"S({shape}) = {figures['count']:,}, on two threads"
    return (
        table.within_time(work, seconds, LARGE_SECONDS) if shape == LARGE else table.Row(work, table.duration(seconds))
    )


def _row_sums(settings: Settings) -> table.Row:
    if not (path := settings.corpus_file("survo/census_5x5_rows.json")):
        return table.skipped("5x5 row sums", "the corpus")
    cases = json.loads(path.read_text())
    seconds, counts = timed(lambda: [gw.census("survo", 5, row_sums=case["row_sums"]).count() for case in cases])
    require(counts == [case["unique_column_vectors"] for case in cases], "a vector of 5x5 row sums is miscounted")
    return table.Row(f"{len(cases)} vectors of 5x5 row sums", table.duration(seconds))


def _two_workers() -> table.Row:
    work = f"S({LARGE}) on two Dask workers"
    if not importlib.util.find_spec("distributed"):
        return table.skipped(work, "Dask")
    one, two = _on_workers(1), _on_workers(2)
    return table.faster_than(work, table.duration(two), f"one worker {table.duration(one)}", one / two, TWO_WORKERS)


def _on_workers(workers: int) -> float:
    with local_cluster(workers) as cluster, tempfile.TemporaryDirectory() as folder:
        gw.census("survo", SMALL, scheduler=cluster.address).count()  # the workers load their kernels
        census = gw.census("survo", LARGE, scheduler=cluster.address, checkpoint=Path(folder, "done.txt"))
        seconds, count = timed(census.count, time.perf_counter)
    _require_published(LARGE, count)
    return seconds
