"""True candidates, spare clues and estimates, against lists of every solution and published counts."""

import itertools
import json

import numpy as np
import pytest
import samples
from hypothesis import assume, given, settings
from random_rules import every_solution, random_rules
from support import run

import gridwright as gw
from gridwright.formats.records import puzzle_from
from gridwright.search import schedule, spare

THERMO = {"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}
DRAFT = {
    "kind": "sudoku",
    "givens": "1.....1..1....2.",
    "cages": [{"sum": 3, "cells": [[1, 1], [1, 2]]}],
    "constraints": [THERMO, {"type": "thermo", "cells": ["r2c1", "r2c2"]}, THERMO],
}


def used_in(solutions, size):
    return [sorted({grid[cell] for grid in solutions} - {0}) for cell in range(size)]


@given(samples.generators)
def test_true_candidates_of_any_rules(rng):
    rules = random_rules(rng)
    assert gw.Puzzle(rules).true_candidates() == used_in(every_solution(rules), rules.size)


@settings(max_examples=60)
@given(samples.generators)
def test_candidates_and_counts_when_the_engines_take_tiny_turns(rng):
    record = samples.any_record(rng)
    record["givens"] = (np.array(record["givens"]) * (rng.random(np.shape(record["givens"])) < 0.8)).tolist()
    puzzle = puzzle_from(record, None)
    solutions = [tuple(grid.ravel()) for grid in puzzle.solve(limit=3000).solutions]
    assume(len(solutions) < 3000)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"BEFORE_LEFTOVERS": 1e-7, "BEFORE_SLICING": 1e-7, "TURN": 1e-5, "PLENTY": 7}.items():
            patch.setattr(schedule, name, value)
        growing = [list(itertools.chain(*grid)) for grid in puzzle.growing_candidates()]
        assert puzzle.count() == len(solutions)
    assert growing[-1] == used_in(solutions, puzzle.givens.size)
    assert all(set(old) <= set(new) for pair in itertools.pairwise(growing) for old, new in zip(*pair, strict=True))


@pytest.mark.parametrize("work", [1, spare.QUICK_WORK])
@pytest.mark.parametrize("record", [DRAFT, {"row_sums": [3, 7], "column_sums": [4, 6], "givens": [[1, 0], [0, 4]]}])
def test_spare_clues_are_those_without_which_the_count_is_one(monkeypatch, record, work):
    monkeypatch.setattr(spare, "QUICK_WORK", work)
    puzzle = puzzle_from(record, None)
    clues = {"givens": (np.argwhere(puzzle.givens) + 1).tolist()}
    clues |= {key: range(len(record.get(key, ()))) for key in ("constraints", *record.keys() & {"cages"})}
    expected = {key: [clue for clue in clues[key] if puzzle.without({key: [clue]}).count(2) == 1] for key in clues}
    assert puzzle.spare_clues() == expected
    lean = puzzle.without(puzzle.spare_clues(together=True))
    assert (lean.solve().solutions == puzzle.solve().solution).all()
    assert not any(lean.spare_clues().values())


def test_only_a_puzzle_with_one_solution_has_spare_clues():
    with pytest.raises(gw.NotUnique, match="more than one solution"):
        gw.Sudoku("." * 16).spare_clues()


def test_the_estimate_of_all_sudoku_grids_holds_the_published_count():
    found = gw.Sudoku("." * 81).estimate_count()
    assert found.interval[0] <= 6_670_903_752_021_072_936_960 <= found.interval[1] < 1.1 * found.interval[0]
    assert gw.Sudoku("." * 16).estimate_count() == gw.CountEstimate(288, (288, 288), exact=True)


def test_counting_alone_gives_the_published_count_of_six_by_six_grids():
    assert gw.Sudoku("123456" + "." * 30).count() == 28_200_960 // 720


def test_the_commands():
    def answer(*arguments):
        return json.loads(run(*arguments, json.dumps(DRAFT), "--format", "jsonl").stdout)

    puzzle = puzzle_from(DRAFT, None)
    assert answer("candidates")["true_candidates"] == puzzle.solve().solution[:, :, None].tolist()
    assert answer("clues")["spare"] == puzzle.spare_clues()
    assert puzzle_from(answer("clues", "--minimize"), None) == puzzle.without(puzzle.spare_clues(together=True))
    assert answer("count", "--estimate")["interval"] == [1, 1]
    assert "the thermometer from r1c1 to r1c4" in run("clues", json.dumps(DRAFT)).stdout
    assert run("clues", "." * 16).exit_code == 1
