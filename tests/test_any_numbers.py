"""Survo tables on a list of numbers, and magic squares from a pool, with a sum, or most-perfect."""

import json

import numpy as np
import pytest
from oracle import all_solutions
from support import records, run

import gridwright as gw

PRIMES = [number for number in range(2, 200) if all(number % factor for factor in range(2, number))]
TABLE = [[1, 0, 3, 6], [0, 5, 6, 15], [7, 8, 0, 19], [12, 15, 13, 40]]
REPEATS = gw.Survo([6, 15, 19], [12, 15, 13], [row[:3] for row in TABLE[:3]], numbers=[2, 4, 4])
POOL = gw.Magic(3, [[17, 0, 0], [0, 59, 0], [47, 0, 0]], numbers=PRIMES)
PUZZLES = [
    REPEATS,
    gw.Survo([17, 5], [6, 7, 9], [[4, 0, 0], [0, 0, 0]], numbers=[1, 2, 2, 4, 5, 8]),
    gw.Survo([5, 5], [4, 6], numbers=[1, 2, 2, 5]),  # with the total of 1 to 4
    POOL,
    gw.Magic(3, [[17, 89, 0], [0, 0, 0], [0, 0, 0]], numbers=PRIMES, sum=177),
    gw.Magic(4, [[1, 8, 13, 0], [14, 0, 0, 0], [0] * 4, [0] * 4], type="most-perfect"),
]


def assert_agrees(puzzle):
    expected = all_solutions(puzzle.record(), limit=2000)
    assert {tuple(solution.ravel().tolist()) for solution in puzzle.solutions()} == expected
    assert puzzle.count() == len(expected) and len(puzzle.solve().solutions) == min(len(expected), 2)
    assert all(puzzle.check(np.reshape(solution, puzzle.givens.shape)) for solution in list(expected)[:3])


@pytest.mark.parametrize("seed", range(12))
def test_survo_against_cp_sat(seed):
    rng = np.random.default_rng(seed)
    table = rng.integers(1, (4, 10, 90)[seed % 3], (2 + seed % 2, 3))
    assert_agrees(gw.Survo(table.sum(1), table.sum(0), table * (rng.random(table.shape) < 0.2), numbers=table.ravel()))


@pytest.mark.parametrize("stated", [False, True])
@pytest.mark.parametrize(
    ("order", "type_name", "kept"),
    [
        (3, "magic", 0),
        (3, "semi-magic", 3),
        (3, "associative", 1),
        (4, "magic", 6),
        (4, "pandiagonal", 4),
        (4, "associative", 5),
        (4, "most-perfect", 3),
    ],
)
def test_pools_against_cp_sat(order, type_name, kept, stated):
    square = gw.magic_square(order, type_name, seed=1) + 1
    givens = square * (np.arange(square.size).reshape(square.shape) < kept)
    total = int(square[0].sum()) if stated else None
    assert_agrees(gw.Magic(order, givens, type=type_name, numbers=range(1, square.size + 4), sum=total))


def test_known_counts():
    assert gw.Magic(4, type="most-perfect").count() == 8 * 48
    assert gw.Magic(5, type="most-perfect").count() == 0
    assert gw.Magic(3, numbers=PRIMES, sum=177).count() == 8  # Ondrejka's square, the least on primes
    assert not gw.Magic(3, type="most-perfect").check(gw.magic_square(3))
    assert "most-perfect" in gw.magic_properties(gw.Magic(8, type="most-perfect").solve().solution)
    assert gw.Magic(3, sum=15) == gw.Magic(3)
    assert gw.Magic(3, sum=18).solve().reason == "3 rows of 18 add up to 54, but the numbers add up to 45"


def test_a_sum_that_only_the_givens_settle_makes_no_given_spare():
    puzzle = gw.Magic(3, [[2, 7, 6], [0] * 3, [0] * 3], numbers=range(1, 30))
    spare = [cell for cell in range(3) if puzzle.with_givens(puzzle.givens * (np.arange(3) != cell)).count() == 1]
    assert puzzle.spare_clues()["givens"] == [[1, cell + 1] for cell in spare] != [[1, 1], [1, 2], [1, 3]]


@pytest.mark.parametrize("format_name", ["text", "csv", "jsonl"])
def test_they_read_back(format_name):
    text = "\n".join(json.dumps(puzzle.record()) for puzzle in PUZZLES)
    assert list(gw.parse(run("convert", "-", "--format", format_name, stdin=text).stdout)) == PUZZLES


