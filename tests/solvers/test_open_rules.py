"""Every engine on rules with every kind of part, against the checker."""

import numpy as np
import pytest
import samples
from hypothesis import given, settings
from random_rules import as_set, every_solution, exhaust, learnt, random_rules, sliced

import gridwright as gw
from gridwright.core.parts import Feature, Relation
from gridwright.search.annealing import Annealing
from gridwright.search.deadline import Deadline
from gridwright.search.general.solver import General
from gridwright.search.implied import with_implied_lines
from gridwright.search.join.solver import Join
from gridwright.search.learning import formula
from gridwright.search.learning.solver import Learning
from gridwright.search.relaxation import Relaxation
from gridwright.search.segments.solver import Segments


@settings(max_examples=200)
@given(samples.generators)
def test_engines_agree_with_trying_everything(rng):
    rules = random_rules(rng)
    expected, puzzle = every_solution(rules), gw.Puzzle(rules)
    assert exhaust(General(rules)) == exhaust(General(with_implied_lines(rules))) == expected
    assert (as_set(puzzle.solutions()), puzzle.count()) == (expected, len(expected))
    assert sliced(rules) in (None, expected)
    assert learnt(rules) == expected
    relaxation = Relaxation(rules, General(rules).candidates())
    relaxation.advance(0.002, 1)
    for grid in expected:
        assert not relaxation.exhausted
        assert relaxation.candidates[range(rules.size), np.searchsorted(rules.numbers, grid)].all()


def test_an_engine_refuses_what_it_does_not_support():
    rising = Relation.where([0, 1], lambda first, second: first < second)
    table, grid = gw.Survo([3, 7], [4, 6]).rules, gw.Sudoku("." * 16).rules
    assert Join.if_suitable(table) and not Join.if_suitable(table.with_parts([rising]))
    assert Segments.if_suitable(grid) and not Segments.if_suitable(grid.with_parts([rising]))
    assert not Annealing.scope.covers(table.with_parts([rising]))
    with pytest.raises(gw.InvalidInput, match="textbook backtracking cannot take a puzzle with relations"):
        gw.Puzzle(grid.with_parts([rising])).backtrack()


def test_the_last_resorts_support_every_feature():
    assert General.scope.features == Learning.scope.features == ~Feature.NONE


def test_rules_that_outgrow_the_learning_solver_are_left_to_the_others(monkeypatch):
    monkeypatch.setattr(formula, "MAX_VARIABLES", 100)
    learning = Learning(gw.Rules([40], range(1, 9)), np.ones((40, 8), bool), set(), Deadline(None))
    assert not len(learning.advance(1, 1))
    assert not learning.exhausted
