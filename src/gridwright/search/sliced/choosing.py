"""Where each lane guesses: in the cell that has had the most failures for its number of candidates."""

import numpy as np

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.members import members
from gridwright.kernels.slices import WORDS, as_lanes
from gridwright.search.sliced.model import CLASSES, MAX_SETS, between

CANDIDATES = (2.0, 3.0, 4.0, 5.5, 8.0)  # in a cell of each class
HALF_LIFE = 16_384  # failures
LEAST_WEIGHT = 0.01


@inline
def _taken_failures(worker: Struct, row: int) -> float:
    count = 0
    for word in range(WORDS):
        count, worker.failures[row, word] = count + np.int64(worker.failures[row, word]), 0
    return count * worker.tune[4]


@inline
def rank_cells(model: Struct, worker: Struct) -> None:
    """Share each failure among the cells concerned, and sort the pairs of a cell and a class by their scores."""
    for index in range(model.set_count):
        share = _taken_failures(worker, index) / len(between(model.first_entry, index))
        for entry in between(model.first_entry, index):
            worker.weights[model.cell[model.entries[entry]]] += share
    for diagram in range(model.diagram_count):
        share = _taken_failures(worker, MAX_SETS + diagram) / len(between(model.first_bundle, diagram))
        for bundle in between(model.first_bundle, diagram):
            worker.weights[model.cell[model.label[bundle]]] += share
    if worker.deaths > worker.tune[5]:
        worker.deaths = 0
        for cell in range(model.cell_count):
            worker.weights[cell] = worker.weights[cell] / 2 + LEAST_WEIGHT
    for kind, candidates in enumerate(CANDIDATES):
        factor = candidates ** -worker.tune[6]
        for cell in range(model.cell_count):
            worker.scores[CLASSES * cell + kind] = worker.weights[cell] * factor
    ranking = worker.ranking
    for place in range(1, CLASSES * model.cell_count):  # by insertion, since the order changes little
        pair = ranking[place]
        while place and worker.scores[ranking[place - 1]] < worker.scores[pair]:
            ranking[place], place = ranking[place - 1], place - 1
        ranking[place] = pair


@inline
def choose(model: Struct, worker: Struct) -> None:
    """Set `guess` for each lane that is `guessing`. A lane with no open cell stops guessing."""
    possible, classes = as_lanes(worker.possible), as_lanes(worker.classes)
    is_open = possible[0] & 0
    for cell in range(np.uint32(model.cell_count)):
        one = two = three = four = five = six = seven = is_open & 0  # the lanes with at least so many candidates
        for literal in between(model.first_entry, cell):
            may = possible[literal]
            seven, six, five, four = seven | six & may, six | five & may, five | four & may, four | three & may
            three, two, one = three | two & may, two | one & may, one | may
        is_open |= two
        for kind, lanes in enumerate((two & ~three, three & ~four, four & ~five, five & ~seven, seven)):
            classes[CLASSES * cell + kind] = lanes
    as_lanes(worker.guessing)[0] &= is_open
    for word in range(WORDS):
        waiting, place = worker.guessing[0, word], 0
        while waiting:
            pair, place = worker.ranking[place], place + 1
            lanes = waiting & worker.classes[pair, word]
            if lanes:
                waiting ^= lanes
                _guess_in(model, worker, pair // CLASSES, word, lanes)


@inline
def _guess_in(model: Struct, worker: Struct, cell: int, word: int, lanes: np.uint64) -> None:
    """The first possible literal, or the first wanted one if there is any."""
    for least_wanted in range(worker.is_picky, -1, -1):
        for literal in between(model.first_entry, cell):
            taking = lanes & worker.possible[literal, word] if worker.wanted[literal] >= least_wanted else np.uint64(0)
            lanes ^= taking
            for bit in members(taking):
                worker.guess[word * WORD + bit] = literal
