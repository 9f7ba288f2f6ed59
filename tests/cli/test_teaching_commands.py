import csv
import json
import os
import re

import pytest
from support import HARD_SUDOKU, HARDEST_SUDOKU, ROOT, SUDOKU, SUDOKU_SOLVED, grid, records, run, run_apart

TWO_WAYS, NO_WAY = "." * 18 + SUDOKU_SOLVED[18:], "55" + SUDOKU[2:]


@pytest.mark.parametrize("format_name", ["text", "line", "jsonl", "csv"])
@pytest.mark.parametrize(
    ("command", "statuses"), [("hint", [0, 0, 0, 1, 2]), ("explain", [0, 0, 0, 1, 2]), ("rate", [0, 0, 1, 1, 2])]
)
def test_exit_statuses(command, statuses, format_name):
    results = [
        run(command, text, "--format", format_name) for text in (SUDOKU, SUDOKU_SOLVED, TWO_WAYS, NO_WAY, SUDOKU[1:])
    ]
    assert [result.exit_code for result in results] == statuses
    assert "solution" in results[2].stdout or "multiple" in results[2].stdout


def test_rate_keeps_the_order_and_the_bad_lines():
    lines = [SUDOKU, "nonsense" + SUDOKU[8:], TWO_WAYS, *[HARD_SUDOKU] * 30, HARDEST_SUDOKU]
    rows = list(
        csv.DictReader(
            run("rate", "-", "--format=csv", "--depth", "--threads=2", stdin="\n".join(lines)).stdout.splitlines()
        )
    )
    assert [row["status"] for row in rows[:4]] == ["unique", "invalid", "multiple", "unique"]
    assert [row["er"] for row in rows[:-1]] == ["1.2", "", "", *["3.8"] * 30]
    assert (rows[-1]["er"], rows[-1]["te_depth"]) == ("10.7", "2")


def test_records_keep_their_own_keys_and_lose_old_answers():
    record = {"id": 7, "kind": "sudoku", "givens": grid(SUDOKU).tolist(), "reason": "old"}
    (rated,), (explained,), (hinted,) = (
        records(run(command, json.dumps(record), "--format=jsonl").stdout) for command in ("rate", "explain", "hint")
    )
    assert [rated[key] for key in ("id", "grade", "er", "ep", "ed")] == [7, "easy", 1.2, 1.2, 1.2]
    assert explained["steps"][0].items() <= hinted["step"].items()
    assert (hinted["step"]["placements"], hinted["step"]["eliminations"]) == ([[1, 6, 8]], [])
    assert not any("reason" in answer for answer in (rated, explained, hinted))


def test_show_work_prints_the_table_and_the_matrices():
    text = run("explain", HARD_SUDOKU, "--show-work").stdout
    for heading in (
        "Candidates, with",
        "Candidates in box 6, sorted",
        "The columns with 2 to 3 marks",
        "These 3 columns touch only 3 rows",
    ):
        assert heading in text


def test_pictures_are_written_for_each_step(tmp_path):
    (record,) = records(run("explain", SUDOKU, "--pictures", tmp_path / "new", "--format=jsonl").stdout)
    assert len(list(tmp_path.glob("new/puzzle-1-step-*.svg"))) == len(record["steps"])


def test_an_unknown_technique_is_refused_without_numba():
    result = run_apart("explain", SUDOKU, "--techniques=x-wng", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 2 and "did you mean X-wing" in result.stderr and "numba" not in result.stderr


def test_a_cold_cache_and_a_warm_one_agree(tmp_path):
    environment = os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path)}
    cold, warm = (run_apart("hint", SUDOKU, env=environment) for _ in range(2))
    assert cold.stdout == warm.stdout == run("hint", SUDOKU).stdout
    assert list(tmp_path.rglob("hidden_single*")) and not list(tmp_path.rglob("forcing_chain*"))


def test_an_explanation_passes_quickly_over_the_solved_cells_of_a_grid_of_marks():
    lines = run("explain", ROOT / "examples" / "marks.txt").stdout.splitlines()
    assert lines[0] == " 1-57. Singles: 57 cells with only one mark."
    assert lines[1].startswith("   58. XY-wing")


def test_a_practice_position_tells_a_naked_single_from_a_filled_cell():
    request = ["generate", "sudoku", "--technique=naked single", "--practice", "--seed=1"]
    (record,), text = records(run(*request, "--format=jsonl").stdout), run(*request).stdout
    lone = [str(marks[0]) for row in record["candidates"] for marks in row if len(marks) == 1]
    assert re.findall(r"\*(\d)", text) == lone != []
    assert records(run("solve", "-", "--format=jsonl", stdin=text).stdout)[0]["solution"] == record["solution"]
