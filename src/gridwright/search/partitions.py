"""Partitions, as Survo's COMB lists them. Unlike series, they may repeat a number, and are not limited to 64."""

from collections.abc import Collection

import numpy as np

from gridwright.core.errors import TooLarge
from gridwright.core.values import Grid, flag, sized, whole_number

LARGEST_PART = 1_000_000
MAX_PARTS = 1000
MAX_PARTITIONS = 2_000_000
MAX_ENTRIES = 50_000_000  # the parts of all partitions


def partitions(
    total: int,
    parts: int,
    minimum: int = 1,
    maximum: int | None = None,
    distinct: bool = True,
    excluded: Collection[int] = (),
) -> Grid:
    """Every way to write the total as a sum of that many parts: one ascending row each, in dictionary order.

    The options are COMB's MIN, MAX, DISTINCT and OFF.
    """
    total, parts = whole_number(total, "the total"), whole_number(parts, "the number of parts", 0, MAX_PARTS)
    pool = _pool(minimum, min(total, whole_number(total if maximum is None else maximum, "the maximum")), excluded)
    stride = int(flag(distinct, "distinct"))  # how far on in the pool the next part starts
    if parts and len(pool) <= stride * (parts - 1):
        return np.empty((0, parts), np.int64)
    chosen, starts, remainders = np.empty((1, 0), np.int64), np.zeros(1, np.int64), np.array([total])
    for left in range(parts, 0, -1):
        parents, places = _next_parts(pool, left, stride, starts, remainders)
        if len(parents) * parts > MAX_ENTRIES:
            raise TooLarge(f"the list of partitions passes the limit of {MAX_ENTRIES:,} entries")
        chosen = np.column_stack([chosen[parents], pool[places]])
        starts, remainders = places + stride, remainders[parents] - pool[places]
    return chosen[np.flatnonzero(remainders == 0)]


def _pool(minimum: int, maximum: int, excluded: Collection[int]) -> Grid:
    if maximum > LARGEST_PART:
        raise TooLarge(f"a part could be as large as {maximum:,}; the limit is {LARGEST_PART:,}")
    left_out = [whole_number(number, "an excluded number") for number in sized(excluded, "excluded", LARGEST_PART)]
    return np.setdiff1d(np.arange(whole_number(minimum, "the minimum"), maximum + 1), np.array(left_out, np.int64))


def _next_parts(pool: Grid, left: int, stride: int, starts: Grid, remainders: Grid) -> tuple[Grid, Grid]:
    """Each way to go on, with `left` parts to choose: which unfinished partition, and which place in the pool.

    A part must leave no more than the largest parts can make, and no less than the smallest after it do.
    """
    if stride:
        running = np.append(0, pool.cumsum())
        least_from, most_after = running[left:] - running[:-left], running[-1] - running[-left]
    else:
        least_from, most_after = left * pool, (left - 1) * pool[-1]
    firsts = np.maximum(starts, np.searchsorted(pool, remainders - most_after))
    counts = np.maximum(np.searchsorted(least_from, remainders, "right") - firsts, 0)
    if counts.sum() > MAX_PARTITIONS:
        raise TooLarge(f"the list of partitions passes the limit of {MAX_PARTITIONS:,}")
    parents = np.arange(len(counts)).repeat(counts)
    return parents, np.arange(len(parents)) + (firsts + counts - counts.cumsum())[parents]
