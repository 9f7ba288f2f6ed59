"""The sliced solver's loop. In a round idle lanes take waiting branches, all are pruned, and those at rest guess.

A waiting branch is a row of the stack: its depth, its latest guess, and then the set of its possible literals.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import Struct, kernel
from gridwright.kernels.light import inline
from gridwright.kernels.members import members
from gridwright.kernels.slices import LANES, WORDS, as_lanes
from gridwright.kernels.structs import Boxed
from gridwright.search.sliced.choosing import choose, rank_choices
from gridwright.search.sliced.sweep import prune_diagrams, prune_rivals, prune_sets
from gridwright.search.sliced.turning import turn

Stack = NDArray[np.uint64]

DEPTH, GUESS, HEADER = range(3)
DEEPEST = 62  # that counts towards the progress
ROUNDS_PER_RANKING = 4
SET_SWEEPS = 2  # for each of the diagrams, which cost more
ONE = np.uint64(1)


@kernel
def run(boxed_model: Boxed, boxed: Boxed, stack: Stack, rounds: int, most: int, solutions: NDArray[np.int64]) -> int:
    """Search until it is over, the rounds or the stack are used up, or `most` solutions are found.

    Returns how many were, which may be up to LANES more. They are written as far as there is room.
    """
    model, worker, found = boxed_model[0], boxed[0], 0
    for _ in range(rounds):
        if found >= most or worker.height + LANES > len(stack) or not _fill_lanes(model, worker, stack):
            break
        _prune(model, worker)
        if worker.rounds % ROUNDS_PER_RANKING == 0:
            rank_choices(model, worker)
        worker.rounds += 1
        choose(model, worker)
        turn(worker.possible, worker.branches, model.literal_count)
        for word in range(WORDS):
            alive = worker.alive[0, word]
            solved = alive & ~worker.unfinished[0, word]
            for bit in members(worker.busy[0, word] & ~alive | solved):
                worker.progress += 1 / (1 << min(worker.depth[word * WORD + bit], DEEPEST))
                worker.weights[worker.guess[word * WORD + bit]] += 1
                worker.deaths += 1
            for bit in members(solved):
                if found < len(solutions):
                    _write_solution(model, worker, word, bit, solutions[found])
                found += 1
            for bit in members(worker.guessing[0, word]):
                _push_other_branch(worker, stack, word, bit)
            worker.busy[0, word] = alive ^ solved
    worker.tally += found
    return found


@inline
def _fill_lanes(model: Struct, worker: Struct, stack: Stack) -> bool:
    """From `branches`, the stack and the guesses. False if no lane has work."""
    is_busy = False
    for word in range(WORDS):
        for bit in members(~worker.busy[0, word]):
            if not worker.height:
                break
            worker.height -= 1
            branch, lane = stack[worker.height], word * WORD + bit
            worker.depth[lane], worker.guess[lane] = branch[DEPTH], branch[GUESS]
            for square in range(np.uint64(len(branch) - HEADER)):
                worker.branches[np.uint64(square * WORD + bit), word] = branch[np.uint64(HEADER + square)]
            worker.busy[0, word] |= ONE << np.uint64(bit)
        is_busy |= worker.busy[0, word] != 0
    turn(worker.branches, worker.possible, model.literal_count)
    for literal in range(np.uint32(model.literal_count)):
        as_lanes(worker.certain)[literal] = as_lanes(worker.busy)[0] & 0
    for word in range(WORDS):
        for bit in members(worker.guessing[0, word]):
            worker.certain[worker.guess[word * WORD + bit], word] |= ONE << np.uint64(bit)
    return is_busy


@inline
def _prune(model: Struct, worker: Struct) -> None:
    """A lane is solved if it lives through a round that it began with no open cell.

    It guesses once a round makes no literal certain, since waiting for every candidate to go is slower.
    """
    alive, changed = as_lanes(worker.alive), as_lanes(worker.changed)
    alive[0] = as_lanes(worker.busy)[0]
    none = alive[0] & 0
    as_lanes(worker.unfinished)[0] = prune_sets(model, worker, 0, model.cell_count)
    changed[0] = none
    for _ in range(SET_SWEEPS):
        prune_sets(model, worker, model.cell_count, model.set_count)
        prune_rivals(model, worker)
        prune_sets(model, worker, 0, model.cell_count)
    if model.diagram_count:
        prune_diagrams(model, worker)
        prune_sets(model, worker, 0, model.cell_count)
    if worker.is_picky:
        has_wanted = none
        for literal in range(model.literal_count):
            if worker.wanted[literal]:
                has_wanted |= as_lanes(worker.possible)[literal]
        alive[0] &= has_wanted
    as_lanes(worker.guessing)[0] = alive[0] & ~changed[0]


@inline
def _write_solution(model: Struct, worker: Struct, word: int, bit: int, grid: NDArray[np.int64]) -> None:
    for place in range(model.grid_size):
        grid[place] = model.grid[place]
    for square in range(0, model.literal_count, WORD):
        for offset in members(worker.branches[square + bit, word]):
            if square + offset < model.literal_count:
                grid[model.place[square + offset]], worker.wanted[square + offset] = model.numbers[square + offset], 0


@inline
def _push_other_branch(worker: Struct, stack: Stack, word: int, bit: int) -> None:
    branch, lane = stack[worker.height], word * WORD + bit
    worker.height += 1
    worker.depth[lane] += 1
    branch[DEPTH], branch[GUESS] = worker.depth[lane], worker.guess[lane]
    for square in range(np.uint64(len(branch) - HEADER)):
        branch[np.uint64(HEADER + square)] = worker.branches[np.uint64(square * WORD + bit), word]
    branch[HEADER + worker.guess[lane] // WORD] ^= ONE << np.uint64(worker.guess[lane] % WORD)
