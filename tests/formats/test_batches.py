"""Long files, where like puzzles are read, answered and written in blocks."""

import io
import itertools
import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid, records, run

import gridwright as gw
from gridwright.formats.blocks.block import Block
from gridwright.formats.read import files as reading
from gridwright.formats.read import long_text, streams
from gridwright.formats.read.options import Options
from gridwright.render.terminal import draw

TWO_SOLUTIONS = SUDOKU_SOLVED[:32] + ".42.4268" + "5.79." + SUDOKU_SOLVED[45:]
CELLS = [SUDOKU, HARD_SUDOKU.replace(".", "0"), SUDOKU_SOLVED, TWO_SOLUTIONS, "55" + SUDOKU[2:]]
TABLES = [
    SURVO,
    SURVO | {"givens": SURVO_SOLVED},
    {"row_sums": [30, 18, 30], "column_sums": [27, 16, 10, 25], "givens": [[0, 6, 0, 0], [8, 0, 0, 0], [0, 0, 3, 0]]},
    *({"row_sums": sums, "column_sums": [5, 5]} for sums in ([3, 7], [5, 5], [2, 8], [0, 9999])),
]
RECORDS = [
    *TABLES,
    *({"kind": "sudoku", "givens": grid(cells).tolist()} for cells in CELLS),
    {"givens": SUDOKU},
    {"givens": grid(SUDOKU).tolist(), "solution": grid(SUDOKU_SOLVED).tolist(), "status": "old", "looks": {"a": [1]}},
]
# As they stand in a file. Some are not JSON, and on some the two JSON libraries differ.
VALUES = [
    *("7", "-0", "1.50", "1E16", "1e400", "NaN", "9" * 30, "9" * 5000, "true", "null", "01", "[1,]"),
    *('"a"', '"=1, [2]"', '"ä\u2028"', '"\\ud800"', '"\\u00e4\\n"', '"\udcff"', '"sudoku"', '"survo"', '"magic"'),
    *('{"a":1, "a":2}', "[]", "[3, 3]", "[[0, 0], [0, 4]]", "[[0, 0], [0, 5]]", "[[0, 0], [0, 261]]", "[3, 7.0]"),
    *("[3, -7]", "[3, 65543]", "[3, true]", "[[3, 7]]", *("[" * depth + "]" * depth for depth in (31, 32, 2000))),
    *(json.dumps(text) for text in (SUDOKU, SUDOKU[1:], "A" + SUDOKU[1:], "·" + SUDOKU[1:])),
    *(json.dumps(grid(SUDOKU).tolist()).replace("9", other, 1) for other in ("9", "10", "9.0", "null", "9, 9")),
]
KEYS = ["id", "é", "kind", "givens", "row_sums", "column_sums", "solution", "count", "box", "entries"]
LINES = [
    *CELLS,
    SUDOKU + ",easy",
    SUDOKU.replace(".", "_") + " # one",
    f"{SUDOKU},{SUDOKU_SOLVED}",
    f"{SUDOKU}\t{SUDOKU_SOLVED}\teasy\t1.2",
    f"{SUDOKU} {'1' * 81}",
    f"0a7f {SUDOKU}  1.2",
    f"{SUDOKU} # {SUDOKU_SOLVED}",
]
ODD_LINES = [
    *(
        "",
        "." * 81,
        "-" * 81,
        SUDOKU[1:],
        SUDOKU + "1",
        "z" + SUDOKU[1:],
        "# " + SUDOKU,
        "not a puzzle",
        "188",
        "Grid 7",
    ),
    *('{"kind": "magic", "order": 1}', '{"id": [', "}", "\ufeff" + json.dumps(SURVO), json.dumps(SURVO) * 2),
    *("# Further rules:", "kind,puzzle", "5 3 . . 7 . . . ."),
    *("#N/A", "#REF!", "#Title"),
]
SLASHED = [
    *(
        "0 0 3 / 0 0 7 / 4 6",
        "1 2 3 / 3 4 7 / 4 6",
        "0 0 5 / 0 0 5 / 5 5",
        "0 0 3 / 0 0 7 / 4 7",
        "0 5 3 / 0 0 7 / 4 6",
    ),
    *(
        "0 0 3/0 0 7/4 6",
        "0  0 3 / 0 0 7 / 4 6",
        "0 03 3 / 0 0 7 / 4 6",
        "0 0 10 / 0 0 0 / 4 6",
        "0 0 00003 / 0 7 / 4 6",
    ),
    *(
        "0 6 0 0 30 / 8 0 0 0 18 / 0 0 3 0 30 / 27 16 10 25",
        "2 7 6 15 / 9 5 1 15 / 4 3 8 15 / 15 15 15",
        "2 7 6 / 9 5 1 / 4 3 8",
    ),
    *("1 0 3 / 2 0 7 / 3 7", "0 1 / 0 2 / 3", "0 0 3 / 0 0 7 / 4 6 10"),
]
CSV_ROWS = [f"{label},sudoku,{cells},{rest}" for label in ("", "a-1") for cells in CELLS[::3] for rest in (",", ",2.3")]
CSV_ROWS += [f"7,sudoku,{SUDOKU},{SUDOKU_SOLVED},", f'"a,b",sudoku,{SUDOKU},,', "1,survo,0 0 3 / 0 0 7 / 4 6,,"]
CSV_TABLES = [f"t1,survo,{table},{solution},2.3" for table in SLASHED for solution in ("", "1 2 / 3 4", "1 2 / 3")]
GRIDS = [
    *(
        "\n".join(between.join(cells[start : start + 9]) for start in range(0, 81, 9))
        for cells in CELLS[:3]
        for between in ("", " ", ",", ";", "\t")
    ),
    draw(gw.Sudoku(SUDOKU)),
]
FORMATS = st.sampled_from(["jsonl", "jsonl", "line", "csv", "text"])
COMMANDS = ["solve", "solve --limit=1", "solve --limit=3", "count --limit=1", "count --limit=2", "count --limit=9"]
COMMANDS += ["convert", "convert --canonical", "convert --dedupe", "solve --kind=survo", "convert --kind=sudoku"]
COMMANDS += ["check"] * 3


