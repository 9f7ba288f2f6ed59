"""Every solver against the others, the checker and OR-Tools."""

import itertools

import numpy as np
import oracle
import pytest
import samples
from hypothesis import assume, given
from hypothesis import strategies as st
from random_rules import as_set, exhaust, learnt, sliced

import gridwright as gw
from gridwright.core.obstacles import obstacles
from gridwright.formats.records import puzzle_from
from gridwright.search import portfolio, schedule
from gridwright.search.annealing import Annealing
from gridwright.search.general.solver import General
from gridwright.search.implied import with_implied_lines
from gridwright.search.join.solver import Join
from gridwright.search.segments.solver import Segments


def with_truth(record):
    expected = oracle.all_solutions(record)
    assume(expected is not None)
    return puzzle_from(record, None), expected


@pytest.mark.parametrize("make", [samples.survo, samples.magic, samples.classic, samples.variant])
@given(rng=samples.generators)
def test_every_call_agrees_with_or_tools(make, rng):
    puzzle, expected = with_truth(make(rng))
    solutions, result = list(puzzle.solutions()), puzzle.solve()
    assert as_set(solutions) == expected
    assert len(solutions) == puzzle.count() == len(expected)
    assert result.status == ["none", "unique", "multiple"][min(len(expected), 2)]
    assert as_set(result.solutions) <= expected
    assert len(as_set(result.solutions)) == gw.solve_many([puzzle]).counts[0] == min(len(expected), 2)
    assert all(puzzle.check(solution) for solution in solutions)


@given(samples.generators)
def test_each_complete_engine_alone(rng):
    puzzle, expected = with_truth(samples.any_record(rng))
    if any(puzzle._obstacles()):
        assert not expected
        return
    assert exhaust(General(puzzle.rules)) == expected
    assert exhaust(General(with_implied_lines(puzzle.rules))) == expected
    assert sliced(puzzle.rules) in (None, expected)
    if join := Join.if_suitable(puzzle.rules):
        assert exhaust(join) == expected
    if segments := Segments.if_suitable(puzzle.rules):
        assert exhaust(segments) == expected
    assert learnt(puzzle.rules) == expected


@given(samples.generators)
def test_annealing_returns_only_solutions(rng):
    puzzle, expected = with_truth(samples.magic(rng) if rng.random() < 0.5 else samples.survo(rng))
    assume(not any(puzzle._obstacles()))
    engine = Annealing(puzzle.rules)
    assert as_set(grid for _ in range(5) for grid in engine.advance(1e-3, 1)) <= expected


@pytest.mark.parametrize("plenty", [3, 1000])
def test_no_solution_is_lost_or_repeated_when_engines_take_turns(monkeypatch, plenty):
    """Turns so short that annealing and the learning solver both get to find some."""
    for name, value in {
        "TURN": 1e-6,
        "BEFORE_LEARNING": 0,
        "BEFORE_LEARNING_PER_CANDIDATE": 1e-7,
        "PLENTY": plenty,
    }.items():
        monkeypatch.setattr(schedule, name, value)
    monkeypatch.setattr(portfolio, "PLENTY", plenty)
    givens = np.zeros((4, 4), int)
    givens[0, 0] = 1
    solutions = list(gw.Magic(givens=givens).solutions())
    assert len(solutions) == len(as_set(solutions)) == 416


@given(st.data())
def test_own_rules_against_trying_everything(data):
    size = data.draw(st.integers(1, 5))
    numbers = data.draw(st.lists(st.integers(1, 9) | st.integers(1, 10**15), min_size=1, max_size=5, unique=True))
    some_cells = st.lists(st.integers(0, size - 1), min_size=1, unique=True)
    witness = data.draw(st.lists(st.sampled_from(numbers), min_size=size, max_size=size))
    lines = [(cells, sum(witness[cell] for cell in cells)) for cells in data.draw(st.lists(some_cells, max_size=3))]
    groups = data.draw(st.lists(some_cells, max_size=3))
    marks = data.draw(st.lists(st.lists(st.sampled_from(numbers)), min_size=size, max_size=size))
    expected = {
        grid
        for grid in itertools.product(*(set(allowed or numbers) for allowed in marks))
        if all(len({grid[cell] for cell in cells}) == len(cells) for cells in groups)
        and all(sum(grid[cell] for cell in cells) == total for cells, total in lines)
    }
    rules = gw.Rules([size], numbers, groups, lines, candidates=marks)
    solutions = list(gw.Puzzle(rules).solutions())
    assert (as_set(solutions), len(solutions)) == (expected, len(expected))
    assert not (expected and any(obstacles(rules)))
    assert exhaust(General(with_implied_lines(rules))) == expected


@pytest.mark.parametrize("shape", [(8, 8), (5, 13), (8, 16), (3, 43), (20, 20)])
def test_sets_of_every_width(shape):
    """64, 65, 128, 129 and 400 numbers, with few enough empty cells for OR-Tools to list every solution."""
    rng = np.random.default_rng(shape)
    solution = rng.permutation(shape[0] * shape[1]).reshape(shape) + 1
    givens = solution.copy()
    givens[:3, :4] = givens[solution > solution.size - 2] = 0
    puzzle = gw.Survo(solution.sum(axis=1), solution.sum(axis=0), givens)
    assert exhaust(General(puzzle.rules)) == as_set(puzzle.solutions()) == oracle.all_solutions(puzzle.record())
