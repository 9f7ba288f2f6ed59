"""Tables with one puzzle a row keep their other columns through every command."""

import csv
import io
from pathlib import Path

import habits
import pytest
from support import HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, grid, records, run

import gridwright as gw

HEADER = ["Source", "question", "answer", "rating", "note"]
NOTES = ["plain", 'with "quotes", a comma\nand a line break', "=1+1", "", "# 5 %", "Tehtävä"]
MIRRORED = "".join(SUDOKU[start : start + 9][::-1] for start in range(0, 81, 9))


def table(count):
    return [[f"s{index}", SUDOKU, SUDOKU_SOLVED, "-1.5", NOTES[index % len(NOTES)]] for index in range(count)]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue().encode()


def as_parquet(rows):
    parquet = pytest.importorskip("pyarrow.parquet")
    import pyarrow

    parquet.write_table(
        pyarrow.table(dict(zip(rows[0], map(list, zip(*rows[1:], strict=True)), strict=True))), data := io.BytesIO()
    )
    return data.getvalue()


def rows_of(text):
    return [[cell.removeprefix("'") for cell in row] for row in csv.reader(io.StringIO(text))]


SAVED = [as_csv, lambda rows: as_csv(rows, ";"), as_parquet]


@pytest.mark.parametrize("command", ["solve", "count", "check", "hint", "rate"])
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("count", [6, 260])
def test_every_column_goes_through_every_command(command, saved, count):
    rows = table(count if command in ("solve", "count", "check") else 6)
    data, others = saved([HEADER, *rows]), [name for name in HEADER if name != "question"]
    expected = [[cell for cell in row if cell != SUDOKU] for row in rows]
    written = run(command, "-", "--format=csv", stdin=data)
    header, *found = rows_of(written.stdout)
    assert (written.exit_code, [[row[header.index(name)] for name in others] for row in found]) == (0, expected)
    for source in data, written.stdout:
        found = records(run(command, "-", "--format=jsonl", stdin=source).stdout)
        assert [[record[name] for name in others] for record in found] == expected


@pytest.mark.parametrize("saved", [*SAVED, habits.workbook])
@pytest.mark.parametrize("repeats", [1, 300])
def test_dropping_repeats_leaves_the_same_table(saved, repeats):
    first, last = ["a", SUDOKU.replace(".", "0"), SUDOKU_SOLVED, "1.5", NOTES[1]], ["c", HARD_SUDOKU, "", "2.5", "x"]
    data = saved([HEADER, first, *[["b", MIRRORED, "", "1.5", ""]] * repeats, last])
    assert rows_of(run("convert", "-", "--dedupe", "--format=csv", stdin=data).stdout) == [HEADER, first, last]


def test_canonical_forms_take_their_solutions_along():
    written = run("convert", "-", "--canonical", "--format=csv", stdin=as_csv([HEADER, *table(2)])).stdout
    assert (rows_of(written)[0], run("check", written).exit_code) == (HEADER, 0)
    assert list(gw.parse(written)) == [gw.Sudoku(SUDOKU).canonical()] * 2


@pytest.mark.parametrize(
    "text", [f"puzzle,Other\n{SUDOKU},{HARD_SUDOKU}", f'{{"givens": "{SUDOKU}", "other": "{HARD_SUDOKU}"}}']
)
def test_a_column_may_be_named(text, tmp_path):
    assert list(gw.parse(text, column="other")) == [gw.Sudoku(HARD_SUDOKU)]
    assert run("convert", text, "--column=other", "--format=line").stdout.strip() == HARD_SUDOKU
    assert "there is no column 'third'" in run("print", text, "--column=third", "-o", tmp_path / "a.svg").stderr


def test_a_bad_row_keeps_its_place_and_its_columns():
    result = run("solve", f"id,quiz,note\n1,,first\n2,{SUDOKU},second\n3,{SUDOKU[1:]},third", "--format=csv")
    found = list(csv.DictReader(io.StringIO(result.stdout)))
    assert [(row["status"], row["note"]) for row in found] == [
        ("invalid", "first"),
        ("unique", "second"),
        ("invalid", "third"),
    ]


@pytest.mark.parametrize("count", [1, 300])
def test_no_grid_that_we_write_looks_like_a_number(count):
    written = run("solve", "-", "--format=csv", stdin=f"{SUDOKU}\n" * count + f"{SUDOKU_SOLVED[:-1]}.\n" * count).stdout
    for row in csv.DictReader(io.StringIO(written)):
        assert gw.Sudoku(row["puzzle"]).check(row["solution"])
        for column in "puzzle", "solution":
            with pytest.raises(ValueError, match="float"):
                float(row[column])
    assert {str(puzzle.extra["solution"]) for puzzle in gw.parse(written)} == {str(grid(SUDOKU_SOLVED).tolist())}


def test_an_old_workbook():
    (puzzle,) = gw.read(Path(__file__).parent / "sudoku.xls")
    assert puzzle == gw.Sudoku(SUDOKU)


@pytest.mark.parametrize("rows", [1, 400])  # one by one, and in a block
def test_a_column_named_like_an_answer_is_kept(rows):
    table = "question,status\n" + f"{SUDOKU},draft\n" * rows
    solved = records(run("solve", "-", "--format=jsonl", stdin=table).stdout)
    assert {(each["status"], each["status (2)"]) for each in solved} == {("unique", "draft")}
    solved = csv.DictReader(run("solve", "-", "--format=csv", stdin=table).stdout.splitlines())
    assert {(each["status"], each["status (2)"]) for each in solved} == {("unique", "draft")}
