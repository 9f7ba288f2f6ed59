"""Counting every shard of a job once, with a checkpoint and an eye on the time."""

import itertools
import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from gridwright.bulk.censuses.checkpoint import Checkpoint, default_path
from gridwright.bulk.censuses.counting import counted
from gridwright.bulk.censuses.watcher import Watcher
from gridwright.bulk.shards.workers import Workers
from gridwright.families.sharding import CensusJob, Counts
from gridwright.kernels.clock import now

LONG_RUN_SECONDS = 60
SETTLING_SECONDS = 3  # until then, starting up would distort the pace
GOLDEN_SECTION = (math.sqrt(5) - 1) / 2


def scrambled(count: int) -> Iterator[int]:
    """0 to count - 1, in an order of which every stretch is spread evenly, so that it costs what the rest will."""
    stride = next(step for step in itertools.count(round(count * GOLDEN_SECTION)) if math.gcd(step, count) == 1)
    return (index * stride % count for index in range(count))


class Pace:
    """The time that some shards will take: by the job's own guess at first, and then as measured."""

    def __init__(self, job: CensusJob, threads: int) -> None:
        self._guess = job.seconds / max(job.shard_count, 1) / threads
        self._started, self.done = now(), 0

    @property
    def elapsed(self) -> float:
        return now() - self._started

    def seconds_for(self, shards: int) -> float:
        return shards * (self.elapsed / self.done if self.done and self.elapsed > SETTLING_SECONDS else self._guess)


class Run:
    """With no checkpoint named, a long run keeps one of its own, and removes it at the end."""

    def __init__(self, job: CensusJob, workers: Workers, path: Path | None, watcher: Watcher) -> None:
        self._job, self._workers, self._named_path, self._watcher = job, workers, path, watcher
        self._results: dict[int, Counts] = {}
        self._checkpoint: Checkpoint | None = None
        self._may_keep_own = path is None
        self._is_out_of_room = False
        self._open_files = ExitStack()

    def results(self) -> dict[int, Counts]:
        with self._open_files:
            if self._named_path:
                self._keep_in(self._named_path)
            elif self._job.seconds / self._workers.threads > LONG_RUN_SECONDS or self._was_begun():
                self._keep_own()
            self._count_the_rest()
        if self._checkpoint and not self._named_path:
            with suppress(OSError):  # on Windows, another run may have it open
                self._checkpoint.path.unlink()
        return self._results

    def _count_the_rest(self) -> None:
        job, results, pace = self._job, self._results, Pace(self._job, self._workers.threads)
        wanted = (shard for shard in scrambled(job.shard_count) if shard not in results)
        for shard, counts, _ in counted(job, wanted, self._workers):
            if shard not in results:
                self._note(shard, counts)
            results[shard] = counts
            pace.done += 1
            seconds_left = pace.seconds_for(job.shard_count - len(results))
            self._watcher.progress(len(results), job.shard_count, seconds_left)
            if self._may_keep_own and seconds_left and pace.elapsed + seconds_left > LONG_RUN_SECONDS:
                self._keep_own()

    def _note(self, shard: int, counts: Counts) -> None:
        try:
            if self._checkpoint and not self._is_out_of_room:
                self._checkpoint.add(shard, counts)
        except OSError as error:
            if self._named_path:
                raise
            self._is_out_of_room = True
            self._watcher.notice(f"the checkpoint cannot be written ({error}); the run goes on without it")

    def _was_begun(self) -> bool:
        with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home
            return default_path(self._job).exists()
        return False

    def _keep_own(self) -> None:
        self._may_keep_own = False
        try:
            path = default_path(self._job)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._keep_in(path)
        except (OSError, RuntimeError) as error:
            self._watcher.notice(f"this is a long run, but it has no checkpoint ({error}); name a file for one")
        else:
            self._watcher.notice(f"keeping a checkpoint in {path}; if this run is stopped, the same one resumes it")

    def _keep_in(self, path: Path) -> None:
        checkpoint = self._open_files.enter_context(closing(Checkpoint(path, self._job, self._watcher.notice)))
        for shard in sorted(self._results.keys() - checkpoint.results.keys()):
            checkpoint.add(shard, self._results[shard])
        if checkpoint.results:
            self._watcher.notice(f"{path} has {len(checkpoint.results):,} of the {self._job.shard_count:,} shards")
        self._results |= checkpoint.results
        self._checkpoint = checkpoint
