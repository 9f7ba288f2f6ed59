"""From the general solver's cells and candidates to literals."""

import numpy as np

from gridwright.kernels.bits import popcount, without_lowest
from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline


@inline
def root_candidates(general: Struct, place: Int) -> np.int64:
    return np.int64(general.root[place, 0])


@inline
def open_candidates(general: Struct, place: Int) -> np.int64:
    """None for a solved cell."""
    candidates = root_candidates(general, place)
    return candidates if without_lowest(candidates) else np.int64(0)


@inline
def literal_of(model: Struct, general: Struct, place: Int, candidate: Int) -> int:
    return int(model.first_literal[place] + popcount(root_candidates(general, place) & (1 << candidate) - 1))
