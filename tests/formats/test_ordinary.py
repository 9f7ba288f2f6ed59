"""Files that people really hold, and those that the first release wrote."""

from pathlib import Path

import pytest
from support import records, run

import gridwright as gw

ORDINARY, RELEASED = Path(__file__).parent / "ordinary", Path(__file__).parent / "released"
CASES = {case["file"]: case["expect"] for case in records((ORDINARY / "index.jsonl").read_text("utf-8"))}
CAUSES = {
    "magic-with-totals.csv": "--kind magic",
    "misspelt-rule.json": 'did you mean "diagonals"',
    "unknown-rule.json": "'thermos' names a rule",
    "formula-without-a-value.xlsx": "no stored value",
}


@pytest.mark.parametrize("name", CASES)
def test_ordinary_files(name):
    result = run("convert", ORDINARY / name)
    if name in CAUSES:
        assert (result.exit_code, result.stdout, CAUSES[name] in result.stderr) == (2, "", True)
        return
    assert result.exit_code == 0, result.stderr
    for found, expected in zip(records(result.stdout), CASES[name], strict=True):
        assert expected.items() <= found.items()


def test_the_option_that_a_refusal_names_decides():
    (square,) = gw.read(ORDINARY / "magic-with-totals.csv", "magic")
    assert square.record() == CASES["magic-with-totals.csv"][0]


@pytest.mark.parametrize("name", ["records.jsonl", "records.csv", "records.parquet"])
def test_what_the_release_wrote_opens_whole(name):
    """The three files have the same killer Sudoku, with their solutions, ratings and steps."""
    expected = records((RELEASED / "records.jsonl").read_text())
    for puzzle, record in zip(gw.read(RELEASED / name), expected, strict=True):
        found = puzzle.record()
        assert found.keys() >= record.keys() - ({"status"} if name.endswith("csv") else set())
        for key, value in record.items():
            assert found.get(key, value) in (value, "" if value is None else str(value)), key


@pytest.mark.parametrize("kind", ["survo", "magic"])
@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_the_releases_other_kinds_open_too(kind, suffix):
    puzzles = list(gw.read(RELEASED / f"{kind}.{suffix}"))
    assert puzzles == list(gw.read(RELEASED / f"{kind}.jsonl"))
    assert all(puzzle.check(puzzle.extra["solution"]) and puzzle.extra["grade"] for puzzle in puzzles)
