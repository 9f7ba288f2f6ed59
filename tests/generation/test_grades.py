"""A grade is refused at once only if no puzzle has it. These tests rate every puzzle of the sorts concerned."""

import itertools

import numpy as np
import pytest

import gridwright as gw
from gridwright.bulk.registry import kind_named


def grades_of(puzzles):
    found = {puzzle.rate().grade for puzzle in puzzles}
    return tuple(grade for grade in gw.Grade if grade in found)


def with_any_givens(solution):
    for kept in itertools.product((0, 1), repeat=solution.size):
        yield solution * np.reshape(kept, solution.shape)


@pytest.mark.parametrize("type", ["magic", "semi-magic", "associative"])
def test_squares_of_order_three(type):
    """There is one of each type, up to the transforms that keep its rules."""
    puzzles = (gw.Magic(3, givens, type=type) for givens in with_any_givens(gw.magic_square(3)))
    assert grades_of(puzzles) == kind_named("magic").grades(size=3, type=type)


@pytest.mark.parametrize("shape", [(1, 4), (2, 2), (2, 3)])
def test_tiny_survo_tables(shape):
    tables = (np.reshape((1, *rest), shape) for rest in itertools.permutations(range(2, shape[0] * shape[1] + 1)))
    ordered = (table for table in tables if (np.diff(table[0]) > 0).all())
    puzzles = (
        gw.Survo(table.sum(axis=1), table.sum(axis=0), givens) for table in ordered for givens in with_any_givens(table)
    )
    assert grades_of(puzzles) == kind_named("survo").grades(size=shape)


@pytest.mark.parametrize("size", ["2x4", "4x2", "3x3", "2x5"])
def test_open_survo_puzzles(size):
    assert grades_of(gw.census("survo", size)) == kind_named("survo").grades(size=size, open=True)


@pytest.mark.parametrize(("diagonals", "windows"), list(itertools.product((False, True), repeat=2)))
def test_sudoku_of_size_four(diagonals, windows):
    """More givens never stop singles, so the minimal puzzles are the hardest."""
    rules, cells = {"diagonals": diagonals, "windows": windows}, 1 << np.arange(16)
    grids = np.reshape(gw.Sudoku("." * 16, **rules).solve(None).solutions, (-1, 16))
    patterns, puzzles = np.arange(1 << 16), []
    for grid in grids[(grids[:, :4] == (1, 2, 3, 4)).all(axis=1)]:
        is_unique = np.all([patterns & differing for differing in set((grids != grid) @ cells) - {0}], axis=0)
        can_spare = np.any([is_unique[patterns & ~cell] & (patterns & cell > 0) for cell in cells], axis=0)
        givens = (grid * (pattern & cells > 0) for pattern in patterns[is_unique & ~can_spare])
        puzzles += [gw.Sudoku(each.reshape(4, 4), **rules) for each in givens]
    assert grades_of(puzzles) == kind_named("sudoku").grades(size=4, **rules)


@pytest.mark.parametrize("box", [(2, 3), (3, 2)])
def test_six_by_six_has_no_room_for_both_diagonals_and_windows(box):
    assert gw.Sudoku("." * 36, box=box, diagonals=True, windows=True).count() == 0
    with pytest.raises(gw.UnmetRequest, match="no full grid"):
        kind_named("sudoku").grades(box=box, diagonals=True, windows=True)


def test_a_grade_that_does_not_exist_is_refused_before_any_search():
    with pytest.raises(gw.UnmetRequest, match="there are no hard 4×4 Sudoku: such puzzles are easy"):
        gw.generate("sudoku", size=4, grade="hard")


def test_a_rare_grade_is_not_offered_but_may_be_sought():
    assert kind_named("sudoku").grades(size=4, jigsaw=True) == ("easy", "hard")
    with pytest.raises(gw.UnmetRequest, match="tries in a row"):
        list(gw.generate("sudoku", size=4, jigsaw=True, grade="extreme", tries=5, seed=1))
