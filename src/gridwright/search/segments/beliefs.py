"""Diving: a first run of guesses, each the likeliest candidate by belief propagation.

Cells, hubs and crossing groups tell each other the odds of each number, with all the numbers in one vector. A crossing
group speaks of whole segments: if it spoke of cells, it would repeat much of what the hub says, and mislead.
"""

import numpy as np

from gridwright.kernels.bits import lowest, popcount, without_lowest
from gridwright.kernels.jit import Int, Struct, inline, kernel
from gridwright.kernels.reals import REALS, Reals, as_reals, clipped, only_in, splat_reals, total
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.search.segments.model import MAX_CELLS, MAX_MEMBERSHIPS, span
from gridwright.search.segments.search import branch
from gridwright.search.segments.sweep import sweep

FIRST_ROUNDS, ROUNDS_PER_GUESS = 20, 2
CONFIDENCE = 0.88  # at 1, which would be exact without loops, beliefs soon settle on a wrong grid
DAMPING = 0.3
BIAS = 0.4  # how far chance moves each candidate's odds, so that dives differ
LEAST, MOST = 1e-6, 1e6
FIRST_LANE = np.uint32(0)

LAYOUT = np.dtype(
    [
        ("bias", np.float32, (MAX_CELLS, REALS)),
        ("cell_rivals", np.float32, (MAX_CELLS, REALS)),  # the odds of a cell's other numbers
        ("odds", np.float32, (MAX_CELLS, REALS)),  # by all but the cell's hub
        ("chances", np.float32, (MAX_CELLS, REALS)),  # by everything
        ("support", np.float32, (MAX_MEMBERSHIPS, REALS)),  # for each segment, by its crossing group
        ("segment_odds", np.float32, (MAX_MEMBERSHIPS, REALS)),  # and by its hub
    ]
)


class Diver:
    """Makes the first lane's first guesses, differently each time."""

    def __init__(self, state: Boxed, segment_count: int) -> None:
        self._state, self._beliefs, self._random = state, allocate(LAYOUT), np.random.default_rng(0)
        self._even = np.ones((state["cell_count"][0], REALS)), np.ones((segment_count, REALS))

    def dive(self, easy: int) -> None:
        """Guess until only that many candidates are left to spare, or a guess fails."""
        cells, segments = self._even
        bias = self._random.uniform(1 - BIAS, 1 + BIAS, cells.shape)
        fill(self._beliefs, bias=bias, cell_rivals=cells, segment_odds=segments)
        _dive(self._state, self._beliefs, easy)


@inline
def _rivals(everything: Reals, own: Reals) -> Reals:
    return clipped(everything - own * CONFIDENCE, LEAST * LEAST, MOST * MOST)


@inline
def _damped(old: Reals, new: Reals) -> Reals:
    return clipped(old * DAMPING + new * (1 - DAMPING), LEAST, MOST)


@inline
def _sum(vectors: Struct, listed: Struct, indices: range) -> Reals:
    result = splat_reals(0.0)
    for index in indices:
        result += as_reals(vectors)[listed[index]]
    return result


@inline
def _listen(state: Struct, beliefs: Struct, hub: Int) -> None:
    """Work out the odds in the hub's cells from what the cells and the crossing groups say."""
    odds, bias, cell_rivals = as_reals(beliefs.odds), as_reals(beliefs.bias), as_reals(beliefs.cell_rivals)
    for index in span(state.first_hub_cell, hub):
        cell = state.hub_cells[index]
        odds[cell] = only_in(state.candidates[cell, FIRST_LANE], bias[cell] / cell_rivals[cell])
    for arm in span(state.first_arm, hub):
        segment = state.arms[arm]
        in_group = _sum(beliefs.segment_odds, state.parts, span(state.first_part, state.crossing[segment]))
        support = splat_reals(1.0) / _rivals(in_group, as_reals(beliefs.segment_odds)[segment])
        as_reals(beliefs.support)[segment] = support
        for index in span(state.first_segment_cell, segment):
            odds[state.segment_cells[index]] *= support


@inline
def _answer(state: Struct, beliefs: Struct, hub: Int) -> None:
    """Tell each crossing group and each cell the odds, leaving out what it said itself."""
    odds, cell_rivals = as_reals(beliefs.odds), as_reals(beliefs.cell_rivals)
    segment_odds = as_reals(beliefs.segment_odds)
    in_hub = _sum(beliefs.odds, state.hub_cells, span(state.first_hub_cell, hub))
    for arm in span(state.first_arm, hub):
        segment = state.arms[arm]
        inside = _sum(beliefs.odds, state.segment_cells, span(state.first_segment_cell, segment))
        told = inside / (as_reals(beliefs.support)[segment] * _rivals(in_hub, inside))
        segment_odds[segment] = _damped(segment_odds[segment], told)
    for index in span(state.first_hub_cell, hub):
        cell = state.hub_cells[index]
        told = odds[cell] * cell_rivals[cell] / _rivals(in_hub, odds[cell])
        in_cell = splat_reals(total(told))
        as_reals(beliefs.chances)[cell] = told / in_cell
        cell_rivals[cell] = _damped(cell_rivals[cell], _rivals(in_cell, told))


@inline
def _spare_candidates(state: Struct) -> int:
    spare = 0
    for cell in range(state.cell_count):
        spare += popcount(state.candidates[cell, FIRST_LANE]) - 1
    return spare


@inline
def _guess_likeliest(state: Struct, beliefs: Struct) -> None:
    """Some cell must be open. One of its candidates is guessed even if the chances have overflowed."""
    best_cell, best_candidate, best_chance = -1, 0, 0.0
    for cell in range(state.cell_count):
        options = state.candidates[cell, FIRST_LANE]
        if not without_lowest(options):
            continue
        while options:
            candidate, options = lowest(options), without_lowest(options)
            if best_cell < 0 or beliefs.chances[cell, candidate] > best_chance:
                best_cell, best_candidate, best_chance = cell, candidate, beliefs.chances[cell, candidate]
    branch(state, FIRST_LANE, np.uint32(best_cell), best_candidate)


@kernel
def _dive(boxed: Boxed, boxed_beliefs: Boxed, easy: int) -> None:
    """The branches not taken stay under the stack's floor."""
    state, beliefs, rounds = boxed[0], boxed_beliefs[0], FIRST_ROUNDS
    while True:
        settled = sweep(state)
        if state.failed or _spare_candidates(state) <= easy:
            break
        if settled:
            for _ in range(rounds):
                for hub in range(np.uint32(state.hub_count)):
                    _listen(state, beliefs, hub)
                    _answer(state, beliefs, hub)
            _guess_likeliest(state, beliefs)
            rounds = ROUNDS_PER_GUESS
    state.floor = state.height
