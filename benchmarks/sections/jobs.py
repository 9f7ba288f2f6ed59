import importlib.util
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import command, table
from benchmarks.checks import require
from benchmarks.cluster import local_cluster
from benchmarks.sections.census import TWO_WORKERS
from benchmarks.settings import Settings
from benchmarks.timing import timed

TO_RATE, TO_GENERATE, TO_WARM_UP = 10_000, 800, 200


def run(settings: Settings) -> Iterator[table.Row]:
    """rate and generate on two Dask workers against one"""
    if not importlib.util.find_spec("distributed"):
        yield table.skipped("Long jobs", "Dask")
        return
    with tempfile.TemporaryDirectory() as folder:
        seed, few, many = f"--seed={settings.seed}", Path(folder, "few.csv"), Path(folder, "many.csv")
        for path, count in ((few, TO_WARM_UP * 10), (many, TO_RATE)):
            command.cpu_here("generate", "sudoku", "--no-rating", seed, f"-n{count}", "-o", path)
        variant = ["generate", "sudoku", "--with=thermo,arrow", seed]
        jobs = {
            f"Rating {TO_RATE:,} minimal Sudoku": (["rate", str(few)], ["rate", str(many)]),
            f"Generating {TO_GENERATE} thermo and arrow Sudoku": (
                [*variant, f"-n{TO_WARM_UP}"],
                [*variant, f"-n{TO_GENERATE}"],
            ),
        }
        by_workers = [_on_workers(workers, list(jobs.values()), Path(folder, "out.jsonl")) for workers in (1, 2)]
    for work, (one, written), (two, written_by_two) in zip(jobs, *by_workers, strict=True):
        require(written == written_by_two, "two workers wrote other bytes than one")
        peer = f"one worker {table.duration(one)}"
        yield table.faster_than(f"{work} on two Dask workers", table.duration(two), peer, one / two, TWO_WORKERS)


def _on_workers(workers: int, jobs: list[tuple[list[str], list[str]]], output: Path) -> list[tuple[float, bytes]]:
    """Each job's wall time and output, after a small one has had the workers load their kernels."""
    outcomes = []
    with local_cluster(workers) as cluster:
        for small, whole in jobs:
            options = ["--scheduler", cluster.address, "-o", str(output)]
            command.cpu_here(*small, *options)
            seconds, _ = timed(partial(command.cpu_here, *whole, *options), time.perf_counter)
            outcomes.append((seconds, output.read_bytes()))
    return outcomes
