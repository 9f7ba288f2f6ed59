"""The segment solver: its restarts and dives, odd rules, and the large grids that it is for."""

import itertools

import numpy as np
import oracle
import pytest
import samples
from hypothesis import assume, given, settings

import gridwright as gw
from gridwright.formats.records import puzzle_from
from gridwright.search import schedule
from gridwright.search.general.solver import General
from gridwright.search.segments import solver
from gridwright.search.segments.solver import Segments


def every_solution(engine):
    found = []
    while not engine.exhausted:
        found.extend(map(tuple, engine.advance(1e-5, 5).tolist()))
    return found


@settings(max_examples=50)
@given(samples.generators)
def test_a_search_that_starts_with_a_dive_is_complete_and_repeats_nothing(rng):
    record = samples.variant(rng) | {"cages": []}
    puzzle, expected = puzzle_from(record, None), oracle.all_solutions(record)
    assume(expected is not None and not puzzle.obstacle())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "EASY", 0)
        patch.setattr(solver, "FIRST_RUN", 1)
        engine = Segments.if_suitable(puzzle.rules)
        found = [tuple(grid) for _ in range(2) for grid in engine.advance(0, 5).tolist()]  # one sweep each
    engine.stop_restarting()
    assert sorted(found + every_solution(engine)) == sorted(expected)


@pytest.mark.parametrize("easy", [0, 10**6])
def test_restarts_lose_no_solution(monkeypatch, easy):
    for name, value in {"EASY": easy, "FIRST_RUN": 1, "FIRST_RUN_AFTER_DIVE": 2, "GROWTH_WHEN_SOLVED": 2}.items():
        monkeypatch.setattr(solver, name, value)
    assert len(set(every_solution(Segments.if_suitable(gw.Sudoku("." * 16).rules)))) == 288


@given(samples.generators)
def test_any_full_groups_with_marks_and_any_numbers(rng):
    size, count = int(rng.integers(2, 5)), int(rng.integers(2, 4))
    numbers = sorted(rng.choice(range(1, 100), size, replace=False).tolist())
    tilings = [rng.permutation(size * count).reshape(count, size) for _ in range(rng.integers(2, 4))]
    groups = [*itertools.chain(*tilings), *(rng.permutation(size * count)[:size] for _ in range(rng.integers(3)))]
    marks = [[number for number in numbers if rng.random() < 0.8] for _ in range(size * count)]
    rules = gw.Rules([size * count], numbers, groups, candidates=marks)
    engine = Segments.if_suitable(rules)
    assume(engine)
    assert set(every_solution(engine)) == set(every_solution(General(rules)))


def test_a_full_stack_only_slows_the_search():
    puzzle = gw.Sudoku("." * 625)
    engine, found = Segments.if_suitable(puzzle.rules), []
    engine.stop_restarting()
    while len(found) < 100:
        found.extend(engine.advance(0.01, 100))
    assert len({grid.tobytes() for grid in found}) == len(found)
    assert all(puzzle.check(grid.reshape(25, 25)) for grid in found[::10])


@pytest.mark.parametrize(("size", "share"), [(12, 0.5), (16, 0.5), (20, 0.55), (25, 0.6)])
def test_large_grids_against_or_tools(size, share):
    rng, blank = np.random.default_rng(size), gw.Sudoku(np.zeros((size, size), int))
    puzzle = gw.Sudoku(blank.solve(1).solution * (rng.random((size, size)) < share))
    expected = oracle.all_solutions(puzzle.record() | {"box": blank.layout.box}, limit=2000)
    assert {tuple(grid.ravel().tolist()) for grid in puzzle.solutions()} == expected
    assert puzzle.count() == len(expected)


@pytest.mark.parametrize("seed", range(8))
def test_a_proof_that_begins_before_any_solution_is_known(seed, monkeypatch):
    monkeypatch.setattr(schedule, "BEFORE_EARLY_PROOF", 0)
    rng, blank = np.random.default_rng(seed), gw.Sudoku(np.zeros((12, 12), int))
    puzzle = gw.Sudoku(blank.solve(1).solution * (rng.random((12, 12)) < 0.5 + seed / 30))
    expected = oracle.all_solutions(puzzle.record() | {"box": blank.layout.box}, limit=2000)
    assert sorted(tuple(grid.ravel().tolist()) for grid in puzzle.solve(None).solutions) == sorted(expected)
    assert puzzle.count() == len(expected)


def test_a_sparse_25_by_25_with_diagonals_and_windows():
    """The general solver stalls on these, and hands them over."""
    solution = gw.Sudoku("." * 625, diagonals=True, windows=True).solve(1).solution
    givens = solution * (np.random.default_rng(0).random(solution.shape) < 0.15)
    puzzle = gw.Sudoku(givens, diagonals=True, windows=True)
    result = puzzle.solve()
    assert result.status == "multiple"
    assert all(map(puzzle.check, result.solutions))


def test_hard_25_by_25(corpus):
    """Two of A. Frisch's, with the same answers from CaDiCaL."""
    for puzzle in list(gw.read(corpus / "sudoku/25x25_frisch.txt"))[2:14:11]:
        result = puzzle.solve()
        assert result.status == "unique"
        assert puzzle.check(result.solution)
