"""Limits, time-outs and batches."""

import itertools
import pickle
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid

import gridwright as gw
from gridwright.core.results import GAVE_UP
from gridwright.kernels.pool import ordered_map

# No clash and no solution: search without learning needs millions of guesses.
SPARSE = "..2..............2.....8...41....8.............8...4.1.....4.................1..."


def test_a_limit_of_one_claims_no_uniqueness():
    for puzzle in gw.Sudoku(SUDOKU), gw.Survo.from_record(SURVO), gw.Magic(order=3):
        assert puzzle.solve(limit=1).status == "solved"


def test_limits():
    square = gw.Magic(order=3)
    assert [len(square.solve(limit=limit).solutions) for limit in (1, 2, 5, 20, None)] == [1, 2, 5, 8, 8]
    assert [square.count(limit) for limit in (1, 8, 9)] == [1, 8, 8]
    assert gw.Sudoku("." * 81).count(limit=5000) == 5000


def test_solutions_come_lazily():
    first = list(itertools.islice(gw.Sudoku("." * 625).solutions(), 3))
    assert len({solution.tobytes() for solution in first}) == 3


def test_a_time_out_carries_the_partial_count():
    with pytest.raises(gw.TimedOut) as caught:
        gw.Sudoku("." * 81).count(timeout=0.2)
    assert pickle.loads(pickle.dumps(caught.value)).count == caught.value.count > 0


def hard_table():
    rng = np.random.default_rng(0)
    table = rng.permutation(400).reshape(20, 20) + 1
    return gw.Survo(table.sum(axis=1), table.sum(axis=0), table * (rng.random(table.shape) < 0.72))


def test_a_time_out_is_not_mistaken_for_no_solution():
    result = hard_table().solve(timeout=0.01)
    assert (result.status, result.solution, result.timed_out) == ("unknown", None, True)
    assert gw.solve_many([hard_table()], timeout=0.01).counts.tolist() == [-1]


def test_results_cannot_be_changed():
    for puzzle in gw.Sudoku(SUDOKU), gw.Magic(order=3):
        with pytest.raises(ValueError, match="read-only"):
            puzzle.solve().solution[0, 0] = 1


def test_the_lanes_hand_over_what_stalls_them():
    assert gw.Sudoku.solve_quickly([gw.Sudoku(SPARSE)], 2)[0][0] == GAVE_UP
    batch = gw.solve_many(np.array([grid(SUDOKU), grid(SPARSE), grid("." * 81)], np.uint8))
    assert batch.counts.tolist() == [1, 0, 2]
    assert not batch.solutions[1].any()


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("count", [0, 1, 31, 33, 1000])
def test_every_puzzle_of_an_array_gets_its_own_answer(count, threads):
    labels = np.random.default_rng(count).permuted(np.tile(np.arange(1, 10), (count, 1)), axis=1)
    labels = np.pad(labels, ((0, 0), (1, 0)))
    batch = gw.solve_many(labels[:, grid(SUDOKU)].astype(np.uint8), threads=threads)
    assert batch.counts.tolist() == [1] * count
    assert np.array_equal(batch.solutions, labels[:, grid(SUDOKU_SOLVED)])


def test_a_mixed_batch():
    puzzles = [gw.Survo.from_record(SURVO), SUDOKU, gw.Magic(order=2), gw.Survo([3, 7], [5, 5]), grid(SUDOKU)]
    batch = gw.solve_many(iter(puzzles), threads=2)
    assert batch.counts.tolist() == [1, 1, 0, 2, 1]
    assert batch.solutions[0].tolist() == SURVO_SOLVED
    assert batch.solutions[2].tolist() == [[0, 0], [0, 0]]


@pytest.mark.parametrize(("value", "dtype"), [(261, int), (-251, int), (10, np.uint8), (5.5, float), (np.nan, float)])
def test_an_array_is_checked_before_it_is_cast(value, dtype):
    grids = np.array([grid(SUDOKU)] * 3, dtype)
    grids[2, 0, 1] = value
    with pytest.raises(gw.InvalidInput, match="puzzle 3: r1c2"):
        gw.solve_many(grids)


def test_threads_keep_the_order_and_pass_errors_on():
    answers = ordered_map(lambda number: 60 // number, [3, 2, 1, 0, 5], threads=3)
    assert list(itertools.islice(answers, 3)) == [20, 30, 60]
    with pytest.raises(ZeroDivisionError):
        next(answers)


def test_threads_stop_when_the_caller_leaves():
    started, stopped = threading.Event(), threading.Event()

    def work(endless):
        if not endless:
            return started.wait(60)
        started.set()
        try:
            return gw.Sudoku("." * 81).count(timeout=0)
        except CancelledError:
            stopped.set()

    answers = ordered_map(work, [False, True], threads=2)
    next(answers)
    answers.close()
    assert stopped.wait(120)


def test_listing_all_solutions_has_a_limit(monkeypatch):
    monkeypatch.setattr("gridwright.search.solvable.MAX_LISTED_CELLS", 8100)
    with pytest.raises(gw.TooLarge, match="more than 100 solutions"):
        gw.Sudoku("." * 81).solve(limit=None)
