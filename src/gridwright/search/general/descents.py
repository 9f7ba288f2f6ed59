"""Random descents, after Knuth. The product of the choices on the way to a solution is, on average, the count."""

import math

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import as_sets, popcount
from gridwright.kernels.chance import random_member
from gridwright.kernels.jit import Struct, kernel
from gridwright.kernels.light import inline
from gridwright.kernels.members import members
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import only
from gridwright.search.general.model import NONE
from gridwright.search.general.propagation import guess, propagate, restart, return_to
from gridwright.search.general.search import choose_cell


@kernel
def descend(boxed: Boxed, work: int, logarithms: NDArray[np.float64]) -> int:
    """Write the logarithm of each descent's product, which is 0 at a dead end. Returns how many there were."""
    state, count = boxed[0], 0
    state.work_left, state.restarting = work, False
    while count < len(logarithms) and state.work_left > 0:
        restart(state)
        logarithms[count], count = _one_descent(state), count + 1
    return count


@inline
def _one_descent(state: Struct) -> float:
    """It chooses only among the candidates that survive pruning, so that fewer descents are lost."""
    logarithm = 0.0
    while not state.exhausted and propagate(state):
        cell = choose_cell(state)
        if cell == NONE:
            return logarithm
        viable = as_sets(state.candidates)[cell]
        for candidate in members(viable):
            guess(state, cell, candidate)
            viable = viable if propagate(state) else viable ^ only(state, candidate)
            return_to(state, state.depth - 1)
        if not viable:
            break
        logarithm += math.log(popcount(viable))
        guess(state, cell, random_member(state, viable))
    state.exhausted |= not state.depth
    return -math.inf
