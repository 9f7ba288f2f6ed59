"""Sets of small numbers as flags, as a kernel's words and as Python integers. Member k is always bit k."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.values import Mask

Words = NDArray[np.uint64]  # a row for each set

WORD = 64


def as_words(sets: Mask, bits: int) -> Words:
    """Each row of flags as a set with room for that many members."""
    padded = np.zeros((len(sets), bits + -bits % WORD), np.bool_)
    padded[:, : sets.shape[1]] = sets
    return np.packbits(padded, bitorder="little").view(np.uint64).reshape(-1, padded.shape[1] // WORD)


def bits_as_words(sets: Iterable[int], bits: int) -> Words:
    """The same from integers."""
    words = -(-bits // WORD)
    return np.frombuffer(b"".join([each.to_bytes(8 * words, "little") for each in sets]), np.uint64).reshape(-1, words)


def as_flags(sets: NDArray[Any], count: int) -> Mask:
    """For each set, which is a word or a row of them, a flag for each of the first so many members."""
    rows = sets if sets.ndim > 1 else sets[:, None]
    return np.unpackbits(rows.view(np.uint8), axis=1, count=count, bitorder="little").view(np.bool_)


def bits_as_flags(bits: int, count: int) -> Mask:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)


def flags_as_bits(flags: Mask) -> int:
    """Of any shape, row after row."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
