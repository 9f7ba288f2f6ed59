"""Steps in random `Rules` with every kind of part. Set GRIDWRIGHT_SAMPLE to go through more."""

import os

import numpy as np
import pytest
from planted import GRIDS, PARTS, planted

import gridwright as gw
from gridwright.core.parts import Feature, Line
from gridwright.core.rules import Rules
from gridwright.logic.ladders import ladder_with
from gridwright.logic.technique import Level, Need
from gridwright.logic.ties.reach import reach
from gridwright.search.deadline import Deadline

SAMPLE = int(os.environ.get("GRIDWRIGHT_SAMPLE", 400))


def unsound(steps, solution):
    """The steps that go against the solution, or do nothing."""
    return [
        step
        for step in steps
        if step.finding.broken
        or not (step.placements or step.eliminations or step.finding.facts)
        or any(solution.flat[cell] != number for cell, number in step.finding.placements)
        or any(solution.flat[cell] == number for cell, number in step.finding.eliminations)
    ]


@pytest.mark.parametrize("grid", GRIDS)
def test_paths_through_random_rules(grid):
    rng = np.random.default_rng(1)
    for index in range(SAMPLE // 16):
        puzzle, solution = planted(rng, grid, PARTS, 1 + index % 9)
        explanation = puzzle.explain()
        assert unsound(explanation, solution) == []
        assert (explanation.end.grid == solution).all() and str(explanation)
        assert unsound([puzzle.hint().step], solution) == []
        assert puzzle.rate().grade == gw.Grade.of(explanation.crux.rating)
        if index % 5 == 0:
            assert unsound(puzzle.available_steps(), solution) == []


@pytest.mark.parametrize("kind", PARTS)
def test_uniqueness_patterns_keep_clear_of_other_rules(kind):
    """With only singles before them, they meet many rectangles that another rule keeps from being deadly."""
    rng, found = np.random.default_rng(2), 0
    for _ in range(SAMPLE // 10):
        puzzle, solution = planted(rng, "sudoku", [kind], 2)
        ladder = puzzle.ladder().where(lambda technique: technique.needs_uniqueness)
        board = reach(puzzle.rules, puzzle.ladder().only("hidden single, naked single"), Deadline(0)).board
        steps = list(ladder.all_steps(board, Deadline(0)))
        assert unsound(steps, solution) == []
        found += len(steps)
    assert found


def test_a_line_may_repeat_a_number():
    rules = Rules((2, 2), [1, 2, 3], [[0, 1], [2, 3], [0, 2], [1, 3]], [Line([0, 3], 6), Line([1, 2], 2)])
    assert gw.Puzzle(rules).explain().end.grid.tolist() == [[3, 1], [1, 3]]


def test_a_technique_that_lists_what_it_supports_is_left_out_for_anything_else():
    names = {
        features: ladder_with(~Need.NONE, features).names
        for features in (Feature.NONE, Feature.RELATIONS, Feature.BAGS)
    }
    assert ["BUG" in each for each in names.values()] == [True, False, False]
    assert ["unique rectangle" in each for each in names.values()] == [True, True, False]


@pytest.mark.parametrize("grid", GRIDS)
def test_case_splits_end_in_contradictions(grid):
    rng = np.random.default_rng(3)
    for _ in range(SAMPLE // 100):
        puzzle, solution = planted(rng, grid, PARTS, 3)
        explanation = puzzle.explain(
            "singles, sums" if Level.SUMS in {each.level for each in puzzle.ladder().techniques} else "singles"
        )
        assert unsound(explanation, solution) == [] and (explanation.end.grid == solution).all()
        assert all(branch[-1].finding.broken for step in explanation for branch in step.branches)
