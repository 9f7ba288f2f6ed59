"""Pruning in every lane at once, without branches.

A segment acts as one large cell, in which numbers are possible or required. Singles among the segments of a split
are then both the singles of its group and its locked candidates.
"""

import numpy as np

from gridwright.kernels.bits import popcount
from gridwright.kernels.jit import Int, Struct, inline
from gridwright.kernels.vectors import Vector, as_vectors, lanes_equal, popcounts, select, splat
from gridwright.search.segments.model import BLAME, span

ROUNDS = 2  # over a band's splits, so that each hears from the others
SHARED_BLAME = BLAME // 8  # for each cell of a split that fails


@inline
def newly_failed(state: Struct, lanes: int) -> int:
    """Note that these lanes have failed. Returns for how many that is news."""
    news = lanes & state.busy & ~state.failed
    state.failed |= news
    return int(popcount(news))


@inline
def _singles(candidates: Vector) -> int:
    return int(lanes_equal(candidates & candidates - 1, 0))


@inline
def _gather(state: Struct, segment: Int, slot: Int) -> None:
    """From the cells to their segment. If it has no more numbers than cells, it requires them all."""
    cells = span(state.first_segment_cell, segment)
    once = twice = solved = clashing = splat(0)
    for index in cells:
        here = as_vectors(state.candidates)[state.segment_cells[index]]
        single = select(_singles(here), here, splat(0))
        clashing, solved = clashing | solved & single, solved | single
        twice, once = twice | once & here, once | here
    as_vectors(state.possible)[slot] = once & ~clashing
    as_vectors(state.required)[slot] = select(lanes_equal(popcounts(once), len(cells)), once, solved)
    as_vectors(state.solved)[slot], as_vectors(state.repeated)[slot] = solved, twice


@inline
def _prune_split(state: Struct, split: Int, first_segment: Int) -> None:
    """A number that one segment requires leaves the others, and a number that only one can hold is required there."""
    possible, required = as_vectors(state.possible), as_vectors(state.required)
    once = twice = taken = clashing = splat(0)
    for index in span(state.first_part, split):
        slot = np.uint32(state.parts[index] - first_segment)
        twice, once = twice | once & possible[slot], once | possible[slot]
        clashing, taken = clashing | taken & required[slot], taken | required[slot]
    for index in span(state.first_part, split):
        slot = np.uint32(state.parts[index] - first_segment)
        here, own = possible[slot], required[slot]
        possible[slot], required[slot] = here & (own | ~taken), own | here & ~twice
    failures = newly_failed(state, ~lanes_equal(once & ~clashing, state.needs[split]))
    if failures:
        for index in span(state.first_split_cell, split):
            state.weights[state.split_cells[index]] += SHARED_BLAME * failures


@inline
def _scatter(state: Struct, segment: Int, slot: Int) -> Vector:
    """From a segment back to its cells. Returns the candidates that were removed."""
    candidates, cells, removed = as_vectors(state.candidates), span(state.first_segment_cell, segment), splat(0)
    possible, required = as_vectors(state.possible)[slot], as_vectors(state.required)[slot]
    possible = select(lanes_equal(popcounts(required), len(cells)), possible & required, possible)
    unsolved = possible & ~as_vectors(state.solved)[slot]
    hidden = possible & required & ~as_vectors(state.repeated)[slot]
    for index in cells:
        cell = state.segment_cells[index]
        before = candidates[cell]
        kept, forced = before & select(_singles(before), possible, unsolved), before & hidden
        lowest_forced = forced & ~(forced - 1)  # a second one is then found missing
        after = candidates[cell] = select(lanes_equal(forced, 0), kept, lowest_forced)
        removed |= before ^ after
    return removed


@inline
def sweep(state: Struct) -> int:
    """Prune each band once, and set `failed`. Returns the busy lanes that did not change."""
    removed, state.failed = splat(0), 0
    for band in range(np.uint32(state.band_count)):
        first = state.first_segment[band]
        for segment in span(state.first_segment, band):
            _gather(state, segment, np.uint32(segment - first))
        for _ in range(ROUNDS):
            for split in span(state.first_split, band):
                _prune_split(state, split, first)
        for segment in span(state.first_segment, band):
            removed |= _scatter(state, segment, np.uint32(segment - first))
    return int(lanes_equal(removed, 0) & state.busy)
