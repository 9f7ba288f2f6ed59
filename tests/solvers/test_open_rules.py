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
from gridwright.search.learning import Learning
from gridwright.search.segments.solver import Segments


@settings(max_examples=200)
@given(samples.generators)
def test_engines_agree_with_trying_everything(rng):
    rules = random_rules(rng)
    expected, puzzle = every_solution(rules), gw.Puzzle(rules)
    assert exhaust(General(rules)) == exhaust(General(with_implied_lines(rules))) == expected
    assert (as_set(puzzle.solutions()), puzzle.count()) == (expected, len(expected))
    assert sliced(rules) in (None, expected)
    if len(expected) < 4:
        assert learnt(rules) == expected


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


def test_a_model_that_cp_sat_refuses_is_not_tried_again():
    numbers = [10**15 - step for step in range(500)]
    rules = gw.Rules([40], numbers, lines=[(range(40), 10**15)])
    learning = Learning(rules, np.ones((40, 500), bool), set(), Deadline(None))
    assert not len(learning.advance(1, 1))
    assert learning.is_refused
    assert not learning.exhausted