@pytest.mark.parametrize("puzzle", [puzzle for puzzle in PUZZLES if puzzle is not PUZZLES[2]], ids=str)
def test_they_are_explained_checked_and_drawn(puzzle):
    record, solution = json.dumps(puzzle.record()), puzzle.solve().solution
    placed = {cell: number for step in puzzle.explain() for cell, number in step.finding.placements}
    assert placed == {cell: solution.flat[cell] for cell in np.flatnonzero(puzzle.givens == 0)}
    assert puzzle.rate().grade and puzzle.rate().md is None
    solved = run("solve", "-", stdin=record).stdout
    assert run("check", "-", "--kind", puzzle.kind, stdin=solved).exit_code == 0 and puzzle.judge(solved).valid
    assert ("Place " in gw.to_svg(puzzle)) == ("numbers" in puzzle.settings())
    assert run("convert", "-", "--format=line", stdin=record).exit_code


def test_a_long_file_keeps_its_numbers():
    lines = f"{json.dumps(PUZZLES[2].record())}\n" * 600
    assert {each["status"] for each in records(run("solve", "-", "--format=jsonl", stdin=lines).stdout)} == {"none"}


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Complete this matrix:\n{matrix}\nwhere 0 is empty. Use the numbers [2, 4, 4], each once."
            for matrix in (TABLE, np.array(TABLE), "\n".join(" ".join(map(str, row)) for row in TABLE))
        ),
        "1,,3,6\n,5,6,15\n7,8,,19\n12,15,13,\nnumbers,2,4,4",
        json.dumps({"puzzle": TABLE, "candidate_numbers": [2, 4, 4]}),
    ],
)
def test_tables_as_reasoning_benchmarks_pose_them(text):
    assert list(gw.parse(text)) == [REPEATS]


def test_what_needs_the_usual_numbers_refuses_others():
    for method in gw.solve_by_matrices, gw.solve_by_swaps:
        with pytest.raises(gw.InvalidInput, match="for tables of 1 to 9 only"):
            method(REPEATS)
    with pytest.raises(gw.InvalidInput, match="needs 9 numbers, or 3 for just its empty cells, not 4"):
        gw.Survo.from_record(REPEATS.record() | {"numbers": [1, 2, 3, 4]})


def test_the_numbers_tell_puzzles_apart():
    transposed = gw.Survo(REPEATS.column_sums, REPEATS.row_sums, REPEATS.givens.T, numbers=REPEATS.numbers)
    others = [
        gw.Survo.from_record(REPEATS.record() | {"numbers": [3, 3, 4]}),
        gw.Magic(3, POOL.givens, numbers=PRIMES[1:]),
    ]
    turned = gw.Magic(3, np.rot90(POOL.givens), numbers=PRIMES)
    assert list(gw.dedupe([REPEATS, POOL, transposed, turned, *others])) == [REPEATS, POOL, *others]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("survo", {"size": 3, "repeats": True, "grade": "medium"}),
        ("survo", {"size": "2x3", "numbers": "2,3,5,5,7,11", "open": True}),
        ("magic", {"size": 3, "numbers": PRIMES}),
        ("magic", {"size": 4, "numbers": PRIMES, "sum": 240, "grade": "medium"}),
        ("magic", {"size": 4, "numbers": "11-26", "type": "most-perfect"}),
    ],
)
def test_generating(kind, options):
    (puzzle,) = gw.generate(kind, seed=1, **options)
    assert all_solutions(puzzle.record()) == {tuple(np.ravel(puzzle.extra["solution"]).tolist())}
    assert "numbers" in puzzle.record() and options.get("grade") in (None, puzzle.rate().grade)


def test_numbers_that_make_no_square_are_refused():
    with pytest.raises(gw.UnmetRequest, match="make no such square"):
        list(gw.generate("magic", size=3, numbers=PRIMES[:20]))


def test_a_notebook_shows_a_result():
    html = gw.Magic(3).solve(limit=None)._repr_html_()
    assert html.count("<svg") == 2 and "multiple" in html and "the first 2 of 8" in html
    assert "18" in gw.Magic(3, sum=18).solve()._repr_html_()
    cube = gw.Puzzle(gw.Rules((1, 1, 2), [1, 2], [gw.Group([0, 1], "<b>")], givens=[[[1, 1]]])).solve()._repr_html_()
    assert "&lt;b&gt;" in cube and "<svg" not in cube
