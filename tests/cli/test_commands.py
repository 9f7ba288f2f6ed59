import csv
import json

import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, records, run

TWO_WAYS = "0 0 3 / 0 0 7 / 5 5"
NO_WAY = "55" + SUDOKU[2:]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["solve", SUDOKU], 0),
        (["solve", TWO_WAYS], 0),
        (["solve", NO_WAY], 1),
        (["solve", SUDOKU[1:]], 2),
        (["solve", "missing.txt"], 2),
        (["solve", "."], 2),
        (["solve", SUDOKU, "--limit=0"], 2),
        (["solve", SUDOKU, "--limit=3", "--all"], 2),
        (["solve", SUDOKU, "--kind=magic"], 2),
        (["count", NO_WAY], 0),
        (["count", "." * 81, "--timeout=0.05"], 1),
        (["check", SUDOKU, SUDOKU_SOLVED], 0),
        (["check", SUDOKU_SOLVED], 0),
        (["check", SUDOKU], 1),
        (["check", SUDOKU, "1 2 / 3 4"], 2),
    ],
)
def test_exit_status(arguments, status):
    result = run(*arguments)
    assert (result.exit_code, bool(result.stderr)) == (status, status == 2)


def test_unknown_keys_are_carried_and_old_answers_are_not():
    record = {"id": "é", "tags": {"a": [1]}, **SURVO, "status": "none", "reason": "stale"}
    (answer,) = records(run("solve", json.dumps(record), "--format=jsonl").stdout)
    expected = {"id": "é", "tags": {"a": [1]}, **SURVO, "givens": [[0] * 4] * 4}
    assert answer == expected | {"status": "unique", "solution": SURVO_SOLVED}


@pytest.mark.parametrize("format_name", ["text", "line", "jsonl", "csv"])
def test_no_format_hides_a_second_solution(format_name):
    assert "multiple" in run("solve", TWO_WAYS, "--format", format_name).stdout


@pytest.mark.parametrize(("option", "listed"), [("--all", 8), ("--limit=2", 2), ("--limit=100", 8)])
def test_listing_solutions(option, listed):
    square = '{"kind": "magic", "order": 3}'
    assert len(records(run("solve", square, option, "--format=jsonl").stdout)[0]["solutions"]) == listed
    assert len(set(run("solve", square, option, "--format=line").stdout.splitlines())) == listed


def test_count_says_when_it_stopped_early():
    answers = records(run("count", "-", "--limit=3", "--format=jsonl", stdin=f"{TWO_WAYS}\n{'.' * 81}").stdout)
    assert [(answer["count"], answer["exact"]) for answer in answers] == [(2, True), (3, False)]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_bad_line_keeps_its_place_and_the_rest_are_answered(threads):
    lines = ['{"kind": "sudoku", "giv', SUDOKU, '{"id": 7, "kind": "magic", "order": 99}', TWO_WAYS, NO_WAY]
    result = run("solve", "-", "--format=jsonl", "--threads", threads, stdin="\n".join(lines))
    answers = records(result.stdout)
    assert [answer["status"] for answer in answers] == ["invalid", "unique", "invalid", "multiple", "none"]
    assert (answers[2]["id"], result.exit_code) == (7, 2)
    assert [line.split(":")[1][:7] for line in result.stderr.splitlines()] == [" line 1", " line 3"]


@pytest.mark.parametrize("format_name", ["text", "line", "jsonl"])
def test_check_accepts_what_solve_prints(tmp_path, format_name):
    puzzles, answers = tmp_path / "puzzles", tmp_path / "answers"
    puzzles.write_text(f"{SUDOKU}\n{json.dumps(SURVO)}\n2 0 0 / 0 5 1 / 0 0 0\n")
    run("solve", puzzles, "--format", format_name, "-o", answers)
    result = run("check", puzzles, answers, "--format=jsonl")
    assert [(answer["valid"], answer["faults"]) for answer in records(result.stdout)] == [(True, [])] * 3


def test_check_without_an_answer_takes_the_solution_or_the_entries():
    for key in "solution", "entries":
        assert run("check", json.dumps({**SURVO, key: SURVO_SOLVED})).exit_code == 0


def test_check_wants_one_answer_for_each_puzzle():
    assert "fewer answers" in run("check", "-", SUDOKU_SOLVED, stdin=f"{SUDOKU}\n{SUDOKU}").stderr
    assert "more answers" in run("check", SUDOKU, "-", stdin=f"{SUDOKU_SOLVED}\n{SUDOKU_SOLVED}").stderr


def test_convert_refuses_to_drop_a_rule():
    result = run("convert", json.dumps({"givens": SUDOKU, "diagonals": True}), "--format=line")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "diagonals" in result.stderr


def test_an_id_stays_text():
    record = json.dumps({"id": "=1+1\x1b[2J", **SURVO})
    assert list(csv.reader(run("solve", record, "--format=csv").stdout.splitlines()))[1][0].startswith("'=")
    assert "\x1b" not in run("solve", record).stdout


def test_the_input_is_never_overwritten(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(SUDOKU)
    assert run("solve", path, "-o", path).exit_code == 2
    assert path.read_text() == SUDOKU


def test_an_old_output_file_gives_way_only_to_results(tmp_path):
    path = tmp_path / "out.jsonl"
    path.write_text("precious")
    for bad in "missing.txt", SUDOKU[1:]:
        assert run("solve", bad, "-o", path).exit_code == 2
        assert path.read_text() == "precious"
    run("solve", SUDOKU, "-o", path)
    assert records(path.read_text())[0]["status"] == "unique"
    assert list(tmp_path.iterdir()) == [path]


def test_a_list_that_reaches_the_limit_says_so(monkeypatch):
    monkeypatch.setattr("gridwright.cli.work.solve.MAX_LISTED_CELLS", 810)
    result = run("solve", "." * 81, "--all", "--format=jsonl")
    (answer,) = records(result.stdout)
    assert (answer["status"], len(answer["solutions"]), answer["cut_short"], result.exit_code) == (
        "multiple",
        10,
        True,
        1,
    )


def test_check_takes_the_solution_beside_a_puzzle():
    assert run("check", SUDOKU, run("solve", SUDOKU, "--format=csv").stdout).exit_code == 0


@pytest.mark.parametrize("label", ["\n=1+1", "\r\n=1+1", " \n +1", "\t@A1", "\x0b-1", "\xa0=1", "\0=1", "＝1+1"])
def test_an_id_cannot_hide_a_formula_behind_blanks(label):
    table = run("solve", json.dumps({"id": label, "givens": SUDOKU}), "--format=csv").stdout_bytes.decode()
    assert f"'{label}" in table
