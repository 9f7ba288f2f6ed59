import numpy as np
import pytest
from logic_samples import unique_sudoku
from support import HARD_SUDOKU, HARDEST_SUDOKU, ROOT, SUDOKU, SUDOKU_SOLVED, grid

import gridwright as gw
from gridwright.families.family import Family

STORED = ROOT / "tests/stored/explainer-ratings.txt"
TWO_WAYS, NO_WAY = "." * 18 + SUDOKU_SOLVED[18:], "55" + SUDOKU[2:]


@pytest.mark.parametrize("whose", ["ours", "outside"])
def test_ratings_are_those_of_sudoku_explainer(whose, request):
    path = STORED if whose == "ours" else request.getfixturevalue("corpus") / "sudoku/se_rated.txt"
    lines = [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]
    puzzles, printed = zip(*lines, strict=True)
    ratings = gw.rate_many(np.array(list(map(grid, puzzles))))
    assert [f"{er}/{ep}/{ed}" for er, ep, ed in zip(ratings.er, ratings.ep, ratings.ed, strict=True)] == list(printed)


@pytest.mark.parametrize("text", [SUDOKU, HARD_SUDOKU])
def test_every_way_to_rate_agrees(text):
    puzzle = gw.Sudoku(text)
    rating, stepwise, many = puzzle.rate(), Family.rate(puzzle), gw.rate_many([puzzle], score=True)
    assert (rating.score, rating.level, rating.hardest) == (stepwise.score, stepwise.level, stepwise.hardest)
    assert (rating.er, rating.ep, rating.ed, rating.score) == (many.er[0], many.ep[0], many.ed[0], many.score[0])
    assert rating.er == max(step.rating for step in puzzle.explain(ladder="rating"))
    assert rating.grade == many.grade[0] == gw.rate_many([text]).grade[0]


def test_grades_have_their_bands():
    bands = {
        1.5: "easy",
        1.7: "medium",
        2.5: "medium",
        2.6: "hard",
        4.4: "hard",
        4.5: "expert",
        6.4: "expert",
        6.5: "extreme",
    }
    assert {er: gw.Grade.of(er) for er in bands} == bands


def test_without_one_solution_there_is_a_status_and_no_rating():
    ratings = [gw.Sudoku(text).rate() for text in (TWO_WAYS, NO_WAY)]
    assert [(each.status, each.grade, each.score, each.er) for each in ratings] == [
        ("multiple", None, None, None),
        ("none", None, None, None),
    ]
    for score in (False, True):
        many = gw.rate_many([TWO_WAYS, SUDOKU, NO_WAY, SUDOKU_SOLVED], threads=2, score=score)
        np.testing.assert_array_equal(many.er, [np.nan, 1.2, np.nan, 0])
        assert many.grade.tolist() == ["", "easy", "", "easy"]


def test_other_sizes_are_graded_by_their_hardest_technique():
    puzzle = unique_sudoku(np.random.default_rng(1), [2, 3], plain=True)[0]
    rating = puzzle.rate()
    assert (rating.er, rating.grade) == (None, gw.Grade.of(puzzle.explain().crux.rating))
    assert gw.rate_many([puzzle, SUDOKU]).grade.tolist() == [rating.grade, "easy"]


def test_looks_are_apart_from_difficulty():
    rating, moved = gw.Sudoku(SUDOKU).rate(), gw.Sudoku(np.roll(grid(SUDOKU), 3, axis=0)).rate()
    assert (rating.looks["givens"], rating.looks["symmetry"], rating.looks["longest_run"]) == (30, ["half turn"], 2)
    assert (moved.looks["symmetry"], moved.er) == ([], rating.er)


def test_a_time_out_spares_the_other_puzzles():
    gw.rate_many([HARDEST_SUDOKU])
    many = gw.rate_many([SUDOKU, HARDEST_SUDOKU, SUDOKU], threads=1, timeout=1e-4)
    assert many.er[[0, 2]].tolist() == [1.2, 1.2]
    assert np.isnan(many.er[1]) or many.lower_bound[1]
    assert gw.Sudoku(HARDEST_SUDOKU).rate(timeout=1e-9).status == "unknown"


def test_bad_batches():
    assert gw.rate_many(np.zeros((0, 9, 9))).er.shape == gw.rate_many([], score=True).score.shape == (0,)
    with pytest.raises(gw.InvalidInput, match="puzzle 1: r1c1 of the givens is 261"):
        gw.rate_many(np.full((1, 9, 9), 261))
    with pytest.raises(gw.InvalidInput, match="can be rated"):
        gw.rate_many([gw.Puzzle(gw.Sudoku(SUDOKU).rules)])