@st.composite
def record_lines(draw):
    record = json.dumps(draw(st.sampled_from(RECORDS)), separators=draw(st.sampled_from([None, (",", ":")])))
    key, usual, odd = draw(st.sampled_from(KEYS + ["id"] * 10)), *(draw(st.sampled_from(VALUES)) for _ in range(2))
    template = draw(st.sampled_from([f'{{"{key}": @, {record[1:]}', f'{record[:-1]},"{key}":@}}', record]))
    usual = draw(st.sampled_from([usual, "@"]))
    values = [usual.replace("@", str(index)) for index in range(12)]
    values[draw(st.integers(0, 11))] = odd
    return [template.replace("@", value) for value in values]


def runs_of(choices, around=("{}",)):
    choice = st.builds(str.format, st.sampled_from(around), st.sampled_from(choices))
    return st.lists(choice, min_size=1, max_size=2).map(lambda lines: lines * 7)


def files_of(runs, header=()):
    parts = st.lists(runs | runs | st.lists(st.sampled_from(ODD_LINES), max_size=2), min_size=1, max_size=4)
    return parts.map(lambda parts: "\n".join(itertools.chain(header, *parts)))


FILES = {
    "records": files_of(record_lines()),
    "lines": files_of(runs_of(LINES)),
    "csv": files_of(runs_of(CSV_ROWS), ["id,kind,puzzle,solution,er"]),
    "tables": files_of(runs_of(SLASHED, ["{}", "{}\t1 2 / 3 4\teasy\t1.5"])),
    "csv of tables": files_of(runs_of(CSV_TABLES), ["id,kind,puzzle,solution,er"]),
    "grids": files_of(runs_of(GRIDS, ["{}\n", "Grid 01\n{}", "# One\n{}\n# Solution: none\n"])),
}


def outcome(arguments, text, lines_before_blocks, piece=10**6):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_text, "LINES_BEFORE_BLOCKS", lines_before_blocks)
        patch.setattr(streams, "PIECE", piece)
        result = run(*arguments, stdin=text.encode(errors="surrogateescape"))
    return result.stdout, result.stderr, result.exit_code


@pytest.mark.parametrize("form", FILES)
@settings(max_examples=100)
@given(data=st.data())
def test_blocks_and_pieces_change_nothing(form, data):
    text = data.draw(FILES[form]).replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"])))
    arguments = *data.draw(st.sampled_from(COMMANDS)).split(), "-", "--format", data.draw(FORMATS)
    piece = data.draw(st.sampled_from([10**6, 10**6, 1500, 97]))
    assert outcome(arguments, text, 0, piece) == outcome(arguments, text, math.inf)


