"""Tables that many puzzles share: diagrams in the form that kernels read, and the series of small numbers."""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridwright.core.diagrams import REFUSED, Diagram, diagram_of
from gridwright.core.parts import Relation
from gridwright.core.rules import MAX_NUMBERS
from gridwright.core.values import Mask
from gridwright.kernels.bits import WORD
from gridwright.search.bitsets import Words, as_words

SET_WORDS = (1, 2, MAX_NUMBERS // WORD)  # the kernels are compiled once for each width that comes up
SMALL_NUMBERS = 16
SUM_SLOTS = sum(range(SMALL_NUMBERS)) + 1


@dataclass(frozen=True, eq=False)
class Table:
    """A diagram whose nodes are numbered straight through its layers."""

    targets: NDArray[np.int32]  # flat: for each node and candidate, the next node or REFUSED
    exits: Words  # for each node, the set of candidates that it does not refuse


def set_words(number_count: int) -> int:
    return next(words for words in SET_WORDS if number_count <= words * WORD)


def as_candidates(flags: Mask) -> Words:
    """Each row as a set, in the width that suits so many numbers."""
    return as_words(flags, WORD * set_words(flags.shape[1]))


def table_of(relation: Relation, numbers: tuple[int, ...]) -> Table:
    return _flattened(diagram_of(relation, numbers))


@functools.lru_cache(maxsize=4096)
def _flattened(diagram: Diagram) -> Table:
    return Table(diagram.targets.ravel(), as_candidates(diagram.targets != REFUSED))


@functools.lru_cache(maxsize=4096)
def one_of(allowed: tuple[int, ...], numbers: tuple[int, ...]) -> Table:
    """One node, which lets just these numbers through."""
    fits = np.array([list(map(set(allowed).__contains__, numbers))])
    return Table(np.where(fits[0], 1, REFUSED).astype(np.int32), as_candidates(fits))
