"""What looks like a puzzle is read or reported, and other programs' ways of writing one are understood."""

import gzip
import io
import json
import zipfile

import habits
import numpy as np
import pytest
from support import HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, SURVO, grid, records, run

import gridwright as gw

PUZZLE, ZEROS, GRID = gw.Sudoku(SUDOKU), SUDOKU.replace(".", "0"), grid(SUDOKU)
ROWS = [SUDOKU[start : start + 9] for start in range(0, 81, 9)]
REGIONS = "111123333111222223112224443556666433755566443755664448757699998757998998777988888"
LARGE = (np.add.outer(np.arange(16) * 4 + np.arange(16) // 4, range(16)) % 16 + 1) * (
    np.arange(256).reshape(16, 16) % 3 > 0
)


def one(text, **options):
    (puzzle,) = gw.parse(text, **options)
    return puzzle


def spelled(blank, between=" ", start=lambda row: ""):
    return "\n".join(
        start(index) + between.join(blank if cell == "." else cell for cell in row) for index, row in enumerate(ROWS, 1)
    )


def in_rows(cells):
    size = round(len(cells) ** 0.5)
    return "\n".join(cells[start : start + size] for start in range(0, len(cells), size))


SPELLINGS = {
    **{f"blank {blank}": spelled(blank) for blank in ("o", "@", "#", "leer", "None", "N/A", "☐", "-1.0")},
    "spaces": spelled(" "),
    "packed spaces": spelled(" ", ""),
    "a line of spaces": SUDOKU.replace(".", " "),
    "a line of boxes": SUDOKU.replace(".", "□"),
    "a line of hashes": SUDOKU.replace(".", "#"),
    "a number in JSON": json.dumps({"puzzle": int(ZEROS)}),
    "pandas' data set": json.dumps({"quiz": {"0": ZEROS}, "level": {"0": 1}}),
    "a line of odd blanks": SUDOKU.replace(".", "o"),
    "letters": SUDOKU.translate(str.maketrans("123456789", "ABCDEFGHI")),
    "a word": in_rows(SUDOKU.translate(str.maketrans("123456789", "AGHILMORT"))),
    "from 0": str((GRID - 1).tolist()),
    "rows spelt out": spelled(".", start=lambda row: f"Row {row}: "),
    "NumPy's repr": repr(GRID),
    "NumPy's floats": str(np.where(GRID, GRID, np.nan)),
    "NumPy's zeros": str(GRID.astype(float)),
    "Python": f"board = {[list(row) for row in ROWS]}",
    "Python's rows": "\n".join(map(str, GRID.tolist())),
    "Python's source": "grid = [\n" + "".join(f"    {row},\n" for row in GRID.tolist()) + "]",
    "a flat list": str(GRID.ravel().tolist()),
    "81 fields": ",".join(SUDOKU).replace(".", ""),
    "R's matrix": "     "
    + " ".join(f"[,{n}]" for n in range(1, 10))
    + "\n"
    + spelled("NA", "   ", lambda row: f" [{row},]  "),
    "R's CSV": '""' + "".join(f',"V{n}"' for n in range(1, 10)) + "\n" + spelled("NA", ",", lambda row: f'"{row}",'),
    "R's table": " ".join(f'"V{n}"' for n in range(1, 10)) + "\n" + spelled("NA", " ", lambda row: f'"{row}" '),
    "pandas' print": "     " + "    ".join("012345678") + "\n" + spelled("NaN", "  ", lambda row: f"{row - 1}  "),
    "pandas' columns": json.dumps({column: dict(enumerate(cells)) for column, cells in enumerate(GRID.T.tolist())}),
    "pandas' records": json.dumps([dict(enumerate(row)) for row in GRID.tolist()]),
    "pandas' split": json.dumps({"columns": [*range(9)], "index": [*range(9)], "data": GRID.tolist()}),
    "rows as strings": json.dumps(ROWS),
    "givens as strings": json.dumps({"kind": "sudoku", "givens": [list(row) for row in ROWS]}),
    "givens as rows": json.dumps({"givens": ROWS}),
    "a key and a kind": json.dumps({"kind": "sudoku", "quiz": SUDOKU, "solution": SUDOKU_SOLVED}),
    "a wrapper": json.dumps(
        {"newboard": {"grids": [{"value": GRID.tolist(), "solution": grid(SUDOKU_SOLVED).tolist()}]}}
    ),
    "a link's path": f"https://example.org/sudoku/{ZEROS}.html",
    "a link's escapes": f"https://example.org/#p={'%2C'.join(ZEROS)}&diagonal=0",
    "a link in JSON": json.dumps({"id": 1, "url": f"https://example.org/?s={ZEROS}"}),
    "a link beside it": f"{SUDOKU} https://example.org/daily/12",
    "an id like a comment": f"#12 {SUDOKU}",
    "comments like ids": f"#1 of 2\n{SUDOKU}\n#2026",
    "a digest beside it": f"{'1234567a' * 8},{SUDOKU}",
    "sudokuwiki's 162": "".join(np.base_repr(2**n + 1 if n else 0, 32).lower().zfill(2) for n in GRID.ravel().tolist()),
    "a bare S9B": "S9B" + "".join(f"0{cell}" for cell in ZEROS),
    "in a quoted cell": f'id,puzzle\n1,"{in_rows(SUDOKU)}"',
    "quoted alone": f'"{spelled(".")}"',
    "under a title of two lines": f'"Puzzle\nof the week",,\n{spelled("", ",")}',
}


@pytest.mark.filterwarnings("ignore:.*taken for columns")
@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings(name):
    assert one(SPELLINGS[name]) == PUZZLE


@pytest.mark.parametrize(
    "symbols", [".0123456789ABCDEF", "-0123456789abcdef", ".ABCDEFGHIJKLMNOP", "0123456789ABCDEFG"]
)
def test_alphabets_of_sixteen(symbols):
    cells = "".join(symbols[number] for number in LARGE.flat)
    spaced = "\n".join(map(" ".join, in_rows(cells).split()))
    assert one(cells) == one(in_rows(cells)) == one(spaced) == gw.Sudoku(LARGE)


@pytest.mark.parametrize("between", [" ", ",", "\t", " # ", ""])
def test_a_second_puzzle_on_a_line(between):
    result = run("convert", SUDOKU + between + HARD_SUDOKU, "--format=line")
    assert result.stdout.split() == [SUDOKU, HARD_SUDOKU][: 1 if "#" in between else 2]
    assert ("line 1: a comment holds" in result.stderr) == ("#" in between)


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nSolution:\n"])
@pytest.mark.parametrize("written", [str, in_rows])
@pytest.mark.parametrize("count", [1, 300])
def test_a_solution_or_a_map_goes_with_the_puzzle_before_it(between, written, count):
    plain = f"{written(HARD_SUDOKU)}\n\n" * count
    *_, solved, jigsaw = puzzles = list(
        gw.parse(plain + "\n\n".join(written(SUDOKU) + between + written(cells) for cells in (SUDOKU_SOLVED, REGIONS)))
    )
    assert (len(puzzles), solved, solved.extra["solution"]) == (count + 2, PUZZLE, grid(SUDOKU_SOLVED).tolist())
    assert jigsaw == gw.Sudoku(SUDOKU, regions=grid(REGIONS))


@pytest.mark.parametrize("labels", ["012345678", "abcdefghi"])
def test_regions_have_any_labels(labels):
    assert one(f"{SUDOKU} {REGIONS.translate(str.maketrans('123456789', labels))}") == gw.Sudoku(
        SUDOKU, regions=grid(REGIONS)
    )


@pytest.mark.parametrize("header", ["", "a,b\n", "puzzle,solution\n"])
def test_a_damaged_puzzle_is_not_replaced_by_its_solution(header):
    cells = "00" + ZEROS[2:]
    assert one(f"{header}{cells.lstrip('0')},{SUDOKU_SOLVED}") == gw.Sudoku(cells)
    wrong = SUDOKU_SOLVED[::-1]
    for row in f"{cells.lstrip('0')},{wrong}", f"7.00006E+76,{wrong}", f"{SUDOKU[1:]},{wrong}":
        assert run("check", header + row).exit_code == 2


def test_a_hodoku_library_line_keeps_its_deleted_candidates():
    game = one(f":0100:4:53+4{SUDOKU[3:]}:214 622:::")
    assert (game.givens.tolist(), game.entries[0, 2]) == (GRID.tolist(), 4)
    assert (game.candidates[0][3], game.candidates[1][1]) == ([6], [2, 7])


def test_a_saved_games_moves_are_played():
    game = one(f"{in_rows(SUDOKU)}\n\nI024\nE03002")
    assert (game.entries[0, 2], game.candidates[0][3]) == (4, [6])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{SUDOKU} {HARD_SUDOKU[1:]}", "line 1: this has 80 cells"),
        (f"Row sums: 30 18 30\n{spelled('.')}", "line 1: .* looks like part of a puzzle"),
        (f"{in_rows(SUDOKU)}\n\n{spelled('leer').replace('leer', 'tyhjä', 9)}", "line 11"),
        (f"https://example.org/killer/?s={ZEROS}", "speaks of 'killer'"),
        (f"https://www.sudokuwiki.org/SudokuX.aspx?bd={ZEROS}", "rules of its own"),
        (f"https://example.org/?s={ZEROS}&antiknight=1", "rules of its own"),
        (json.dumps({"givens": SUDOKU, "variant": "Killer"}), "no such rule is stated"),
        (json.dumps({"board": GRID.tolist(), "arrows": []}), "'arrows' names a rule"),
        (json.dumps({"given": GRID.tolist()}), 'did you mean "givens"'),
        (f"puzzle,diagonal\n{SUDOKU},yes", 'line 2: .* did you mean "diagonals"'),
        (f"easy,hard\n{SUDOKU},{HARD_SUDOKU}", "'easy' or 'hard'; say which with --column"),
        (f"id,puzzle\n1,{SUDOKU}\n2,{SUDOKU},3", "line 3: this row has 3 fields"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_placed_is_reported(text, message):
    with pytest.raises(gw.InvalidInput, match=message):
        list(gw.parse(text))


@pytest.mark.parametrize(
    "key",
    [
        "diagonal",
        "Diagonals",
        "given",
        "thermos",
        "anti_knight",
        "antiKnight",
        "cage",
        "constraint",
        "contraints",
        "regoins",
        "row_sums",
    ],
)
@pytest.mark.parametrize("count", [1, 300])
def test_a_near_miss_or_a_rule_is_no_spare_key(key, count):
    lines = [json.dumps({"kind": "sudoku", "givens": SUDOKU, key: True})] * count
    assert {
        record["status"] for record in records(run("solve", "-", "--format=jsonl", stdin="\n".join(lines)).stdout)
    } == {"invalid"}


def test_ordinary_words_are_still_carried():
    more = {
        "number": 7,
        "pages": [1],
        "given": 30,
        "region": "Europe",
        "type": "easy",
        "count": 1,
        "size": 9,
        "line": 4,
    }
    assert more.items() <= one(json.dumps({"kind": "sudoku", "givens": SUDOKU} | more)).record().items()


def test_no_setters_link_is_answered_as_a_classic_sudoku(corpus):
    for path in (corpus / "links").iterdir():
        for case in records(path.read_text())[:40]:
            for record in records(run("convert", "-", stdin=case["link"]).stdout):
                solution = case.get("expect_solution")
                assert record.keys() & {"constraints", "regions"} or gw.Sudoku(record["givens"]).check(solution)


def test_a_guess_is_told_when_the_answer_is_surprising():
    text = "1,10,,,\n2,,,,\n3,,,,\n4,,,,"
    assert "line 1: this was read as a 4×4 magic square with row labels" in run("solve", text).stderr
    assert not run("solve", SUDOKU[:9] + "." * 72).stderr


def test_labels_that_could_be_givens():
    text = "\n".join(f"{row},{',' * 8}" for row in range(1, 10)).replace("5,,,,,,,,,", "5,,,,,,,,1,")
    with pytest.raises(gw.AmbiguousInput, match="--labels or --no-labels"):
        one(text)
    assert one(text, labels=True).givens[4].tolist() == [0] * 7 + [1, 0]
    assert one(text, labels=False).givens[:, 0].tolist() == [*range(1, 10)]


def test_a_title_may_say_the_kind():
    assert [one(f"{title}\n1 0 0 0\n0 2 0 0\n0 0 0 0\n0 0 0 0").kind for title in ("A magic square", "Sudoku 3")] == [
        "magic",
        "sudoku",
    ]


def test_a_sheet_does_not_show_where_a_sparse_square_ends():
    """As a 3×3 this has no solution, but it is the corner of Dürer's square, turned."""
    with pytest.raises(gw.AmbiguousInput, match="write 0"):
        list(gw.read(io.BytesIO(habits.workbook([[1, None, 8], [None, 7, None], [None, 6, None]]))))


def test_hidden_sheets_are_named_and_not_read(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(habits.workbook([[SUDOKU]], [[HARD_SUDOKU]], hidden=[1]))
    result = run("convert", tmp_path / "a.xlsx", "--format=line")
    assert (result.stdout.split(), result.exit_code, "is hidden" in result.stderr) == ([SUDOKU], 0, True)


@pytest.mark.parametrize(("stored", "is_read"), [(b"<v>5</v>", True), (b"<v>0</v>", False), (b"", False)])
def test_a_formula_counts_only_with_its_value(stored, is_read):
    book, data = zipfile.ZipFile(io.BytesIO(habits.workbook([["=2+3", *GRID[0, 1:]], *GRID[1:]]))), io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in book.namelist():
            copy.writestr(
                name, book.read(name).replace(b"<v></v>", b"<v />").replace(b"<v/>", b"<v />").replace(b"<v />", stored)
            )
    result = run("convert", "-", "--format=line", stdin=data.getvalue())
    assert (result.stdout.strip() == SUDOKU, "no stored value" in result.stderr) == (is_read, not is_read)


def test_numpys_own_files_and_a_damaged_gzip():
    for array, count in (GRID, 1), (np.array([GRID] * 3), 3), (np.array([GRID.ravel()] * 2), 2):
        np.save(data := io.BytesIO(), array)
        assert list(gw.read(io.BytesIO(data.getvalue()))) == [PUZZLE] * count
    with pytest.raises(gw.InvalidInput, match="gzip file is damaged"):
        list(gw.read(io.BytesIO(gzip.compress(SUDOKU.encode())[:-9])))


def test_a_survo_tables_givens_under_another_key():
    givens = [[3, 0, 0, 0], *[[0] * 4] * 3]
    assert one(json.dumps(SURVO | {"board": givens})).givens.tolist() == givens


@pytest.mark.parametrize("solution", [[[1, 2], [3, 4]], [[3, 6, 2, 10], [8, 1, 5, 4], [12, 9, 7, 11]]])
def test_a_survo_table_followed_by_its_bare_solution(solution):
    table = [*([0] * len(row) + [sum(row)] for row in solution), np.sum(solution, axis=0).tolist()]
    text = "\n".join(" ".join(map(str, row)) for row in [*table, [], *solution])
    assert one(text).extra["solution"] == solution


def test_a_pipe_that_pauses_between_a_puzzle_and_its_solution():
    class Pipe(io.RawIOBase):
        lines = iter([SUDOKU, SUDOKU_SOLVED] * 2)

        def read(self, _):
            return f"{line}\n".encode() if (line := next(self.lines, "")) else b""

    with pytest.warns(UserWarning, match="line 1: the puzzle was answered before its solution came"):
        first, second = gw.read(Pipe())
    assert (first, second, "solution" in second.extra) == (PUZZLE, PUZZLE, True)
