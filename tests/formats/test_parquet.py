"""Parquet as the commands write it, read by pyarrow and pandas."""

import io
import json

import pytest
from support import HARD_SUDOKU, SUDOKU, mixed_puzzles, records, run

import gridwright as gw

pandas, parquet = pytest.importorskip("pandas"), pytest.importorskip("pyarrow.parquet")
OPEN_SURVO = {"kind": "survo", "row_sums": [18, 11, 16], "column_sums": [21, 7, 17]}


def both(*command, stdin=None):
    """The table, and the records of JSON Lines."""
    table = run(*command, "--format=parquet", stdin=stdin).stdout_bytes
    return parquet.read_table(io.BytesIO(table)), records(run(*command, "--format=jsonl", stdin=stdin).stdout)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


@pytest.mark.parametrize(
    "command", [["generate", "sudoku", "-n2", "--seed=1", "--steps"], ["explain", HARD_SUDOKU], ["hint", SUDOKU]]
)
def test_steps_are_typed(command):
    table, expected = both(*command)
    assert without_nulls(table.to_pylist()) == without_nulls(expected)
    row = table.to_pandas().iloc[0]
    step = row["step"] if command[0] == "hint" else row["steps"][0]
    assert step["placements"][0].dtype == "int64"


def test_nested_cases_are_flat_and_steps_have_one_type():
    table, (record,) = both("explain", json.dumps(OPEN_SURVO), "--techniques=singles")

    def in_order(steps, depth):
        for step in steps:
            yield depth, step["text"]
            for branch in step.get("branches") or ():
                yield from in_order(branch, depth + 1)

    found = []
    for step in table["steps"].to_pylist()[0]:
        found += [
            (0, step["text"]),
            *((each["depth"], each["text"]) for case in step["branches"] or () for each in case),
        ]
    assert found == list(in_order(record["steps"], 0))
    assert max(found)[0] > 1
    assert table.schema.field("steps") == both("explain", SUDOKU)[0].schema.field("steps")


def test_a_mixed_file_keeps_its_types_and_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr("gridwright.formats.write.parquet.BYTES_PER_GROUP", 1000)
    run("rate", "-", "-o", tmp_path / "out.parquet", stdin=mixed_puzzles())
    frame = pandas.read_parquet(tmp_path / "out.parquet")
    assert frame["status"].value_counts().to_dict() == {"unique": 14, "invalid": 2, "multiple": 1}
    assert frame["givens"][0][0].tolist() == [5, 3, 0, 0, 7, 0, 0, 0, 0]
    assert {str(parquet.read_schema(tmp_path / "out.parquet").field(key).type) for key in ("md", "te_depth")} == {
        "int64"
    }
    again = run("rate", tmp_path / "out.parquet", "--format=line").stdout
    assert again == run("rate", "-", "--format=line", stdin=mixed_puzzles()).stdout


@pytest.mark.parametrize("group", [1, 1 << 20])
@pytest.mark.parametrize(
    ("values", "column"),
    [
        ([None, 1, 2.5], [None, 1.0, 2.5]),
        ([1, "one", [1]], ["1", "one", "[1]"]),
        ([{}, None], ["{}", None]),
        ([{"a": 1}, {"b": "x"}], [{"a": 1, "b": None}, {"a": None, "b": "x"}]),
        ([1, 10**30], ["1", str(10**30)]),
        (["a", "\ud800"], ["a", "\\ud800"]),
    ],
    ids=ascii,
)
def test_a_users_column_may_hold_anything(monkeypatch, group, values, column):
    monkeypatch.setattr("gridwright.formats.write.parquet.BYTES_PER_GROUP", group)
    lines = "".join(json.dumps({"givens": SUDOKU, "own": value}) + "\n" for value in values)
    assert both("rate", "-", stdin=lines)[0]["own"].to_pylist() == column


def test_a_run_that_answers_nothing_keeps_the_old_file(tmp_path):
    path = tmp_path / "out.parquet"
    run("explain", SUDOKU, "-o", path)
    for command in ("explain", "rate"):
        assert run(command, SUDOKU[1:], "-o", path).exit_code == 2
        assert (list(gw.read(path)), list(tmp_path.iterdir())) == ([gw.Sudoku(SUDOKU)], [path])
