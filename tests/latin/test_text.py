"""The four kinds as drawings, lines and CSV, and Tatham's game IDs."""

import json
from contextlib import suppress

import numpy as np
import pytest
from latin_samples import KINDS, random_record
from support import SUDOKU, records, run

import gridwright as gw

FUTOSHIKI = """Futoshiki
+---+---+---+
| . > . | . |
+---+-v-+---+
| . | . | . |
+---+---+-^-+
| 1 | . < . |
+---+---+---+
"""
CALCUDOKU = """KenKen
+---+---+---+
|6x     |1  |
| .   . | . |
+---+---+---+
|2- |3  |5  |
| . | . | . |
+   +   +   +
|   |   |   |
| . | . | . |
+---+---+---+
"""
SKYSCRAPERS = """Skyscrapers
        3
  +---+---+---+
  | . | . | . | 2
  +---+---+---+
  | . | . | . |
  +---+---+---+
1 | . | . | . |
  +---+---+---+
    1
"""
GAME_IDS = ["3:_b_aba_,a3m6s1", "3:0,0L,0,0D,0,0,0,0,1U,", "3:1/2////3//////2,d1d"]


def clues(text):
    (puzzle,) = gw.parse(text)
    return [
        " ".join(map(str, [*each.pop("cells"), *list(each.values())[1:]])) for each in puzzle.record()["constraints"]
    ]


def test_typed_drawings():
    assert clues(FUTOSHIKI) == ["r1c1 r1c2", "r1c2 r2c2", "r3c3 r2c3", "r3c3 r3c2"]
    assert clues(CALCUDOKU) == ["r1c1 r1c2 * 6", "r1c3 None 1", "r2c1 r3c1 - 2", "r2c2 r3c2 None 3", "r2c3 r3c3 None 5"]
    assert clues(SKYSCRAPERS) == ["r1c2 r2c2 r3c2 3", "r3c1 r2c1 r1c1 1", "r3c1 r3c2 r3c3 1", "r1c3 r1c2 r1c1 2"]


def test_a_game_id_is_not_taken_for_a_header():
    ids = """6:_a_aa__a_6a_5aab_a_3a__bb_aa_a3_,s2m6a9s1s1d2m6a9a11a7d2s1s1m60m18d2
6:a_aa_3a__a_5a__a3__a__a_aa__a3_aa_a_,d3d2m80d2a6m6m60s2a7m6s4d2a9a9s3s1s1"""
    assert [(each.kind, each.count()) for each in gw.parse(ids)] == [("calcudoku", 1)] * 2


def test_drawings_among_other_puzzles():
    text = "".join(["Calcudoku\n", GAME_IDS[0], "\n", FUTOSHIKI, CALCUDOKU, SUDOKU, "\n", SKYSCRAPERS])
    kinds = ["calcudoku", "futoshiki", "calcudoku", "sudoku", "skyscrapers"]
    assert [puzzle.kind for puzzle in gw.parse(text.replace("\n", "\r\n"))] == kinds


@pytest.mark.parametrize("format_name", ["text", "line", "csv"])
@pytest.mark.parametrize("size", [3, 4, 9])
@pytest.mark.parametrize("kind", KINDS)
def test_what_is_written_reads_back(kind, size, format_name):
    request = ["generate", kind, "-n", 2, "--size", size, "--seed", 1, "--grade", "easy", "--format"]
    made = run(*request, "jsonl").stdout
    for text in run(*request, format_name).stdout, run("convert", "-", "--format", format_name, stdin=made).stdout:
        assert list(gw.parse(text)) == list(gw.parse(made))


@pytest.mark.parametrize("format_name", ["text", "csv"])
@pytest.mark.parametrize("kind", KINDS)
def test_clues_that_cannot_be_drawn_are_kept(kind, format_name):
    random = np.random.default_rng(4)
    made = "".join(json.dumps(random_record(kind, random)) + "\n" for _ in range(25))
    back = gw.parse(run("convert", "-", "--format", format_name, stdin=made).stdout)
    assert [each.equivalence_key() for each in back] == [each.equivalence_key() for each in gw.parse(made)]


@pytest.mark.parametrize("format_name", ["text", "line"])
def test_a_long_file_of_latin_squares_is_no_file_of_sudoku(format_name):
    one = run("convert", "-", "--format", format_name, stdin=json.dumps({"kind": "latin", "givens": SUDOKU})).stdout
    many = run("convert", "-", "--format", "jsonl", stdin=(one + "\n" * (format_name == "text")) * 1500).stdout
    assert [record["kind"] for record in records(many)] == ["latin"] * 1500


def test_an_option_names_the_kind_of_a_bare_line():
    assert run("count", SUDOKU, "--kind", "latin", "--limit", 3).stdout.split()[-1:] != ["1"]


@pytest.mark.parametrize("kind", KINDS)
def test_check_accepts_what_solve_prints(kind, tmp_path):
    run("generate", kind, "-n", 2, "--seed", 1, "-o", puzzles := tmp_path / "puzzles.txt")
    (answers := tmp_path / "answers.txt").write_text(run("solve", puzzles).stdout)
    assert run("check", puzzles, answers).exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FUTOSHIKI.replace(">", "="), "'=' between two cells"),
        (FUTOSHIKI.replace("| . | . | . |\n", ""), "row 2 of this drawing"),
        (FUTOSHIKI.replace("Futoshiki", "Skyscrapers"), "has signs"),
        (CALCUDOKU.replace("6x", "  "), "the cage at r1c1 has no clue"),
        (CALCUDOKU.replace("6x", "6^"), "needs one such as"),
        (SKYSCRAPERS.replace("        3", "      3"), "not in line"),
        ("futoshiki:.........:>_", "2 edges after its givens, but needs 12"),
        (GAME_IDS[0] + "d3", "4 clues, but its size needs 3"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(gw.InvalidInput, match=message):
        list(gw.parse(text))


def test_damaged_text_is_read_or_refused():
    random, drawings = np.random.default_rng(5), [FUTOSHIKI, CALCUDOKU, SKYSCRAPERS]
    lines = [run("convert", "-", "--format", "line", stdin=text).stdout for text in drawings]
    read = 0
    for text in [*drawings, *lines, *GAME_IDS] * 150:
        at, length = random.integers(len(text)), random.integers(3)
        with suppress(gw.GridwrightError):
            read += len(list(gw.parse(text[:at] + random.choice(list("+-|<v:/,.09az² \n")) + text[at + length :])))
    assert read > 50


def test_a_small_solution_may_be_a_string():
    record = {"kind": "latin", "givens": "1...3....", "solution": "123231312"}
    assert run("check", "-", stdin=json.dumps(record)).exit_code == 0


@pytest.mark.parametrize("size", [5, 6])
def test_a_printed_solution_is_no_sudoku(size):
    (puzzle,) = gw.generate("futoshiki", size=size, seed=1)
    solved = run("solve", json.dumps(puzzle.record())).stdout
    assert run("check", "-", stdin=solved).exit_code == 0
