"""Published counts and solutions, and outside collections."""

import itertools
import json

import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid

import gridwright as gw
from gridwright.search.implied import with_implied_lines


def test_published_solutions():
    assert gw.Sudoku(SUDOKU).solve().solution.tolist() == grid(SUDOKU_SOLVED).tolist()
    assert gw.Survo.from_record(SURVO).solve().solution.tolist() == SURVO_SOLVED


@pytest.mark.parametrize(
    ("order", "kind", "up_to_symmetry"),  # OEIS A006052, A271103, A027567 and A081262
    [
        (2, "magic", 0),
        (3, "magic", 1),
        (4, "magic", 880),
        (3, "semi-magic", 9),
        (4, "semi-magic", 68_688),
        (3, "pandiagonal", 0),
        (4, "pandiagonal", 48),
        (4, "associative", 48),
    ],
)
def test_magic_counts(order, kind, up_to_symmetry):
    assert gw.Magic(order=order, type=kind).count() == 8 * up_to_symmetry


def test_there_are_288_small_sudoku_grids():  # OEIS A107739
    assert gw.Sudoku("." * 16).count() == 288


def test_there_are_161280_latin_squares_of_order_5():  # OEIS A002860
    assert gw.Sudoku("." * 25, box=[1, 5]).count() == 161_280


def increasing_sums(count, length, total):
    least, size = length * (length + 1) // 2, count * length
    sums = itertools.combinations(range(least, length * (size + 1) - least + 1), count)
    return [vector for vector in sums if sum(vector) == total]


@pytest.mark.parametrize(("height", "width", "expected"), [(2, 3, 18), (2, 5, 278), (3, 4, 583)])
def test_mustonens_counts_of_open_survo_puzzles(height, width, expected):
    total = sum(range(height * width + 1))
    pairs = itertools.product(increasing_sums(height, width, total), increasing_sums(width, height, total))
    assert (gw.solve_many(gw.Survo(*pair) for pair in pairs).counts == 1).sum() == expected


@pytest.mark.parametrize("name", ["hard_cases.jsonl", "survo/published.jsonl"])
def test_cases_with_a_known_status(corpus, name):
    for line in (corpus / name).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if case["expect"] == "invalid":
            with pytest.raises(gw.InvalidInput):
                list(gw.parse(line))
            continue
        (puzzle,) = gw.parse(line)
        result = puzzle.solve()
        assert result.status == case["expect"], case["id"]
        assert all(puzzle.check(solution) for solution in result.solutions), case["id"]
        if "expect_solution" in case:
            assert result.solution.tolist() == case["expect_solution"]
        if "expect_count" in case:
            assert puzzle.count() == case["expect_count"], case["id"]


@pytest.mark.parametrize(
    ("name", "most", "count"),
    [
        ("sudoku/17_givens.txt", 2000, 1),
        ("sudoku/top1465.txt", 1465, 1),
        ("sudoku/hardest_1106.txt", 375, 1),
        ("sudoku/serg.txt", 1000, 2),
        ("sudoku/16x16_top44.txt", 44, 1),
        ("survo/open_5x5_unique.jsonl", 300, 1),
    ],
)
def test_collections(corpus, name, most, count):
    puzzles = list(itertools.islice(gw.read(corpus / name), most))
    batch = gw.solve_many(puzzles, threads=2)
    assert batch.counts.tolist() == [count] * most
    assert all(puzzle.check(solution) for puzzle, solution in zip(puzzles, batch.solutions, strict=True))


def test_csplib_completions(corpus):
    puzzles = [puzzle for path in corpus.glob("magic/csplib019/*.dat") for puzzle in gw.read(path)]
    assert len(puzzles) == 20
    assert all(puzzle.check(puzzle.solve(limit=1).solution) for puzzle in puzzles)


def test_a_25_by_25_sudoku(corpus):
    puzzle = next(gw.read(corpus / "sudoku/25x25_lloyd.txt"))
    assert puzzle.check(puzzle.solve(limit=1).solution)


@pytest.mark.parametrize("kind", ["magic", "semi-magic", "associative"])
def test_the_largest_magic_squares_with_givens(kind):
    givens = np.zeros((20, 20), int)
    givens[0, :3] = 7, 300, 41
    puzzle = gw.Magic(givens=givens, type=kind)
    result = puzzle.solve()
    assert result.status == "multiple"
    assert all(puzzle.check(solution) for solution in result.solutions)


@pytest.mark.parametrize("shape", [(20, 20), (4, 100), (1, 400)])
def test_the_largest_open_survo_puzzles(shape):
    table = np.random.default_rng(1).permutation(400).reshape(shape) + 1
    puzzle = gw.Survo(table.sum(axis=1), table.sum(axis=0))
    assert puzzle.check(puzzle.solve().solution)


def test_a_pandiagonal_square_of_order_5_has_120_magic_patterns_of_five_cells():
    assert len(with_implied_lines(gw.Magic(order=5, type="pandiagonal").rules).lines) == 120


def test_the_largest_sudoku_with_windows_and_diagonals():
    puzzle = gw.Sudoku("." * 625, windows=True, diagonals=True)
    assert puzzle.check(puzzle.solve(limit=1).solution)
