"""Solving, explaining and telling apart the four kinds of Latin square."""

import json

import numpy as np
import pytest
from latin_samples import KINDS, random_record, solutions
from support import grid

import gridwright as gw
from gridwright.search.deadline import Deadline


def puzzle_of(record):
    (puzzle,) = gw.parse(json.dumps(record))
    return puzzle


@pytest.fixture(scope="module")
def published(corpus):
    lines = [line for name in ("families", "variants") for line in (corpus / f"{name}.jsonl").read_text().splitlines()]
    return [record for record in map(json.loads, lines) if record["kind"] in KINDS]


@pytest.mark.parametrize(("size", "count"), [(2, 2), (3, 12), (4, 576), (5, 161_280)])
def test_the_number_of_latin_squares(size, count):
    assert gw.Latin(size=size).count() == count  # OEIS A002860


@pytest.mark.parametrize("kind", KINDS)
def test_both_solvers_agree_with_cp_sat(kind):
    random, counts = np.random.default_rng(1), set()
    for _ in range(50):
        puzzle = puzzle_of(record := random_record(kind, random))
        expected = solutions(record, 2)
        counts.add(len(expected))
        assert puzzle.quick_key
        for result in puzzle.solve(), puzzle.search(2, Deadline(None)):
            assert len(result.solutions) == len(expected), record
            assert all(solutions(record | {"givens": found}, 1) for found in result.solutions[1:])
            assert len(expected) != 1 or result.solution.tolist() == expected[0]
    assert counts >= {1, 2}


@pytest.mark.parametrize("op", ["+", "-", "*", "/", None])
@pytest.mark.parametrize("value", [0, 2 * 10**18])
def test_extreme_results(op, value):
    cage = {"type": "arithmetic", "op": op, "value": value, "cells": ["r1c1", "r1c2"]}
    assert gw.Calcudoku(size=4, constraints=[cage]).solve().status == "none"


def test_cages_with_too_many_fillings_go_to_the_engines():
    cells = [[[1 + place, 1 + (place + shift) % 9] for place in range(7)] for shift in range(3)]
    puzzle = gw.Calcudoku(
        size=9, constraints=[{"type": "arithmetic", "op": "+", "value": 35, "cells": c} for c in cells]
    )
    assert puzzle.solve_quickly([puzzle], 2)[0][0] < 0
    assert all(puzzle.check(found).valid for found in puzzle.solve().solutions) and puzzle.count(2) == 2


def test_published_puzzles(published):
    batch = gw.solve_many(map(puzzle_of, published))
    assert (batch.counts == 1).all()
    assert all(
        (found == grid(record["expect_solution"])).all()
        for found, record in zip(batch.solutions, published, strict=True)
    )


def test_published_puzzles_are_explained_soundly(published):
    for record in published[::12]:
        solution, explanation = grid(record["expect_solution"]).ravel(), puzzle_of(record).explain()
        assert (explanation.end.filled == solution).all()
        assert all(solution[cell] != number for step in explanation for cell, number in step.finding.eliminations)


def test_tathams_game_ids(published):
    for record in (record for record in published if "game_id" in record):
        (puzzle,) = gw.parse(record["game_id"])
        assert puzzle.equivalence_key() == puzzle_of(record).equivalence_key()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, '"givens" or'),
        ({"size": 1}, "2 to 25"),
        ({"size": 10**9}, "2 to 25"),
        ({"size": "4"}, "not a whole number"),
        ({"size": 4, "givens": "1........"}, "must be 4×4"),
        ({"givens": "1...."}, "5 cells"),
        ({"givens": "4........"}, "r1c1 of the givens is 4"),
    ],
)
def test_bad_records(arguments, message):
    with pytest.raises(gw.GridwrightError, match=message):
        gw.Latin(**arguments)


def test_with_a_size_the_candidates_are_a_players():
    marks = [[[1], []], [[], []]]
    assert (gw.Latin(size=2, candidates=marks).count(), gw.Latin(candidates=marks).count()) == (2, 1)


def turned(record, random):
    """Rotated or reflected, with its clues in another order."""
    size, flips, is_transposed = len(record["givens"]), random.integers(2, size=2), random.integers(2)

    def moved(cell):
        place = [size + 1 - index if flip else index for index, flip in zip(cell, flips, strict=True)]
        return place[::-1] if is_transposed else place

    givens = np.flip(record["givens"], np.flatnonzero(flips).tolist())
    clues = [clue | {"cells": list(map(moved, clue["cells"]))} for clue in record["constraints"][::-1]]
    return record | {"givens": (givens.T if is_transposed else givens).tolist(), "constraints": clues}


@pytest.mark.parametrize("kind", KINDS)
def test_rotations_and_reflections_are_one_puzzle(kind):
    random = np.random.default_rng(2)
    for _ in range(30):
        puzzle, image = puzzle_of(record := random_record(kind, random)), puzzle_of(turned(record, random))
        assert len(list(gw.dedupe([puzzle, image]))) == 1
        if kind != "latin":
            assert puzzle.canonical() == image.canonical()
            assert puzzle.canonical().count(5) == puzzle.count(5)


def test_other_equivalents():
    def sign(givens, *cells):
        return gw.Futoshiki(givens, constraints=[{"type": "greater_than", "cells": cells}])

    signs = [sign("........1", "r1c1", "r1c2"), sign("........3", "r1c2", "r1c1"), sign("........3", "r1c1", "r1c2")]
    assert list(gw.dedupe(signs)) == signs[::2]
    squares = [gw.Latin("1....2.........."), gw.Latin(".....4.........3"), gw.Latin("1....1..........")]
    assert list(gw.dedupe(squares)) == squares[::2]


@pytest.mark.parametrize("change", [{"cels": 1}, {"cells": ["r1c1"]}, {"cells": ["r1c1", "r9c9"]}, {"type": "less"}])
def test_a_sign_is_checked_like_any_constraint(change):
    with pytest.raises(gw.InvalidInput, match="constraint 1"):
        gw.Futoshiki(size=4, constraints=[{"type": "greater_than", "cells": ["r1c1", "r1c2"]} | change])
