"""Where each lane guesses: in the set that has had the most failures for the number of literals that it has left."""

import numpy as np

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.members import members
from gridwright.kernels.slices import WORDS, as_lanes
from gridwright.search.sliced.model import CLASSES, MAX_SETS, between

LITERALS_LEFT = (2.0, 3.0, 4.0, 5.5, 8.0)  # in a set of each class
HALF_LIFE = 16_384  # failures
LEAST_WEIGHT = 0.01


@inline
def _taken_failures(worker: Struct, row: int) -> float:
    count = 0.0
    for word in range(WORDS):
        count, worker.failures[row, word] = count + worker.failures[row, word], 0
    return count


@inline
def rank_sets(model: Struct, worker: Struct) -> None:
    """Share each failure among the literals concerned, and sort the choices by their scores."""
    weights = worker.weights
    for index in range(model.set_count):
        share = worker.tune[4] * _taken_failures(worker, index) / len(between(model.first_entry, index))
        for entry in between(model.first_entry, index):
            weights[model.entries[entry]] += share
    for diagram in range(model.diagram_count):
        share = worker.tune[7] * _taken_failures(worker, MAX_SETS + diagram) / len(between(model.first_bundle, diagram))
        for bundle in between(model.first_bundle, diagram):
            weights[model.label[bundle]] += share
    if worker.deaths > worker.tune[5]:
        worker.deaths = 0
        for literal in range(model.literal_count):
            weights[literal] = weights[literal] / 2 + LEAST_WEIGHT
    for kind, left in enumerate(LITERALS_LEFT):
        worker.factors[kind] = left ** -worker.tune[6]
    for index in range(model.set_count):
        weight = other = 0.0
        for entry in between(model.first_entry, index):
            weight += weights[model.entries[entry]]
            other += worker.scores[CLASSES * model.cell[model.entries[entry]]]
        if index >= model.cell_count:
            weight = worker.tune[8] * weight + worker.tune[9] * other / worker.factors[0] / len(
                between(model.first_entry, index)
            )
        for kind in range(CLASSES):
            worker.scores[CLASSES * index + kind] = weight * worker.factors[kind]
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
        one = two = three = four = none
        for entry in between(model.first_entry, index):
            may = possible[model.entries[entry]]
            four, three, two, one = four | three & may, three | two & may, two | one & may, one | may
        classes[CLASSES * index], classes[CLASSES * index + 1] = two & ~three, three & ~four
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
