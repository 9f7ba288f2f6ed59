"""The count and the cost of a census, from a random sample of its shards."""

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridwright.bulk.censuses.counting import counted
from gridwright.bulk.censuses.run import Pace
from gridwright.bulk.censuses.watcher import Watcher
from gridwright.bulk.shards.workers import Workers
from gridwright.core.errors import TooLarge
from gridwright.core.words import duration
from gridwright.families.sharding import CensusJob

USUAL_SECONDS = 30  # of one core
LARGEST_SHARE = 0.25
FEWEST_SAMPLES = 100
FEWEST_FRUITFUL = 30  # shards that count anything; with fewer, their spread says too little
MOST_EXTRA_SECONDS = 120  # of one core, spent beyond the sample in looking for those
NORMAL_QUANTILE = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    estimate: int
    interval: tuple[int, int]  # 95%
    seconds: float  # the CPU time of the whole census
    samples: int
    shard_count: int


def usual_samples(job: CensusJob) -> int:
    share = min(LARGEST_SHARE, USUAL_SECONDS / job.seconds) if job.seconds else 0
    return max(FEWEST_SAMPLES, round(share * job.shard_count))


def estimate(job: CensusJob, workers: Workers, samples: int, seed: int, watcher: Watcher) -> Estimate:
    subtotals, seconds, fruitful, extra_seconds = list[int](), list[float](), 0, 0.0
    pace = Pace(job, workers.threads)
    for _, counts, cost in counted(job, _drawn(job.shard_count, seed), workers):
        if extra_seconds > MOST_EXTRA_SECONDS:
            raise TooLarge(
                f"only {fruitful} of {pace.done:,} sampled shards counted anything, and an interval needs "
                f"{FEWEST_FRUITFUL}; ask for more samples, or count all {job.shard_count:,}, which would take one core "
                f"roughly {duration(_whole_cost(job, seconds, workers.threads))}"
            )
        subtotals.append(sum(counts))
        seconds.append(cost)
        pace.done, fruitful = pace.done + 1, fruitful + bool(subtotals[-1])
        if pace.done >= samples and fruitful >= FEWEST_FRUITFUL:
            break
        extra_seconds += cost if pace.done > samples else 0
        wanted = min(max(samples, pace.done + FEWEST_FRUITFUL - fruitful), job.shard_count)
        watcher.progress(pace.done, wanted, pace.seconds_for(wanted - pace.done))
    cost = _whole_cost(job, seconds, workers.threads)
    return Estimate(*extrapolated(subtotals, job.shard_count), cost, len(subtotals), job.shard_count)


def _whole_cost(job: CensusJob, seconds: list[float], threads: int) -> float:
    """Each thread's first shard waits for the kernels to load, and is left out."""
    return statistics.fmean(seconds[threads:] or seconds or [0]) * job.shard_count


def _drawn(count: int, seed: int) -> Iterator[int]:
    """0 to count - 1 in a random order, of which only the start is ever needed."""
    chance, moved = random.Random(seed), dict[int, int]()
    for place in range(count):
        other = chance.randrange(place, count)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)


def extrapolated(sample: Sequence[int], population: int) -> tuple[int, tuple[int, int]]:
    """The population's total, and Student's interval for a sample that was drawn without replacement."""
    size, seen = len(sample), sum(sample)
    if size == population:
        return seen, (seen, seen)
    quantile = NORMAL_QUANTILE + (NORMAL_QUANTILE**3 + NORMAL_QUANTILE) / (4 * (size - 1))  # Fisher's expansion of t
    margin = quantile * statistics.stdev(sample) * math.sqrt(population * (population - size) / size)
    total = seen * population / size
    return round(total), (max(seen, math.floor(total - margin)), math.ceil(total + margin))
