"""Seeded random numbers for kernels. The state is the struct's own `seed` field, so threads share nothing."""

import numpy as np

from gridwright.kernels.bits import Bits, lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline

# Knuth's 64-bit linear congruential generator, of which only the high half is used.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_HALF = np.uint64(32)


@inline
def random_below(state: Struct, limit: int) -> np.int64:
    """A number from 0 to limit - 1."""
    state.seed = state.seed * _MULTIPLIER + _INCREMENT
    return np.int64((state.seed >> _HALF) * np.uint64(limit) >> _HALF)


@inline
def random_member(state: Struct, members: Bits) -> int:
    """One of a set that is not empty."""
    for _ in range(random_below(state, popcount(members))):
        members = without_lowest(members)
    return int(lowest(members))


@inline
def scrambled(word: np.uint64) -> np.uint64:
    """A hash of the word, in which every bit depends on all of its bits."""
    word = (word ^ word >> _HALF) * _MULTIPLIER + _INCREMENT
    word = (word ^ word >> _HALF) * _MULTIPLIER
    return word ^ word >> _HALF
