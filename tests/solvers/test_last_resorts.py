"""The learning solver on searches long enough to learn, forget and restart; and the relaxation."""

import numpy as np
import oracle
import pytest
from random_rules import as_set, exhaust, learning, learnt

import gridwright as gw
from gridwright.core.parts import WeightedSum
from gridwright.search.general.solver import General
from gridwright.search.learning import encoding
from gridwright.search.learning.formula import MAX_MEMBERS, MAX_VARIABLES, TRUE
from gridwright.search.learning.state import HEADER, LAYOUT, NEARLY_FULL, WATCH_ROOM
from gridwright.search.relaxation import Relaxation


def table(rng, side, given, skew=0):
    """A Survo puzzle and a solution. The more skew, the more its numbers rise from one corner to the other."""
    keys = skew * np.add.outer(range(side), range(side)) / side + rng.random((side, side))
    grid = keys.ravel().argsort().argsort().reshape(side, side) + 1
    return gw.Survo(grid.sum(axis=1), grid.sum(axis=0), grid * (rng.random(grid.shape) < given)), grid


@pytest.mark.parametrize("most_series", [0, 10, 3000])
def test_sums_as_budgets_and_as_series_against_or_tools(monkeypatch, most_series):
    monkeypatch.setattr(encoding, "MOST_SERIES", most_series)
    for seed in range(2):
        puzzle, _ = table(np.random.default_rng([most_series, seed]), 5, given=0.45)
        assert learnt(puzzle.rules) == oracle.all_solutions(puzzle.record())


@pytest.mark.parametrize("seed", range(10))
def test_weighted_sums_of_repeated_numbers(seed):
    rng, numbers = np.random.default_rng(seed), [1, 1, 2, 3, 3, 3, 5, 8, 8, 9, 12, 13]
    hidden = rng.permutation(numbers)[:11]
    terms = [(rng.permutation(11)[:6], rng.choice([-3, -1, 1, 2, 4], 6)) for _ in range(4)]
    sums = [WeightedSum(cells.tolist(), weights.tolist(), int(weights @ hidden[cells])) for cells, weights in terms]
    rules = gw.Rules([11], numbers, [range(11)], weighted_sums=sums)
    assert learnt(rules) == exhaust(General(rules)) >= as_set([hidden])


def test_a_long_search_is_repeatable_and_survives_a_lack_of_room_for_watches():
    rules = gw.Magic(givens=np.diag([1, 0, 0, 0])).rules
    first, second, cramped = learning(rules), learning(rules), learning(rules)
    assert all(np.array_equal(first.advance(1e-3, 1), second.advance(1e-3, 1)) for _ in range(50))
    found = []
    while not cramped.exhausted:
        cramped._state.fields["watches_end"][...] = WATCH_ROOM
        found.extend(cramped.advance(1e-4, 1))
    assert len(found) == len(as_set(found)) == 416


def test_there_is_room_for_every_term_of_the_largest_formula():
    smallest_term = 2  # members
    room = {name: field.shape[0] for name, field in LAYOUT.fields.items() if field.shape}
    assert min(room["last_picked"], room["first_unpicked"], room["picks"]) >= MAX_MEMBERS // smallest_term
    assert room["queue"] > MAX_VARIABLES


def test_a_full_store_is_cleared_of_learnt_clauses_alone():
    puzzle, found = gw.Magic(givens=np.diag([1, 4, 0, 0])), []
    engine = learning(puzzle.rules)
    fields = engine._state.fields
    while not engine.exhausted:
        if len(found) == 3 and fields["store_end"] < NEARLY_FULL:  # one long clause, which is true
            end = int(fields["store_end"])
            fields["store"][end : end + HEADER + 1] = NEARLY_FULL - end, 9, 0, TRUE
            fields["store_end"][...] = NEARLY_FULL + HEADER
        found.extend(engine.advance(1e-1, 1))
    assert fields["store_end"] < NEARLY_FULL
    assert as_set(found) == oracle.all_solutions(puzzle.record())
    assert len(found) == len(as_set(found)) > 3


def test_a_known_solution_is_not_found_again():
    puzzle = gw.Sudoku("." * 16, diagonals=True)
    known, *others = puzzle.solutions()
    assert exhaust(learning(puzzle.rules, [known])) == as_set(others)


@pytest.mark.parametrize("seed", range(3))
def test_the_relaxation_narrows_a_skewed_table_and_keeps_its_solution(seed):
    puzzle, grid = table(np.random.default_rng(seed), 8, given=0.2, skew=10)
    relaxation = Relaxation(puzzle.rules, before := General(puzzle.rules).candidates())
    relaxation.advance(0.2, 1)
    assert relaxation.candidates[range(64), grid.ravel() - 1].all()
    assert relaxation.candidates.sum() < before.sum() / 2


def test_what_only_counting_refutes():
    """Nineteen cells of a group have eighteen numbers between them."""
    rules = gw.Rules([40], range(1, 41), [range(40)], candidates=[list(range(1, 19))] * 19 + [[]] * 21)
    assert gw.Puzzle(rules).solve().status == "none"