@pytest.mark.parametrize("format_name", ["jsonl", "line", "csv", "text"])
@pytest.mark.parametrize("paired", [False, True])
def test_check_in_blocks_names_every_fault(format_name, paired, tmp_path):
    solved = grid(SUDOKU_SOLVED)
    latin = (np.add.outer(range(9), range(9)) % 9 + 1).tolist()
    answers = [solved.tolist(), SUDOKU_SOLVED, solved.T.tolist(), solved[:, [1, 0, *range(2, 9)]].tolist(), latin]
    answers += [(solved + 256).tolist(), grid(SUDOKU).tolist(), SURVO_SOLVED, None, "none"]
    cases = [({"givens": givens}, answer) for givens in (SUDOKU, "." * 81) for answer in answers]
    small = {"row_sums": [5, 5], "column_sums": [3, 7]}
    cases += [(small, answer) for answer in ([[1, 4], [2, 3]], [[4, 1], [3, 2]], [[0, 5], [3, 2]], SUDOKU_SOLVED)]
    cases += [({"row_sums": [5, 5], "column_sums": [4, 6]}, [[2, 3], [2, 3]])]
    answered = "".join(f"{json.dumps(puzzle | {'solution': answer})}\n" * 70 for puzzle, answer in cases)
    (tmp_path / "answers").write_text(answered)
    text = "".join(f"{json.dumps(puzzle)}\n" * 70 for puzzle, _ in cases) if paired else answered
    arguments = "check", "-", *[str(tmp_path / "answers")] * paired, "--format", format_name
    assert outcome(arguments, text, 0) == outcome(arguments, text, math.inf)


@pytest.mark.parametrize("error", ["#N/A", "#REF!"])
def test_a_failed_formula_keeps_its_place_in_a_long_column(error):
    result = run("solve", "-", "--format=line", stdin="\n".join([*[SUDOKU] * 500, error, *[SUDOKU] * 500]))
    assert result.stdout.splitlines().index("\tinvalid") == 500


@pytest.mark.parametrize(
    ("header", "puzzle"),
    [
        *(("", json.dumps({"id": "ä"} | record)) for record in (RECORDS[0], RECORDS[2], *RECORDS[-3:])),
        *(("", line) for line in (SUDOKU, f"{SUDOKU},{SUDOKU_SOLVED}", f"0a7f {SUDOKU}  1.2")),
        *(("", f"{text}\n") for text in (GRIDS[0], GRIDS[2], GRIDS[-1])),
        ("id,kind,puzzle\n", f"7,sudoku,{SUDOKU}"),
        *(("", line) for line in (SLASHED[0], f"{SLASHED[0]}\t1 2 / 3 4\teasy\t1.5")),
        ("id,kind,puzzle,solution,rules\n", f"7,survo,{SLASHED[0]},1 2 / 3 4,"),
    ],
    ids=lambda text: text[:20],
)
def test_usual_files_are_read_in_blocks(header, puzzle):
    text = header + f"{puzzle}\n" * 1000
    items = itertools.chain.from_iterable(reading.read_items(io.StringIO(text), Options()))
    assert sum(len(item) for item in items if isinstance(item, Block)) > 700
    puzzles, (alone,), height = list(gw.parse(text)), gw.parse(header + puzzle), puzzle.count("\n") + 1
    assert [each.record() for each in puzzles] == [alone.record()] * 1000
    assert [each.place for each in puzzles] == [f"line {int(alone.place[5:]) + n * height}" for n in range(1000)]


def test_carried_values_come_out_as_json():
    labels = [10**30, "ä\u2028", "\ud800", 0.1, {"a": [None]}]
    lines = [json.dumps({"id": label} | SURVO) for label in [*labels, math.nan] for _ in range(250)]
    written = run("solve", "-", "--format=jsonl", stdin="\n".join(lines)).stdout
    assert written.isascii()
    assert [record["id"] for record in records(written)] == [label for label in [*labels, None] for _ in range(250)]


def test_a_bad_line_deep_in_a_file_is_reported_by_number():
    lines = [SUDOKU] * 20_000
    lines[15_000] = SUDOKU[1:]
    result = run("solve", "-", "--format=line", stdin="\n".join(lines))
    expected = [f"{SUDOKU_SOLVED}\tunique"] * 20_000
    expected[15_000] = "\tinvalid"
    assert (result.stdout.splitlines() == expected, result.exit_code) == (True, 2)
    assert "line 15001: this has 80 cells" in result.stderr


@pytest.mark.parametrize("puzzle", [SUDOKU, '{"kind": "magic", "order": 3}', "2 0 0\n0 5 0\n0 0 0\n"])
def test_reading_streams(puzzle):
    class Endless(io.RawIOBase):
        def read(self, _):
            return f"{puzzle}\n".encode() * 10

    assert len(list(itertools.islice(gw.read(Endless()), 500))) == 500


def test_a_note_on_a_last_line_that_has_no_ending():
    """With bounds checks on, this fails if the kernel looks past the data."""
    from gridwright.formats.blocks.plain_lines import read_lines

    assert len(read_lines("sudoku", f"{SUDOKU},easy\n{SUDOKU},easy".encode(), 1)[0]) == 2
