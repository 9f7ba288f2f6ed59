import csv
import functools
import math

import numpy as np
import pytest
from support import HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, grid

import gridwright as gw
from benchmarks import shuffle
from benchmarks.sections.rating import ranks
from gridwright.families.family import Family


def test_the_score_follows_players_times(corpus):
    rows = list(csv.DictReader((corpus / "sudoku/human_difficulty.csv").read_text().splitlines()))
    ratings, times = (
        gw.rate_many([row["puzzle"] for row in rows], score=True),
        np.array([row["D_TO"] for row in rows], float),
    )
    for among, least in ((ratings.te_depth >= 0, 0.84), (ratings.te_depth == 0, 0.81)):
        assert np.corrcoef(ranks(ratings.score[among]), ranks(times[among]))[0, 1] > least


def expected_effort(puzzle):
    """The documented model, over every order in which the singles can be taken."""
    solution, groups = puzzle.solve().solution.ravel().tolist(), puzzle.rules.groups

    def fits(number, cell, empty):
        seen = (other for group in groups if cell in group.cells for other in group.cells)
        return all(solution[other] != number for other in seen if other not in empty)

    def rating(cell, empty):
        alone_in = [
            group.kind
            for group in groups
            if [other for other in group.cells if other in empty and fits(solution[cell], other, empty)] == [cell]
        ]
        is_naked = sum(fits(number, cell, empty) for number in puzzle.rules.numbers) == 1
        return 1.2 if "box" in alone_in else 1.5 if alone_in else 2.3 if is_naked else math.inf

    @functools.cache
    def effort(empty):
        visible = {cell: share for cell in empty if (share := rating(cell, empty) ** -6)}
        total = sum(visible.values())
        return sum(
            share / total * (math.sqrt(len(empty) / total) / 10 + effort(empty - {cell}))
            for cell, share in visible.items()
        )

    return effort(frozenset(np.flatnonzero(puzzle.givens == 0).tolist()))


def test_the_players_come_near_the_exact_expectation():
    for puzzle in gw.generate("sudoku", 4, size=4, givens=6, seed=1):
        assert puzzle.rate().score == pytest.approx(expected_effort(puzzle), abs=0.15)


def test_equivalent_puzzles_are_played_alike():
    grids = np.array([puzzle.givens for puzzle in gw.generate("sudoku", 100, grade="medium", seed=1)], np.uint8)
    ratings, shuffled = (
        gw.rate_many(each, threads, score=True)
        for each, threads in ((grids, 1), (shuffle.sudoku(grids, np.random.default_rng(1)), 2))
    )
    by_singles = ratings.te_depth == 0
    assert np.mean(ratings.score[by_singles] == shuffled.score[by_singles]) > 0.9
    np.testing.assert_allclose(ratings.score[by_singles], shuffled.score[by_singles], rtol=0.1)


def test_compiled_code_and_the_steps_give_one_score():
    locked_pair = "......64.4....8.....3.5...9....62....54...8.3..1....9.3..7...8.......7.18..19..3."
    generated = [*gw.generate("sudoku", 20, seed=2, rating=False)]
    for puzzle in [*map(gw.Sudoku, (SUDOKU, HARD_SUDOKU, "." + SUDOKU_SOLVED[1:], locked_pair)), *generated]:
        quick, stepwise = puzzle.rate(), Family.rate(puzzle)
        assert (quick.score, quick.level, quick.hardest) == (stepwise.score, stepwise.level, stepwise.hardest)


def test_more_givens_make_a_lower_score():
    first_rows = (np.arange(9)[:, None] < count for count in (0, 3, 6, 9))
    scores = [gw.Sudoku(np.where(rows, grid(SUDOKU_SOLVED), grid(SUDOKU))).rate().score for rows in first_rows]
    assert (np.diff(scores) < 0).all()
    assert scores[-1] == 0
