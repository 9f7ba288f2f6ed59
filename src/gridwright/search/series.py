"""Series: the sets of different numbers that could fill a line. As a mask, bit k stands for the number k + 1."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import WORD, highest, lowest, mirrored, without_lowest
from gridwright.kernels.jit import inline

Masks = NDArray[np.int64]

STEPS_PER_PLACE = 16  # a pool with gaps has dead ends, and they must not make the listing endless


def count_series(pool: Sequence[int], sizes: Sequence[int], totals: Sequence[int]) -> NDArray[np.float64]:
    """How many series each (size, total) has in the pool. Floats, since the counts outgrow 64 bits."""
    ways = np.zeros((max(sizes) + 1, sum(pool) + 2))
    ways[0, 0] = 1
    for number in pool:
        ways[1:, number:] += ways[:-1, :-number].copy()
    impossible = ways.shape[1] - 1
    return ways[list(sizes), [total if 0 <= total < impossible else impossible for total in totals]]


@functools.cache
def sets_by_sum(numbers: range, slots: int) -> tuple[Masks, Masks]:
    """Where each key `size * slots + sum` starts, and every set of these numbers, with bit k for k, in that order."""
    keys = np.zeros(1, np.int16)
    for number in numbers:
        keys = np.concatenate([keys, keys + slots + number])
    order = np.argsort(keys, kind="stable")
    return np.searchsorted(keys[order], np.arange(slots * (len(numbers) + 1) + 1)), order << numbers.start


@inline
def _below(bit: int) -> int:
    """The bits lower than this one, which may lie outside the word."""
    return -1 if bit >= WORD else (1 << max(bit, 0)) - 1


@inline
def _largest_members(pool: int, size: int, total: int) -> int:
    """What could be the highest of `size` different bits of the pool that add up to `total`."""
    least_for_others, others = 0, pool
    for _ in range(size - 1):
        least_for_others, others = least_for_others + lowest(others), without_lowest(others)
    floor = (total + size * (size - 1) // 2 + size - 1) // size
    return others & _below(total - least_for_others + 1) & ~_below(floor)


@inline
def _append_pairs(chosen: int, pool: int, total: int, masks: Masks, end: int) -> int:
    """Complete `chosen` with each pair of bits that add up to `total`. There are WORD / 2 at most."""
    shift = total - (WORD - 1)
    partners = np.int64(np.uint64(mirrored(pool)) >> np.uint64(-shift)) if shift < 0 else mirrored(pool) << shift
    lower = pool & partners & _below((total + 1) // 2)
    while lower:
        masks[np.uint64(end)] = chosen | lower & -lower | 1 << total - lowest(lower)
        end, lower = end + 1, without_lowest(lower)
    return end


@inline
def _append_long(pool: int, size: int, total: int, masks: Masks, end: int, room: int, untried: Masks) -> int:
    """Choose all bits but the last two from the highest down. `untried[k]` is what is left to try with k to go."""
    chosen, left = 0, size
    untried[left] = _largest_members(pool, left, total)
    for _ in range(STEPS_PER_PLACE * room):
        if end > room or (left == size and not untried[left]):
            return end
        if not untried[left]:
            total, chosen, left = total + lowest(chosen), without_lowest(chosen), left + 1
            continue
        bit = highest(untried[left])
        untried[left] ^= 1 << bit
        smaller = pool & (1 << bit) - 1
        if left == 3:
            end = _append_pairs(chosen | 1 << bit, smaller, total - bit, masks, end)
        else:
            total, chosen, left = total - bit, chosen | 1 << bit, left - 1
            untried[left] = _largest_members(smaller, left, total)
    return room + 1


@inline
def append_series(pool: int, size: int, total: int, masks: Masks, end: int, room: int, untried: Masks) -> int:
    """Write every series of `size` numbers from the pool with this total, from `masks[end]` on.

    Returns the new end. If that is beyond `room` the list is unfinished, and up to WORD places beyond were written.
    `untried` is scratch space for WORD + 1 masks.
    """
    total -= size  # from here on a sum of bit positions
    if end > room or not 0 <= total <= size * (WORD - 1):
        return end
    if size < 2:
        masks[end] = size << total
        return end if masks[end] & ~pool else end + 1
    if size == 2:
        return _append_pairs(0, pool, total, masks, end)
    return _append_long(pool, size, total, masks, end, room, untried)
