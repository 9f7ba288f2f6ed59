"""Seeds, repeats, giving up and output."""

import csv
import io
import os
import re
from itertools import islice

import pytest
from support import records, run, run_apart

import gridwright as gw


def sudoku(n, seed=1, rating=False, **options):
    return gw.generate("sudoku", n, seed=seed, rating=rating, **options)


def generated(*arguments):
    return run("generate", "sudoku", "--seed", 1, *arguments)


@pytest.mark.parametrize(("n", "options"), [(2000, {}), (50, {"grade": "hard"}), (60, {"size": 4})], ids=str)
def test_neither_threads_nor_n_change_the_puzzles(n, options):
    alone = list(sudoku(n, threads=1, **options))
    assert list(sudoku(n, threads=3, **options)) == alone
    assert list(sudoku(5, **options)) == alone[:5]


def test_a_list_is_made_only_once():
    puzzles = sudoku(3)
    listed = list(puzzles)
    assert listed[0] is puzzles[0]


def test_neighbouring_seeds_share_no_puzzle():
    puzzles = [puzzle for seed in range(5) for puzzle in sudoku(400, seed)]
    assert len(list(gw.dedupe(puzzles))) == 2000


def test_a_drawn_seed_is_reported():
    drawn = sudoku(3, seed=None)
    assert list(sudoku(3, drawn.seed)) == list(drawn) != list(sudoku(3, seed=None))
    result = run("generate", "sudoku", "--no-rating")
    seed = re.fullmatch(r"gridwright: seed (\d+)\n", result.stderr)[1]
    assert run("generate", "sudoku", "--no-rating", "--seed", seed).stdout == result.stdout


def test_a_loop_is_lazy_and_an_index_works():
    assert list(islice(sudoku(10**12), 3)) == sudoku(3)[:] == [sudoku(3)[index] for index in range(3)]
    assert len(sudoku(0)) == 0


def test_the_minimal_4x4_puzzles_run_out_at_their_published_number():
    with pytest.raises(gw.UnmetRequest, match="found 36 of 40 minimal 4×4 Sudoku") as unmet:
        list(sudoku(40, size=4, minimal=True))
    assert unmet.value.count == len(unmet.value.puzzles) == 36


def test_equivalents_of_excluded_puzzles_are_passed_over(tmp_path):
    puzzles = list(sudoku(8))
    assert list(sudoku(3, exclude=[puzzle.canonical() for puzzle in puzzles[:5]])) == puzzles[5:]
    generated("-n", 5, "-o", tmp_path / "old.csv")
    rest = generated("-n", 3, "--exclude", tmp_path / "old.csv", "--format=jsonl").stdout
    assert list(gw.parse(rest)) == puzzles[5:]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--size 4 --jigsaw --grade extreme --tries 50", "found 0 of 1 extreme 4×4 jigsaw Sudoku"),
        ("--givens 16", "at least 17 givens"),
        ("--givens 30 --symmetry quarter-turn", "no pattern"),
        ("--grade easy --er 4-5", "easy means an ER"),
        ("--size 6 --diagonals --windows", "no full grid"),
        ("--givens 70 --grade extreme --tries 100", "124 tries"),
        ("--givens 70 --grade extreme --timeout 0.01", "timeout of 0.01 s"),
    ],
)
def test_a_request_that_cannot_be_met_ends_with_the_reason(arguments, reason):
    result = generated(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_what_was_found_is_written(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text("old")
    assert generated("--givens", 70, "--grade=extreme", "--tries=1", "-o", path).exit_code == 1
    assert path.read_text() == "old"
    assert generated("-n", 40, "--size", 4, "--minimal", "-o", path).exit_code == 1
    assert len(list(gw.read(path))) == 36


@pytest.mark.parametrize(
    "options",
    [
        {"size": 26},
        {"size": "4x6"},
        {"size": 7},
        {"size": "nine"},
        {"box": "2x2", "size": 9},
        {"grade": "tough"},
        {"givens": 81},
        {"givens": "30-20"},
        {"givens": 25.5},
        {"givens": True},
        {"er": "nan"},
        {"er": 3, "size": 6},
        {"symmetry": "spiral"},
        {"symmetry": 2},
        {"technique": "guessing"},
        {"technique": []},
        {"practice": True},
        {"killer": "yes"},
        {"colour": "red"},
        {"seed": -1},
        {"exclude": 3},
        {"n": -1},
    ],
    ids=str,
)
def test_a_wrong_option_is_refused_at_once(options):
    with pytest.raises(gw.InvalidInput):
        gw.generate("sudoku", **options)


def test_a_wrong_option_does_not_load_numba():
    result = run_apart("generate", "sudoku", "--size=7", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 2
    assert "numba" not in result.stderr


@pytest.mark.parametrize("format_name", ["text", "line", "jsonl", "csv"])
def test_the_output_can_be_read_back(format_name):
    assert list(gw.parse(generated("-n", 9, "--format", format_name).stdout)) == list(sudoku(9))


def test_steps_are_those_of_explain():
    (record,) = records(generated("--steps", "--format=jsonl").stdout)
    assert record["steps"] == gw.Sudoku(record["givens"]).explain().record()["steps"]
    assert record["steps"][0]["text"] in generated("--steps").stdout


def test_no_format_drops_a_rule_in_silence():
    killer = ["--size", 4, "--killer"]
    assert generated(*killer, "--format=line").exit_code == 2
    assert "Cages" in generated(*killer).stdout
    (row,) = csv.DictReader(io.StringIO(generated(*killer, "--format=csv").stdout))
    assert records(row["cages"]) == [records(generated(*killer, "--format=jsonl").stdout)[0]["cages"]]


@pytest.mark.parametrize(
    "arguments", ["-n 2500 --no-rating", "-n 9", "-n 3 --size 4 --killer --jigsaw", "--technique pointing --practice"]
)
def test_parquet_holds_the_same_records(tmp_path, arguments):
    parquet = pytest.importorskip("pyarrow.parquet")
    assert generated(*arguments.split(), "-o", tmp_path / "out.parquet").exit_code == 0
    expected = records(generated(*arguments.split(), "--format=jsonl").stdout)
    rows = parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert [{key: row[key] for key in record} for row, record in zip(rows, expected, strict=True)] == expected


@pytest.mark.parametrize("variant", ["--box=3x2", "--box=1x6", "--diagonals"])
def test_text_is_never_read_back_as_another_puzzle(variant, tmp_path):
    request = "generate", "sudoku", "--size=6", variant, "--seed=1", "--no-rating"
    run(*request, "-o", tmp_path / "out.txt")
    assert list(gw.read(tmp_path / "out.txt")) == list(gw.parse(run(*request, "--format=jsonl").stdout))
