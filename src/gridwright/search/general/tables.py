"""Tables that many puzzles share: diagrams in the form that kernels read, and the series of small numbers."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwright.core.diagrams import REFUSED, Diagram, diagram_of
from gridwright.core.parts import Relation
from gridwright.core.rules import MAX_NUMBERS
from gridwright.kernels.bits import WORD

SET_WORDS = (1, 2, MAX_NUMBERS // WORD)  # the kernels are compiled once for each width that comes up
SMALL_NUMBERS = 16
SUM_SLOTS = sum(range(SMALL_NUMBERS)) + 1


@dataclass(frozen=True, eq=False)
class Table:
    """A diagram whose nodes are numbered straight through its layers."""

    targets: NDArray[np.int32]  # flat: for each node and candidate, the next node or REFUSED
    exits: NDArray[np.uint64]  # for each node, the set of candidates that it does not refuse


def set_words(number_count: int) -> int:
    return next(words for words in SET_WORDS if number_count <= words * WORD)


def as_words(members: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Entry [i, k] as bit k of set i."""
    padded = np.zeros((len(members), WORD * set_words(members.shape[1])), np.bool_)
    padded[:, : members.shape[1]] = members
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


def as_matrix(sets: NDArray[np.uint64], number_count: int) -> NDArray[np.bool_]:
    """The reverse of `as_words`."""
    return np.unpackbits(sets.view(np.uint8), axis=1, count=number_count, bitorder="little").view(np.bool_)


def table_of(relation: Relation, numbers: tuple[int, ...]) -> Table:
    return _flattened(diagram_of(relation, numbers))


@functools.lru_cache(maxsize=4096)
def _flattened(diagram: Diagram) -> Table:
    sizes = list(map(len, diagram.layers))
    nodes, next_layer = np.concatenate(diagram.layers), np.cumsum(sizes, dtype=np.int32).repeat(sizes)[:, None]
    return Table(np.where(nodes == REFUSED, REFUSED, nodes + next_layer).ravel(), as_words(nodes != REFUSED))


@functools.lru_cache(maxsize=4096)
def one_of(allowed: tuple[int, ...], numbers: tuple[int, ...]) -> Table:
    """One node, which lets just these numbers through."""
    fits = np.array([list(map(set(allowed).__contains__, numbers))])
    return Table(np.where(fits[0], 1, REFUSED).astype(np.int32), as_words(fits))


@functools.cache
def small_series() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every set of small candidates, in order of `size * SUM_SLOTS + sum`, and first where each such key starts."""
    keys = np.zeros(1, np.int16)
    for candidate in range(SMALL_NUMBERS):
        keys = np.concatenate([keys, keys + SUM_SLOTS + candidate])
    order = np.argsort(keys, kind="stable")
    return np.searchsorted(keys[order], np.arange(SUM_SLOTS * (SMALL_NUMBERS + 1) + 1)), order
