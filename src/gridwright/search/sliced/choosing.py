"""Where each lane guesses: in the set that has had the most failures for the number of literals that it has left."""

import numpy as np

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import Struct
from gridwright.kernels.light import inline
from gridwright.kernels.members import members
from gridwright.kernels.slices import WORDS, as_lanes
from gridwright.search.sliced.model import CLASSES, MAX_SETS, between

SHARES = tuple(left**-2.0 for left in (2, 3, 4, 5.5, 8))  # of a set's weight, for each class
PLACES_SHARE = 0.6  # a number's two places are a worse guess than a cell's two candidates
HALF_LIFE = 4000  # failures
LEAST_WEIGHT = 0.01


@inline
def _taken_failures(worker: Struct, row: int) -> float:
    count = 0.0
    for word in range(WORDS):
        count, worker.failures[row, word] = count + worker.failures[row, word], 0
    return count


@inline
def _blame_literals(model: Struct, worker: Struct) -> None:
    """Share the failures of each set and diagram among its literals, and let old ones fade."""
    weights = worker.weights
    for index in range(model.set_count):
        share = _taken_failures(worker, index) / len(between(model.first_entry, index))
        for entry in between(model.first_entry, index):
            weights[model.entries[entry]] += share
    for diagram in range(model.diagram_count):
        share = _taken_failures(worker, MAX_SETS + diagram) / len(between(model.first_bundle, diagram))
        for bundle in between(model.first_bundle, diagram):
            weights[model.label[bundle]] += share
    if worker.deaths > HALF_LIFE:
        worker.deaths = 0
        for literal in range(model.literal_count):
            weights[literal] = weights[literal] / 2 + LEAST_WEIGHT


@inline
def rank_choices(model: Struct, worker: Struct) -> None:
    """A choice is a set with a class. Its score is the set's weight over the square of the literals left."""
    _blame_literals(model, worker)
    for index in range(model.set_count):
        weight = 0.0
        for entry in between(model.first_entry, index):
            weight += worker.weights[model.entries[entry]]
        weight *= 1.0 if index < model.cell_count else PLACES_SHARE
        for kind, share in enumerate(SHARES):
            worker.scores[CLASSES * index + kind] = weight * share
    ranking = worker.ranking
    for place in range(1, worker.choice_count):  # by insertion, since the order changes little
        choice = ranking[place]
        while place and worker.scores[ranking[place - 1]] < worker.scores[choice]:
            ranking[place], place = ranking[place - 1], place - 1
        ranking[place] = choice


@inline
def choose(model: Struct, worker: Struct) -> None:
    """Set `guess` for each lane that is `guessing`. A lane with no open cell stops guessing."""
    possible, classes = as_lanes(worker.possible), as_lanes(worker.classes)
    none = is_open = possible[0] & 0
    for cell in range(np.uint32(model.cell_count)):
        one = two = three = four = five = six = seven = none  # the lanes with at least so many literals
        for literal in between(model.first_entry, cell):
            may = possible[literal]
            seven, six, five, four = seven | six & may, six | five & may, five | four & may, four | three & may
            three, two, one = three | two & may, two | one & may, one | may
        is_open |= two
        for kind, lanes in enumerate((two & ~three, three & ~four, four & ~five, five & ~seven, seven)):
            classes[CLASSES * cell + kind] = lanes
    for index in range(np.uint32(model.cell_count), np.uint32(model.set_count)):
        one = two = three = none
        for entry in between(model.first_entry, index):
            may = possible[model.entries[entry]]
            three, two, one = three | two & may, two | one & may, one | may
        classes[CLASSES * index] = two & ~three
    as_lanes(worker.guessing)[0] &= is_open
    for word in range(WORDS):
        waiting, place = worker.guessing[0, word], 0
        while waiting:
            choice, place = worker.ranking[place], place + 1
            lanes = waiting & worker.classes[choice, word]
            if lanes:
                waiting ^= lanes
                _guess_in(model, worker, choice // CLASSES, word, lanes)


@inline
def _guess_in(model: Struct, worker: Struct, index: int, word: int, lanes: np.uint64) -> None:
    """The set's first possible literal, or its first wanted one if there is any."""
    for least_wanted in range(worker.is_picky, -1, -1):
        for entry in between(model.first_entry, index):
            literal = model.entries[entry]
            taking = lanes & worker.possible[literal, word] if worker.wanted[literal] >= least_wanted else np.uint64(0)
            lanes ^= taking
            for bit in members(taking):
                worker.guess[word * WORD + bit] = literal
