"""NumPy's odd arrays: one of no dimensions is a number, and a masked cell is empty."""

import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, grid

import gridwright as gw

GIVENS = grid(SUDOKU)
MASKED = np.ma.array(np.where(GIVENS, GIVENS, 7), mask=GIVENS == 0)  # the sevens would clash


@pytest.mark.parametrize("lone", [np.array(5), np.array("x"), np.ma.masked], ids=["number", "text", "masked"])
@pytest.mark.parametrize(
    "call",
    [
        gw.Sudoku,
        gw.Sudoku(SUDOKU).check,
        gw.Sudoku(SUDOKU).ladder().only,
        gw.solve_many,
        gw.rate_many,
        gw.canonical_many,
        gw.to_pdf,
        gw.magic_properties,
        lambda lone: list(gw.dedupe(lone)),
        lambda lone: gw.generate("sudoku", exclude=lone),
        lambda lone: gw.Survo(lone, lone),
        lambda lone: gw.Magic(givens=lone),
        lambda lone: gw.Traversal(lone, (2, 2)),
    ],
)
def test_an_array_of_no_dimensions_is_no_list(call, lone):
    with pytest.raises(gw.InvalidInput):
        call(lone)


def test_an_array_of_no_dimensions_is_a_number():
    assert gw.Magic(order=np.array(3)) == gw.Magic(order=3)


@pytest.mark.parametrize("givens", [MASKED, MASKED.astype(float), list(MASKED), [list(row) for row in MASKED]])
def test_a_masked_cell_is_empty(givens):
    assert gw.Sudoku(givens) == gw.Sudoku(SUDOKU)


def test_a_masked_cell_is_empty_in_a_batch():
    assert (gw.solve_many(MASKED[None]).solutions == grid(SUDOKU_SOLVED)).all()


def test_a_square_with_a_masked_cell_is_not_filled():
    with pytest.raises(gw.InvalidInput, match="must be filled"):
        gw.magic_properties(np.ma.masked_equal(gw.magic_square(3), 5))
