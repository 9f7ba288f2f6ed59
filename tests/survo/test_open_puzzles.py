import itertools

import numpy as np
import pytest

import gridwright as gw
from gridwright.kernels.jit import uncached
from gridwright.search.deadline import Deadline
from gridwright.survo.open import search
from gridwright.survo.open.bounds import fit_to_rows, new_bounds
from gridwright.survo.open.search import OpenPuzzles
from gridwright.survo.open.sums import SumVectors

NO_LIMIT = Deadline(0)
fit = uncached(lambda bounds, row_sums: fit_to_rows(bounds[0], row_sums))


def pair_by_pair(row_vectors, column_vectors):
    pairs = itertools.product(row_vectors.tolist(), column_vectors.tolist())
    batch = gw.solve_many(itertools.starmap(gw.Survo, pairs))
    return batch.solutions[batch.counts == 1]


def test_vectors_are_ranked_in_lexicographic_order():
    increasing = itertools.combinations(range(1, 43), 3)
    expected = [list(sums) for sums in increasing if sum(sums) == 78 and sums[0] >= 10 and sums[0] + sums[1] >= 36]
    vectors = SumVectors(lines=3, length=4)
    assert vectors.between(0, vectors.count).tolist() == expected
    assert vectors.between(100, 1000).tolist() == expected[100:]
    opposite = [expected.index([52 - total for total in reversed(sums)]) for sums in expected]
    assert vectors.turns(np.array(expected)).tolist() == list(map(min, enumerate(opposite)))


@pytest.mark.parametrize("shape", [(2, 2), (4, 3), (5, 5), (13, 2), (10, 3), (7, 4), (6, 5)])
def test_each_limit_is_what_the_best_table_leaves(shape):
    rng, bounds, numbers = np.random.default_rng(1), new_bounds(*shape), np.arange(1, shape[0] * shape[1] + 1)
    for _ in range(10):
        row_sums = np.sort(rng.permutation(numbers).reshape(shape).sum(axis=1))
        fit(bounds, row_sums)
        for bound in range(bounds["count"][0]):
            u, v = bounds["row_weights"][0, bound, : shape[0]], bounds["column_weights"][0, : shape[1], bound]
            assert bounds["limits"][0, bound] == np.sort(np.add.outer(u, v), axis=None) @ numbers - u @ row_sums


@pytest.mark.parametrize(("shape", "samples"), [((4, 4), 6), ((6, 3), 8), ((9, 2), 40), ((12, 2), 3)])
def test_walking_agrees_with_solving_every_pair(shape, samples):
    puzzles = OpenPuzzles(*shape)
    columns = puzzles.columns.between(0, puzzles.columns.count)
    for start in np.random.default_rng(1).integers(puzzles.rows.count, size=samples):
        rows = puzzles.rows.between(start, start + 2)  # the second has the witnesses of the first to draw on
        found = np.concatenate([puzzles.with_rows(row_sums, NO_LIMIT) for row_sums in rows])
        assert np.array_equal(found, pair_by_pair(rows, columns))


def test_one_vector_of_column_sums_against_many_of_rows():
    puzzles, column_sums = OpenPuzzles(5, 3), np.array([22, 41, 57])
    rows = puzzles.rows.between(0, puzzles.rows.count)
    expected = pair_by_pair(rows, column_sums[None])
    assert len(expected) > 10
    assert np.array_equal(puzzles.with_columns(rows, column_sums, NO_LIMIT), expected)


def test_undecided_pairs_go_to_the_other_solvers(monkeypatch):
    def forgetful_settle(task, *others):
        settle(task, *others)
        task["tables"][0, ::2] = 0

    puzzles, settle = OpenPuzzles(4, 3), search.settle
    _, expected = puzzles.share(range(puzzles.rows.count), NO_LIMIT)
    monkeypatch.setattr(search, "settle", forgetful_settle)
    assert np.array_equal(puzzles.share(range(puzzles.rows.count), NO_LIMIT)[1], expected)


@pytest.mark.parametrize("side", [2, 3, 4])
def test_no_pair_that_a_symmetry_maps_to_itself_has_one_solution(side):
    vectors = SumVectors(side, side)
    rows = vectors.between(0, vectors.count)
    for columns in (rows, vectors.complements(rows)):
        assert set(gw.solve_many(map(gw.Survo, rows.tolist(), columns.tolist())).counts) in ({0}, {0, 2})


@pytest.mark.parametrize(("size", "count"), [("2x2", 1), ("2x5", 278), ("3x3", 38), ("4x3", 583), ("4x4", 5327)])
def test_the_generator_finds_mustonens_counts(size, count):
    with pytest.raises(gw.UnmetRequest, match="there are no others") as unmet:
        list(gw.generate("survo", count + 1, size=size, open=True, rating=False, seed=1))
    assert len(unmet.value.puzzles) == count
    assert (gw.solve_many(unmet.value.puzzles).counts == 1).all()
