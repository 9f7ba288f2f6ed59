"""Reasons, faults and refusals name the place and the cause."""

import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid

import gridwright as gw

EMPTY = "." * 81


def cage(total, *cells):
    return {"sum": total, "cells": cells}


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (gw.Sudoku("7......7." + "." * 72), "7 appears twice in row 1: r1c1 and r1c8"),
        (gw.Sudoku(".12345678" + "9" + "." * 71), "no number is left for r1c1"),
        (gw.Sudoku("...123456" + "7" + "." * 71), "row 1 has no place for 7"),
        (gw.Sudoku(EMPTY, cages=[cage(18, (1, 1), (1, 2))]), "r1c1 must add up to 18, but its cells make at most 17"),
        (
            gw.Sudoku("." * 16, cages=[cage(4, (1, 1), (1, 2)), cage(5, (1, 3), (1, 4))]),
            "numbers of row 1 add up to 10",
        ),
        (gw.Survo([3, 8], [4, 6]), "the row sums add up to 11, but the numbers of the grid add up to 10"),
        (gw.Survo([2, 8], [4, 6]), "row 1 must add up to 2, but its cells make at least 3"),
        (gw.Survo([7, 13, 25], [15, 15, 15]), "row 3 must add up to 25"),
        (gw.Survo([11, 24, 50, 51], [34] * 4), "row 1 and row 2 must add up to 35 together, but make at least 36"),
        (gw.Survo([6, 18, 21], [6, 18, 21]), "row 1 and column A must add up to 12 together, but make at least 16"),
        (gw.Survo([3, 7], [4, 6], [[1, 0], [0, 1]]), "1 appears twice in the grid: A1 and B2"),
        (gw.Survo([10**17, 1], [4, 6]), "the row sums add up to 100000000000000001"),
        (gw.Magic(order=3, numbers=[*range(1, 9), 10]), "the numbers add up to 46"),
    ],
)
def test_why_there_is_no_solution(puzzle, reason):
    result = puzzle.solve()
    assert (result.status, result.solution, puzzle.count()) == ("none", None, 0)
    assert reason in result.reason


def test_where_two_solutions_differ():
    assert gw.Survo([3, 7], [5, 5]).solve().reason == "two solutions differ in 4 cells: A1, B1, A2 and B2"


def test_check_accepts_any_solution():
    puzzle = gw.Survo([3, 7], [5, 5])
    assert puzzle.check([[1, 2], [4, 3]]).valid
    assert puzzle.check([[2, 1], [3, 4]]).valid


def test_check_names_every_broken_rule():
    answer = np.array(SURVO_SOLVED)
    answer[0, 0], answer[3, 3], answer[2, 1] = 10, 0, 17
    verdict = gw.Survo.from_record(SURVO).check(answer)
    assert not verdict
    assert list(map(str, verdict.faults)) == [
        "B3 is 17, but the numbers are 1 to 16",
        "10 appears twice in the grid: A1 and B1",
        "row 1 adds up to 34, not 27",
        "row 3 adds up to 53, not 52",
        "column A adds up to 27, not 20",
        "column B adds up to 46, not 45",
        "D4 is empty",
    ]
    assert verdict.faults[1].cells == ((0, 0), (0, 1))


def test_check_holds_the_givens():
    other_solution = grid(SUDOKU_SOLVED) % 9 + 1
    assert gw.Sudoku(EMPTY).check(other_solution)
    assert gw.Sudoku(SUDOKU).check(SUDOKU_SOLVED)
    assert str(gw.Sudoku(SUDOKU).check(other_solution).faults[0]) == "r1c1 is 6, but 5 is given there"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gw.Sudoku(SUDOKU[1:]), "80 cells"),
        (lambda: gw.Sudoku("z" + SUDOKU[1:]), "r1c1 is 'z'"),
        (lambda: gw.Sudoku(np.full((9, 9), 261)), "r1c1 of the givens is 261"),
        (lambda: gw.Sudoku([[True] * 4] * 4), "not a whole number"),
        (lambda: gw.Sudoku([[0] * 4] * 3 + [[0]]), "row 4 of the givens has 1 cell"),
        (lambda: gw.Sudoku(np.zeros((36, 36))), "4 to 25"),
        (lambda: gw.Sudoku(np.zeros((7, 7))), "no boxes"),
        (lambda: gw.Sudoku(EMPTY, box=[2, 4]), "2×4"),
        (lambda: gw.Sudoku(EMPTY, diagonals="no"), "true or false"),
        (lambda: gw.Sudoku(EMPTY, regions=np.ones((9, 9))), "region 1 has 81 cells"),
        (lambda: gw.Sudoku(EMPTY, cages=[cage(3, (0, 1))]), "a row in cage 1 is 0"),
        (lambda: gw.Sudoku(EMPTY, cages=[cage(3, (1, 1), (1, 1))]), "a cell twice"),
        (lambda: gw.Sudoku(candidates=[[[5]] * 4] * 4), "a candidate of r1c1 is 5"),
        (lambda: gw.Survo([3, 7], []), "needs column_sums"),
        (lambda: gw.Survo([3, 7.5], [4, 6]), "row sum 2 is 7.5"),
        (lambda: gw.Survo([1] * 21, [1] * 20), "the limit is 400"),
        (lambda: gw.Magic(order=10**9), "20"),
        (lambda: gw.Magic(order=3, numbers=range(-4, 5)), "add 5 to every number"),
        (lambda: gw.Survo([5, 8], [4, 9], numbers=[0, 5, 4, 4]), "raise any sum by 1 for each of its cells"),
        (lambda: gw.Magic(order=2, numbers=[1, 2, 2, 3]), "2 is listed twice"),
        (lambda: gw.Magic(order=3, type="wizard"), "pandiagonal"),
        (lambda: gw.Magic(order=3).solve(limit=0), "the limit is 0"),
        (lambda: gw.Magic(order=3).solve(timeout=float("nan")), "the timeout"),
        (lambda: gw.Magic(order=3).check([[1]]), "the answer has 1 row"),
        (lambda: gw.Rules([2], [1, 2], groups=[[0, 2]]), "a cell of group 1 is 2"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(gw.InvalidInput, match=message):
        make()


def test_whole_floats_are_numbers():
    assert gw.Sudoku(grid(SUDOKU).astype(float)) == gw.Sudoku(SUDOKU)
