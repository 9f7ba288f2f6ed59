"""Suggesting clues and making a puzzle unique, against counts of listed solutions."""

from collections import Counter

import numpy as np
import pytest

import gridwright as gw

THERMO = {"type": "thermo", "cells": ["r1c1", "r1c2", "r2c2"]}
RUNS = [(10, "r1c1 r1c2"), (10, "r2c1 r2c2"), (9, "r1c1 r2c1"), (11, "r1c2 r2c2")]
LOOSE = [
    gw.Sudoku("." * 16, constraints=[THERMO]),
    gw.Sudoku(candidates=[[[1, 2], [], [], []], *[[[]] * 4] * 3]),
    gw.Survo([26, 26, 26], [18, 19, 20, 21]),
    gw.Magic(3),
    gw.Kakuro([2, 2], [{"sum": total, "cells": cells.split()} for total, cells in RUNS]),
    gw.Puzzle(gw.Rules((2, 2, 2), [1, 2, 3], [[0, 1, 2], [3, 4, 5]])),
]


@pytest.mark.parametrize("puzzle", LOOSE, ids=lambda puzzle: puzzle.name)
def test_no_given_cuts_more_than_the_one_suggested(puzzle):
    solutions = puzzle.solve(None).solutions
    tally = Counter(pair for grid in solutions for pair in np.ndenumerate(grid))
    suggestion = puzzle.suggest_clue()
    assert suggestion[1:] == (min(tally.values()), len(solutions), True)
    assert puzzle.adding(suggestion.clues).count() == suggestion.left


@pytest.mark.parametrize("puzzle", LOOSE, ids=lambda puzzle: puzzle.name)
def test_the_missing_clues_leave_one_solution_and_are_all_needed(puzzle):
    clues = puzzle.missing_clues()
    finished = puzzle.adding(clues)
    assert finished.count() == 1 and puzzle.check(finished.solve().solution)
    for index in range(len(givens := clues["givens"])):
        assert puzzle.adding({"givens": givens[:index] + givens[index + 1 :]}).count() > 1
    assert finished.suggest_clue() is None and finished.missing_clues() == {"givens": [], "constraints": []}


def test_constraints_come_before_givens():
    puzzle = gw.Sudoku("." * 16)
    suggestion = puzzle.suggest_clue("cage")
    assert [clue["type"] for clue in suggestion.clues["constraints"]] == ["cage"]
    assert 0 < puzzle.adding(suggestion.clues).count() == suggestion.left < 288 // 4
    clues = gw.Futoshiki(size=5).missing_clues(["greater_than"], seed=1)
    assert len(clues["constraints"]) > len(clues["givens"]) and gw.Futoshiki(size=5).adding(clues).count() == 1


def test_nothing_is_suggested_on_a_block():
    runs = [(20, "r1c1 r1c2 r1c3"), (9, "r1c2 r2c2")]
    kakuro = gw.Kakuro([2, 3], [{"sum": total, "cells": cells.split()} for total, cells in runs])
    for seed in range(3):
        assert kakuro.adding(kakuro.missing_clues("quadruple", seed=seed)).count() == 1


def test_a_sample_stands_in_for_too_many_solutions():
    empty = gw.Sudoku("." * 81)
    assert not empty.suggest_clue().exact
    assert empty.adding(empty.missing_clues()).solve().status == "unique"


def test_refusals():
    with pytest.raises(gw.NotUnique, match="no solution"):
        gw.Sudoku("11" + "." * 14).missing_clues()
    with pytest.raises(gw.InvalidInput, match="a rule for the whole grid"):
        LOOSE[0].suggest_clue("anti_king")
    with pytest.raises(gw.InvalidInput, match="r1c1 of the givens is 5"):
        LOOSE[0].adding({"givens": [[1, 1, 5]]})
